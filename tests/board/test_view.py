"""What a class of the user's own is shown of a board."""

import gc
import re
from contextlib import nullcontext
from pathlib import Path
from types import FunctionType, ModuleType

import numpy as np
import pytest

from ai.chance import pick
from game.board.mode import BOARD
from game.core.env import Seat
from game.core.players.own_class import AgentClass, AgentError
from game.core.rules.engine import COMPILED, INTERPRETED
from game.core.session import Session
from game.envs.board import BoardBatch
from game.storage.folders import shipped
from tests.board.fights import session

BOARDS = ("quay", "throne", "tide", "eclipse", "powder")


def seated(made, name, seat=Seat.AGENT, relics=("harpoon",), other=None, **options):
    """A session that has begun, with this class in the seat."""
    (module := ModuleType("own")).__script_context__ = nullcontext()
    own = {"own": AgentClass(Path(__file__), module, made, "own")}
    game = session(name, relics=relics).game
    agent, bot = ("own", other or "planner") if seat is Seat.AGENT else (other or "scripted", "own")
    pair = BOARD.agent(agent, game.scenario, own=own), BOARD.lineup(bot, game.scenario, own=own)
    played = Session(game.between(*pair), options.pop("seeds", [1]), **options)
    played.next_round()
    return played


def first_view(name, *arguments, **options):
    views = []

    class Keeper:
        def act(self, view):
            views.append(view)
            return view.legal[0]

    (played := seated(Keeper, name, *arguments, **options)).step()
    return views[0], played


def test_the_view_names_what_is_on_the_quay():
    view, _ = first_view("quay")
    assert (view.me.tile, view.partner.tile, view.distance("e6", "c4")) == ("e6", "e5", 4)
    assert [(unit.name, unit.tile) for unit in view.defended] == [
        ("Lantern", tile) for tile in ("e4", "b6", "h6")
    ]
    assert [(foe.number, foe.kind, foe.damage) for foe in view.foes] == [
        (5, "angler", 3),
        (6, "crab", 3),
        (7, "tidecaller", 2),
    ]
    assert (view.tiles["a1"], view.tiles["b1"], len(view.tiles)) == ("pit", "floor", 63)
    assert sum(view.threats.values()) == sum(f.damage * len(f.threatens) for f in view.foes) > 0
    assert view.distance(view.me, view.partner) == 1
    assert (view.steps("d6 wait 1"), view.goal, view.turns_left) == ([("move", "d6")], "clear", 25)
    assert (view.waiting, view.relics, view.guess) == (10, (), None)
    assert view.belief == pytest.approx(dict.fromkeys(("melee", "ranged", "healer"), 1 / 3))
    assert re.search(r"^6 +\. +3[ !] +\.[ !] +\.[ !] +1", str(view), re.M)


@pytest.mark.parametrize("engine", [INTERPRETED, COMPILED], ids=["plain", "compiled"])
@pytest.mark.parametrize("name", BOARDS)
def test_a_players_preview_is_what_then_happens(name, engine):
    class Checker:
        def act(self, view):
            action, other = (view.random.choice(view.legal) for _ in range(2))
            if hasattr(self, "foreseen"):
                assert all(view.tap[each] > 0 for each in self.used)
            self.foreseen, _ = view.preview(action), view.preview(other)
            self.used = set(action.split()) & set(view.tap)
            return action

        def observe(self, outcome):
            lost = outcome.ended and not outcome.won
            assert (self.foreseen.won, self.foreseen.lost) == (outcome.won, lost)
            board = played.match.env.fights[0].board
            assert all(board.units[n].health == u.health for n, u in self.foreseen.units.items())

    played = seated(Checker, name, Seat.PLAYER, ["harpoon", "powder_keg"], engine=engine)
    while not played.over:
        played.step()


@pytest.mark.parametrize("name", BOARDS)
def test_an_ally_that_supposes_the_right_relics_foresees_the_reward_of_the_planners_reply(name):
    checked = []

    class Checker:
        def act(self, view):
            action = view.random.choice(view.legal)
            self.foreseen = view.preview(action, carrying=["harpoon", "gauntlet"])
            return action

        def observe(self, outcome):
            if outcome.player_action == self.foreseen.reply:  # It breaks ties at random.
                checked.append(outcome.reward == pytest.approx(self.foreseen.reward))

    played = seated(Checker, name, relics=["harpoon", "gauntlet"], seeds=range(6), engine=COMPILED)
    while not played.over:
        played.step()
    assert len(checked) > 3 and all(checked)


@pytest.mark.parametrize("name", ["quay", "tide"])
def test_what_the_ally_is_shown_and_previews_does_not_depend_on_the_relics(name):
    def shown(relics):
        view, _ = first_view(name, relics=relics)
        previews = [view.preview(action) for action in view.legal[::7]]
        given = {k: v for k, v in vars(view).items() if k[0] != "_" and k != "random"}
        return repr(given), str(view), previews, [each.units for each in previews]

    assert shown(["harpoon"]) == shown(["longbow", "blood_pact", "lantern_oil", "gauntlet"])


def test_the_view_holds_no_way_back_to_the_fight():
    view, played = first_view("quay")
    reached, found = [view], set()
    for each in reached:
        if id(each) not in found and not isinstance(each, type | ModuleType | FunctionType):
            found.add(id(each))
            reached += gc.get_referents(each)
    env = played.match.env
    assert not found & {id(env), id(env.fights), id(env.rules), id(env.scenario)}


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("name", BOARDS)
def test_a_policy_meets_the_same_numbers_by_steps_as_in_the_environment(name, seat):
    relics = ["harpoon", "feather", "anchor"]

    def policy(met):
        random = np.random.default_rng(0)

        def choose(observation, mask):
            met.append((observation.tolist(), mask.astype(bool).tolist()))
            return pick(mask[None], random.random(1))[0]

        return choose

    class Stepper:
        def act(self, view):
            action = view.by_steps(in_play)
            assert action in view.legal
            return action

    in_play, in_training = policy(played_steps := []), policy(trained_steps := [])
    other = {"bot": "planner"} if seat is Seat.AGENT else {"agent": "scripted"}
    path = shipped("data", "scenarios", f"{name}.yaml")
    batch = BoardBatch("board", [seat], 1, COMPILED, scenario=path, relics=relics, **other)
    played = seated(Stepper, name, seat, relics)
    batch.reset([np.random.default_rng(0)], np.array([0]))
    batch._match.begin(np.array([played.match.env.fights[0].dice.seed]))
    while not played.over:
        played.step()
    while not batch.env.over[0]:
        batch.step({seat: in_training(*(each[0] for each in batch.observe(seat)))})
    assert played_steps == trained_steps and len(played_steps) > 2


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda view: view.preview("a1 jab 5"), "not in view.legal"),
        (lambda view: view.preview(view.legal[0], "harpon"), "did you mean 'harpoon'"),
        (lambda view: view.preview(view.legal[0], ["anchor"]), "needs a weapon"),
        (lambda view: view.by_steps(lambda *_: 1), r"chose 1 \(a1\), which its mask rules out"),
        (lambda view: view.by_steps(lambda *_: "end"), "must be a whole number"),
    ],
)
def test_a_wrong_call_is_explained(call, complaint):
    made = type("Caller", (), {"act": staticmethod(call)})
    with pytest.raises(AgentError, match=complaint):
        seated(made, "quay").step()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["quay", "tide"])
def test_the_ally_in_the_docs_beats_the_script(name):
    page = shipped("docs", "agents.md").read_text("utf-8")
    exec(re.search(r"class Guesser:.*?(?=```)", page, re.S)[0], variables := {})
    options = {"seeds": range(40), "engine": COMPILED}
    own = seated(variables["Guesser"], name, relics=(), other="healer", **options)
    (script := session(name, "healer", "scripted", **options)).next_round()
    for played in own, script:
        while not played.over:
            played.step()
    assert own.end_round().won.sum() > script.end_round().won.sum() + 5
