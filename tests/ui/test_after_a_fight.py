"""The result's moments, the dossier, the list of replays, and the difficulty that is kept."""

from dataclasses import replace
from datetime import datetime

import pytest

from game.core.records.latest_replays import kept_replays
from game.modes import TYPED_NAMES
from game.storage.save_format import Forecasts
from game.ui.input.intents import Command, Pick, Slot
from game.ui.looks import LOOKS
from game.ui.scenes.dossier import DossierScene, track_record
from game.ui.scenes.fight import FightScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.result import ResultScene


def finished(user, mode, **options):
    fight = user.fight(mode, bot="melee:ranged@12", **options)
    fight.skip_to(999)
    fight.session.store()
    user.wait_for(ResultScene)
    return fight.session


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_each_moment_opens_the_replay_at_its_turn_by_key_and_by_mouse(user, mode):
    finished(user, mode)
    moments = user.scene.moments
    assert len(moments) == 3
    for index, moment in enumerate(moments):
        for jump in (
            lambda: user.use(Slot(index)),  # noqa: B023
            lambda: user.choose(f"Turn {moment.turn}"),  # noqa: B023
        ):
            jump()
            user.idle(2)
            assert isinstance(user.scene, ReplayScene) and user.scene.turn == moment.shown_after
            user.press("Esc")


def test_the_allys_moments_hold_its_largest_gain_and_no_exploring_move(user):
    record, moments = finished(user, "boss").record, LOOKS["boss"].moments
    gains = {
        turn["turn"]: turn["values"][turn["agent_action"]] - turn["values"][turn["blind_action"]]
        for turn, frame in zip(record.trace, record.frames, strict=False)
        if turn["values"] and not (frame.plan.explored or frame.plan.must_walk)
    }
    best = max(moments(record), key=lambda moment: moment.weight)
    assert best.weight == gains[best.turn] == max(gains.values())
    frames = [replace(f, plan=replace(f.plan, explored=True)) for f in record.frames]
    assert moments(replace(record, frames=frames)) == []


def test_the_rivals_moments_name_what_was_forecast_and_played(user):
    record = finished(user, "duel", difficulty="easy").record
    for moment in user.scene.moments:
        turn = record.trace[moment.turn - 1]
        assert turn["system"] != "equilibrium"
        assert f"expected {max(turn['forecast'], key=turn['forecast'].get)}" in moment.words
        assert f"chose {turn['agent_action']}. You chose {turn['player_action']}." in moment.words


@pytest.mark.parametrize(("mode", "agent"), [("boss", "random"), ("duel", "equilibrium")])
def test_an_agent_that_reads_nobody_has_no_moments(user, mode, agent):
    finished(user, mode, agent=agent)
    assert user.scene.moments == []


def test_the_score_is_explained_by_the_healths(user):
    units = finished(user, "boss", agent="random").record.frame.units
    heroes, foes = (sum(unit.health for unit in side) for side in (units[:2], units[2:]))
    verdict = user.scene.verdict
    assert f"health ({heroes}) less the foes' ({foes})" in verdict.reason
    assert verdict.facts["score"] == str(heroes - foes)


@pytest.mark.parametrize(("mode", "name"), [("boss", "Cog"), ("duel", "Vesper")])
def test_forgetting_asks_first_and_the_rematch_meets_a_stranger(user, mode, name):
    play = finished(user, mode, player="A")
    stranger = play.record.frames[0].reading
    user.choose("Dossier")
    user.choose(f"Make {name} forget")
    user.press("Enter")  # Cancel.
    assert user.scene.dossiers[mode].sentences
    user.choose(f"Make {name} forget")
    user.click(Pick(1))
    assert user.scene.dossiers[mode].is_empty
    user.press("Esc")
    user.choose("Rematch")
    assert play.record.frame.reading == stranger


def test_the_menu_opens_an_empty_dossier_and_writes_nothing(user, home):
    user.choose("Dossier")
    user.choose("Make Cog forget")
    assert isinstance(user.scene, DossierScene) and "nothing to forget" in user.stack.notices[0]
    assert not list(home.rglob("*.json"))


def test_a_short_record_gives_no_rate():
    few, many = Forecasts(made=4, right=3, by_chance=1), Forecasts(made=36, right=17, by_chance=9)
    assert "%" not in track_record([few])
    assert track_record([few, many]) == "Right on 50% of 40 moves. Chance would give 25%."


def test_the_list_of_replays_gives_the_foe_the_result_and_the_date(user):
    boss = user.fight("boss", bot="melee")
    boss.skip_to(2)
    user.stack.to_menu()
    assert finished(user, "duel").record.won
    user.stack.to_menu()
    user.idle(0.1)
    user.go("Single fights", "Replays")
    duel, left = user.scene.list.rows
    assert duel.name == "Vesper: Defeat"
    assert left.name == f"{boss.session.record.stage.units[2].name}: Unfinished"
    when = datetime.strptime(f"2024 {duel.value}", "%Y %d %b, %H:%M")
    assert when.day == kept_replays()[0].when.astimezone().day

    kept_replays()[0].path.write_bytes(b"[")
    user.click(Command.BACK)
    user.choose("Replays")
    assert user.scene.list.rows[0].name == "Cannot be opened"


def test_the_difficulty_is_kept_between_visits_and_runs(start):
    user = start()
    user.go("Single fights", "Set up a fight")
    user.choose("Difficulty")
    user.press("Esc", "Esc")
    for restarts in (False, True):
        user = start() if restarts else user
        user.go("Single fights", "Set up a fight")
        user.choose("Start")
        assert user.wait_for(FightScene).session.game.setup.difficulty == "hard"
