"""The rules exist once, and give the same fights interpreted and compiled."""

import hashlib

import numpy as np
from hypothesis import given, reject
from hypothesis import strategies as st
from pydantic import ValidationError

from game.boss.env import BossEnv
from game.boss.rules.feature_table import decode
from game.boss.rules.structs import ALLY, PLAYER
from game.boss.rules.turn import RULES_VERSION
from game.boss.training.partners import generate_partners
from game.core.env import Seat
from game.core.rules.engine import Engine
from tests.boss.sandbox import PLAIN, small_scenario

small = st.integers(0, 3)
amounts = st.integers(0, 40)
statuses = st.sampled_from([None, "brittle", "raging", "burning"])
classes = st.sampled_from([None, "melee", "ranged", "support", "arcane"])
common = {"class": classes, "cooldown": small, "status": statuses, "double": st.floats(0, 1)}
attacks = st.fixed_dictionaries(
    {"aim": st.sampled_from(["foe", "around"]), "range": st.integers(1, 6), "damage": amounts}
    | common,
    optional={"push": small},
)
aids = st.fixed_dictionaries(
    {"aim": st.sampled_from(["friend", "self"]), "range": small, "heal": amounts}
    | {"cost": amounts, "dash": small, "shield": amounts}
    | common
)
big_attacks = st.fixed_dictionaries(
    {
        "shape": st.sampled_from(["square", "cross"]),
        "centre": st.sampled_from(["boss", "target"]),
        "radius": small,
        "safe_within": st.integers(0, 1),
        "damage": amounts,
    },
    optional={
        "pull": small,
        "shield": amounts,
        "hazard": st.fixed_dictionaries({"damage": st.integers(1, 9), "turns": st.integers(1, 4)}),
    },
)


@st.composite
def scenarios(draw):
    width = draw(st.integers(4, 8))
    pieces = "PAB" + "H" * draw(small) + "O" * draw(small)
    tiles = "".join(draw(st.permutations(pieces.ljust(width * 4, "."))))
    extra = draw(st.lists(attacks | aids, max_size=5))
    burning = {"turns": 3, "drain": draw(small), "takes": draw(st.floats(0, 3))}
    phases = [
        {"name": "First", "every": draw(st.integers(2, 6)), "attacks": ["big"]},
        {"name": "Last", "below": 0.7, "every": 3, "attacks": ["big"], "revives_helpers": True},
    ]
    try:
        return small_scenario(
            " ".join(tiles[start : start + width] for start in range(0, len(tiles), width)),
            {"damage": draw(st.integers(0, 12)), "switches_every": 4, "fury_from": 12}
            | {"attacks": {"big": draw(big_attacks)}, "phases": phases},
            abilities=PLAIN["abilities"] | {f"extra{n}": each for n, each in enumerate(extra)},
            statuses=PLAIN["statuses"] | {"burning": burning},
            friendly_fire=draw(st.booleans()),
            turn_limit=30,
        )
    except ValidationError:  # The pillars cut the map in two.
        reject()


def history(scenario, compiled, seed, count=3):
    """Every turn of some fights between generated partners and an ally that acts at random."""
    engine, random = Engine(compiled), np.random.default_rng(seed)
    batch = BossEnv(scenario, count, engine)
    bots = engine.hold(generate_partners(scenario, [n % 3 for n in range(count)], seed))
    batch.reset(seed * 2**33 + np.arange(count))
    while not batch.over.all():
        legal = batch.observe(Seat.AGENT).legal
        ally = (random.random(legal.shape) * legal).argmax(axis=1)
        step = batch.step(batch.observe(Seat.PLAYER).bot_actions(bots), ally)
        seats = [batch.observe(Seat.PLAYER, ally), batch.observe(Seat.AGENT)]
        assert all(0 <= seen.vectors.min() <= seen.vectors.max() <= 1 for seen in seats)
        sights = [[a.tolist() for a in (s.states, s.legal, s.contexts)] for s in seats]
        yield {
            "step": [array.tolist() for array in step],
            "rewards": step.rewards[Seat.AGENT].tolist(),
            "sights": sights,
            "vectors": [seen.vectors.tolist() for seen in seats],
            "units": [
                [(int(unit.tile), int(unit.health)) for unit in f.units[: len(scenario.units)]]
                for f in batch.fights
            ],
            "events": [
                [
                    (e.kind, e.actor, e.target, e.amount, e.subject)
                    for e in f.events[: f.event_count]
                ]
                for f in batch.fights
            ],
            "over": batch.over.tolist(),
            "states": seats[Seat.AGENT].states.tolist(),
        }


def test_the_default_scenario_plays_the_same_in_both_engines(scenario):
    assert list(history(scenario, False, 1, 12)) == list(history(scenario, True, 1, 12))


@given(scenarios(), st.integers(0, 10**6))
def test_generated_scenarios_play_the_same_in_both_engines(generated, seed):
    assert list(history(generated, False, seed)) == list(history(generated, True, seed))


@given(scenarios(), st.integers(0, 10**6))
def test_units_keep_to_their_own_floor_tiles_and_the_state_to_its_digits(generated, seed):
    limit = np.prod(list(generated.state_features.values()))
    assert limit == generated.state_count
    for turn in history(generated, False, seed):
        digits = decode(generated, np.array(turn["states"]))
        assert max(turn["states"]) < limit
        for number, units in enumerate(turn["units"]):
            standing = [tile for tile, health in units if health]
            assert len(set(standing) - set(generated.arena.pillars)) == len(standing)
            assert all(0 <= h <= u.health for (_, h), u in zip(units, generated.units, strict=True))
            both_stand = units[PLAYER][1] > 0 and units[ALLY][1] > 0
            assert (digits["player_health"][number] > 0) == both_stand or turn["over"][number]


def test_a_recorded_fight_changes_only_with_the_rules_version():
    """If this fails, raise RULES_VERSION, rebuild the shipped model and record the new digest."""
    phases = [{"name": "First", "every": 4, "attacks": ["slam"]}]
    fixed = small_scenario(".H..... .B.O... ....... ..P.O.A", {"damage": 6, "phases": phases})
    turns = [
        (turn["rewards"], *turn["sights"][Seat.AGENT], turn["units"])
        for turn in history(fixed, False, 7, 9)
    ]
    digest = hashlib.sha256(repr(turns).encode()).hexdigest()[:12]
    assert (RULES_VERSION, digest) == (1, "d9ded1a769d7")
