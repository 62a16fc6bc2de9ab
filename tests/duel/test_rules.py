import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.env import Seat
from game.core.rules.engine import INTERPRETED, Engine
from game.duel.agents.systems import compile_scripts
from game.duel.env import DuelEnv
from game.duel.records.stage import stage
from game.duel.rules.turn import RULES_VERSION
from game.duel.scenario import DuelScenario
from game.duel.training.trials import generate_players
from game.modes import DUEL
from game.storage.errors import InputError
from game.storage.folders import shipped

ROUND_NUMBERS = {
    "mode": "duel",
    "name": "Sandbox",
    "health": 500,
    "start_energy": 3,
    "most_energy": 5,
    "distances": ["close", "mid", "far"],
    "start_distance": "mid",
    "fatigue_from": 10,
    "fatigue": 100,
    "turn_limit": 40,
    "actions": {
        "advance": {"class": "movement", "move": -1, "beats": "ranged"},
        "strike": {"class": "physical", "damage": [50, 40, 30], "beats": "ranged"},
        "shoot": {"class": "ranged", "damage": [10, 20, 30], "energy": -1},
        "guard": {"class": "defensive", "beats": "physical", "counter": 25},
        "hex": {"class": "debuff", "inflicts": "hexed"},
        "cleanse": {"class": "cleanse", "heal": 15, "cures": "hexed"},
        "focus": {"class": "concentrate", "grants": "focused"},
        "energize": {"class": "energize", "energy": 3},
    },
    "statuses": {"hexed": {"turns": 3, "drain": 7}, "focused": {"turns": 2, "boost": 2}},
    "scripts": {"only": {"weights": {"strike": 1, "shoot": 1}}},
}
SANDBOX = DuelScenario.model_validate(ROUND_NUMBERS)
ACTIONS = list(SANDBOX.actions)


def after(turns):
    """Turns are written as "player's action/rival's action"."""
    duels = DuelEnv(SANDBOX, 1, INTERPRETED)
    duels.reset(np.array([0]))
    for turn in turns.split():
        duels.step(*(np.array([ACTIONS.index(name)]) for name in turn.split("/")))
    return duels


@pytest.mark.parametrize(
    ("turns", "losses"),
    [
        ("strike/shoot", (0, 40)),
        ("shoot/guard", (0, 20)),
        ("guard/strike", (0, 25)),
        ("strike/strike", (40, 40)),
        ("advance/shoot strike/guard", (25, 0)),
        ("advance/guard strike/energize", (0, 50)),
        ("focus/guard shoot/guard shoot/guard", (0, 40 + 20)),
        ("focus/guard strike/guard shoot/guard", (25, 20)),
        ("focus/guard guard/guard guard/guard shoot/guard", (0, 20)),
        ("hex/guard" + " guard/guard" * 5, (0, 3 * 7)),
        ("hex/guard guard/guard guard/cleanse guard/guard", (0, 0)),
        (" guard/guard" * 11, (200, 200)),
    ],
)
def test_what_a_few_turns_cost_each_side(turns, losses):
    assert (500 - after(turns).observe(Seat.PLAYER).healths[0]).tolist() == list(losses)


def test_an_action_needs_its_energy_and_a_point():
    def illegal(turns):
        return {
            name
            for name, on in zip(ACTIONS, after(turns).observe(Seat.PLAYER).legal[0], strict=True)
            if not on
        }

    assert illegal("shoot/strike " * 3) == {"shoot"}
    assert illegal("advance/guard energize/guard hex/guard") == {
        "advance",
        "energize",
        "hex",
        "cleanse",
    }


def history(scenario, compiled, seed):
    engine, random = Engine(compiled), np.random.default_rng(seed)
    duels = DuelEnv(scenario, 8, engine)
    bots = engine.hold(generate_players(scenario, range(8), seed))
    duels.reset(seed * 2**33 + np.arange(8))
    script = engine.hold(compile_scripts(scenario)[0])
    while not duels.over.all():
        legal = duels.observe(Seat.AGENT).legal
        assert legal.any(axis=1).all()
        npc = (random.random(legal.shape) * legal).argmax(axis=1)
        step = duels.step(duels.observe(Seat.PLAYER).bot_actions(bots), npc)
        arrays = list(step)
        for seen in map(duels.observe, Seat):
            assert 0 <= seen.vectors.min() <= seen.vectors.max() <= 1
            gains = np.array([seen.gains(index) for index in range(8)])
            arrays += [seen.vectors, seen.states, seen.legal, gains]
        arrays.insert(0, duels.observe(Seat.AGENT).bot_actions(script))
        yield [array.tolist() for array in (*arrays, duels.observe(Seat.PLAYER).healths)]


@given(st.integers(0, 10**6), st.integers(3, 20), st.floats(0, 10), st.integers(0, 200))
def test_both_engines_play_the_same_duels_and_all_of_them_end(seed, energy, boost, fatigue):
    statuses = ROUND_NUMBERS["statuses"] | {"focused": {"turns": 2, "boost": boost}}
    changes = {"most_energy": energy, "statuses": statuses, "fatigue": fatigue}
    scenario = DuelScenario.model_validate(ROUND_NUMBERS | changes)
    turns = list(history(scenario, False, seed))
    assert turns == list(history(scenario, True, seed))
    assert len(turns) <= scenario.turn_limit
    assert all(0 <= health <= 500 for turn in turns for pair in turn[-1] for health in pair)


@given(
    st.lists(st.tuples(*[st.sampled_from(["strike", "guard", "focus", "hex"])] * 2), max_size=12)
)
def test_the_fighters_are_equal(turns):
    one_way = after(" ".join(f"{a}/{b}" for a, b in turns))
    other_way = after(" ".join(f"{b}/{a}" for a, b in turns))
    assert one_way.results().scores[0] == -other_way.results().scores[0]


def test_a_recorded_duel_changes_only_with_the_rules_version():
    """If this fails, raise RULES_VERSION, rebuild the shipped model and record the new digest."""
    as_the_rival_saw_it = [turn[-4:] for turn in history(SANDBOX, False, 7)]
    digest = hashlib.sha256(repr(as_the_rival_saw_it).encode()).hexdigest()[:12]
    assert (RULES_VERSION, digest) == (1, "0505f5191bff")


def test_a_mistake_in_a_script_is_reported_on_its_line(tmp_path):
    text = shipped("data", "duel.yaml").read_text("utf-8").replace("{guard: 0.75", "{gaurd: 0.75")
    (tmp_path / "duel.yaml").write_text(text, "utf-8")
    line = text[: text.index("gaurd")].count("\n") + 1
    with pytest.raises(InputError, match=f"line {line}: .*did you mean 'guard'"):
        DUEL.scenario(tmp_path / "duel.yaml")


@pytest.mark.parametrize(
    ("action", "does", "purpose"),
    [
        ({"beats": "physical"}, "no damage", "stop physical"),
        ({"beats": "physical", "energy": -1}, "no damage", "stop physical"),
        ({"energy": 2}, "gain 2 energy", "gain 2 energy"),
    ],
)
def test_a_card_that_only_blocks_or_rests_says_what_it_does(action, does, purpose):
    actions = {
        "strike": {"class": "physical", "damage": [10]},
        "plain": {"class": "other", **action},
    }
    scripts = {"only": {"weights": {"strike": 1}}}
    scenario = DuelScenario.model_validate(ROUND_NUMBERS | {"actions": actions, "scripts": scripts})
    _, card = stage(scenario).actions
    assert (card.does, card.purpose) == (does, purpose)
