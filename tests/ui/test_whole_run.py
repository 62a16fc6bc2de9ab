"""A whole run, played with keys alone or the mouse alone. No text may be cut short in it."""

from collections import deque
from copy import copy

import pytest

from game.board.moves import move_of, named_action
from game.core.setup import Setup
from game.expedition.run import Run
from game.ui.drawing import lettering
from game.ui.expedition.fight import RunFightScene
from game.ui.expedition.road import RoadScene
from game.ui.expedition.start import open_from_command
from game.ui.expedition.story import StoryScene
from game.ui.input.intents import Cell, Command, Pick, Slot
from tests import runs

ARROWS = {"Up": (0, -1), "Left": (-1, 0), "Down": (0, 1), "Right": (1, 0)}


class Keys:
    def __init__(self, user):
        self.user, self.do = user, user.use

    def pick(self, index):
        self.do(Slot(index))

    def move(self, planning, tile):
        queue, seen = deque([(planning, [])]), set()
        while (at := queue.popleft())[0].tile != tile:
            for key, way in ARROWS.items():
                (trial := copy(at[0])).step(*way)
                queue += [(trial, [*at[1], key])] * (trial.tile not in seen)
                seen.add(trial.tile)
        self.user.press(*at[1])

    def use(self, planning, ability, target):
        self.do(Slot(list(planning.frame.held).index(ability)))
        for _ in range(60):
            if planning.planned[1:] == (ability, target):
                return self.user.press("Enter")
            self.user.press("Tab")
        pytest.fail(f"Tab never comes to {ability} on {target}")


class Mouse:
    def __init__(self, user):
        self.user, self.do = user, user.click

    def pick(self, index):
        self.do(Pick(index))

    def move(self, planning, tile):
        if tile != planning.tile:
            self.do(Cell(*tile))

    def use(self, planning, ability, target):
        self.do(card := Slot(list(planning.frame.held).index(ability)))
        self.user.point(aim := Cell(*planning.frame.unit(target).tile) if target else card)
        self.do(aim)


@pytest.fixture
def cut_short(monkeypatch):
    cut, shortened = set(), lettering.shortened

    def noting(text, size, room):
        cut.update([text] * ((result := shortened(text, size, room)) != text))
        return result

    lettering.fitted.cache_clear()
    monkeypatch.setattr(lettering, "shortened", noting)
    return cut


def play_turn(hand, scene, traced):
    scene.view.settle()
    hand.user.window.advance(0.2)
    if scene.session.record.mode == "duel":
        cards = [card.name for card in scene.session.record.stage.actions]
        return hand.do(Slot(cards.index(traced["player_action"])))
    scenario, planning = scene.session.game.scenario, scene.view.planning
    for step in move_of(scenario, named_action(scenario, traced["player_move"])):
        hand.use(planning, step.ability, step.target) if step.ability else hand.move(
            planning, step.target
        )
        hand.user.idle(0.1)
    return hand.do(Command.WAIT)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("device", "size", "seed"),
    [
        (Keys, (960, 540), 11),
        (Keys, (1920, 1080), 12),
        (Mouse, (960, 540), 13),
        (Mouse, (1920, 1080), 14),
    ],
)
def test_a_person_can_make_every_move_of_a_bots_run(user, cut_short, device, size, seed):
    records = runs.play(bots := runs.begin(None, seed=seed))
    user.resize(size)
    open_from_command(user.stack, run := Run(Setup("expedition", seed=seed, player="Ann")))
    hand, drafts = device(user), [r for r in bots.run.state.relics if r not in bots.run.state.gifts]
    for record, result in zip(records, bots.run.state.rounds, strict=True):
        user.wait_for(RoadScene)
        for name in [drafts.pop(0), result.encounter] if run.has_draft else [result.encounter]:
            user.idle(0.5)
            hand.pick([row.name for row in user.scene.list.rows].index(name))
        scene = user.wait_for(RunFightScene)
        for traced in record.trace:
            play_turn(hand, scene, traced)
        assert scene.session.record.score == record.score
    user.wait_for(StoryScene)
    assert run.as_json() == bots.run.as_json()
    assert not cut_short
