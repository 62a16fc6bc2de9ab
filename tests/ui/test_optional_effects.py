"""Pushes, shields, hazards and summons in the window and in replays."""

import pytest

from game.boss.records.stage import stage
from game.cli.main import main
from game.core.records.replay import read_replay
from game.modes import MODES
from game.ui.boss.animation import Animation
from game.ui.boss.cards import cards
from game.ui.boss.prompt import outcome
from game.ui.boss.view import BossView
from game.ui.input.intents import Slot
from tests.boss.sandbox import vault_with_the_manuals_effects
from tests.boss.test_optional_effects import EMBERS, arena, slam


def test_a_card_and_its_prompt_tell_of_a_push_and_a_shield():
    game = arena("PB.. A...", {"aim": "foe", "range": 1, "damage": 4, "push": 2})
    assert outcome(stage(game.scenario), game.frame, "it")[0] == "B -4, B pushed."
    game = arena("PB.. A...")
    (card,) = cards(stage(game.scenario), game.frame, {Slot(0): "it"})
    assert "shields 15" in card.about
    assert outcome(stage(game.scenario), game.frame, "it")[0] == "P shielded for 15."


def test_the_prompt_warns_of_a_move_that_ends_on_a_hazard():
    game = arena("B..AP. ......", attack=EMBERS)
    slam(game)
    words = {way: outcome(stage(game.scenario), game.frame, way)[0] for way in ("south", "east")}
    assert "At the turn's end: P -5" in words["south"] and "P -" not in words["east"]


def test_an_animation_ends_where_the_rules_left_every_unit():
    waiting = [{"name": "H", "health": 20, "damage": 0, "range": 9, "summoned": True}]
    game = arena("BH.AP.. .......", attack={"push": 2, "summons": 1}, helpers=waiting)
    game.fight.calm = 0
    game.turn("it")
    before = game.frame
    game.turn()
    animation = Animation(stage(game.scenario), before, game.events)
    animation.advance(animation.length)
    shown = [(animation.footing(unit), animation.health(unit)) for unit in range(4)]
    assert [(tuple(map(round, place)), health) for place, health in shown] == [
        ((6, 0), 95),
        ((5, 0), 80),
        ((0, 0), 500),
        ((1, 0), 20),
    ]
    assert {"15 blocked", "pushed", "summoned"} <= {popup.text for popup in animation.popups}


@pytest.mark.slow
def test_the_manuals_example_is_recorded_and_drawn_with_every_effect(user, tmp_path, capsys):
    scenario, path = vault_with_the_manuals_effects(tmp_path), tmp_path / "replay.json"
    flags = ["--scenario", str(scenario), "--bot", "careless,planner", "--rounds", "6"]
    assert main(["watch", "boss", *flags, "--json", "--record", str(path)]) == 0
    assert "warning" not in capsys.readouterr().err
    wanted = {"shoved", "shielded", "spread", "summoned"}
    for record in read_replay(path, MODES).rounds:
        for played, turn in enumerate(record.turns, start=1):
            if kinds := wanted & {event.kind for event in turn.events}:
                wanted -= kinds
                view = BossView(record.until(played), user.stack.settings)
                view.show_turn()
                for _ in range(20):
                    view.update(0.1)
                    view.draw_fight(user.window.canvas)
    assert wanted == set()
