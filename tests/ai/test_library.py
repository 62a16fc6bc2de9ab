"""Runs the examples in docs/library.md, and holds them to what the page says."""

import ast
import io
import re
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete, MultiBinary
from scipy.sparse import csr_array

import ai

PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
NAMES = ("ally", "lantern", "rival", "keeper", "mdp", "pomdp", "lake")
EXAMPLES = dict(
    zip(NAMES, re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.S), strict=True)
)


@cache
def example(name):
    """Its variables, and what it printed."""
    variables = {"__name__": name}
    with redirect_stdout(io.StringIO()) as printed:
        exec(EXAMPLES[name][0], variables)
    return SimpleNamespace(**variables, printed=printed.getvalue())


@pytest.fixture
def troll():
    return example("ally")


@pytest.mark.parametrize("name", NAMES)
def test_an_example_prints_what_the_page_shows(name):
    printed, shown = example(name).printed, EXAMPLES[name][1]
    if name == "lantern":  # A network's last digits depend on the processor.
        gain = float(re.search(r"earned \+(\S+)", shown)[1].replace(",", ""))
        assert example(name).model.report.gain == pytest.approx(gain, rel=0.15)
        printed, shown = (re.sub(r"[\d,.]+", "", text) for text in (printed, shown))
    assert printed == shown


def test_the_page_uses_every_public_name_and_no_other():
    assert set(re.findall(r"(?<![\w/])ai\.(?!md\b)(\w+)", PAGE)) == set(ai.__all__)
    for code, _ in EXAMPLES.values():
        imports = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom)]
        assert not {node.module.split(".")[0] for node in imports} & {"ai", "game"}


@pytest.mark.parametrize("sword_share", [0.95, 0.8, 0.05])
def test_the_ally_does_better_with_its_player_model_than_without(troll, sword_share):
    game = troll.TrollFight(sword_share)
    with_model, without = (
        np.mean([troll.fight(ai.LiveImplant(troll.model, adapts=a), game, s) for s in range(20)])
        for a in (True, False)
    )
    # Four turns in five are calm. A jab earns 3, and the right set-up 5 whenever it is followed.
    ideal = 40 * 5 * max(sword_share, 1 - sword_share)
    assert without == pytest.approx(40 * 3, abs=6)
    # The TAP holds about five turns, so a player who mixes weapons is often in doubt.
    assert with_model - without > (ideal - 40 * 3) / 3


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_ally_follows_a_change_of_weapon_and_still_dodges(troll, seed):
    model = ai.learn_implant(troll.styles, 2, steps=5_000, discount=0.5, seed=seed)
    ally = ai.LiveImplant(model, settings=ai.IntegratorSettings(epsilon=0))
    assert ally.belief == pytest.approx({"knight": 0.5, "archer": 0.5})
    for weapon, style, set_up in (
        (troll.SWORD, "knight", troll.TRIP),
        (troll.BOW, "archer", troll.MARK),
    ):
        for _ in range(15):
            ally.observe(weapon, 0)
        ally.begin()
        assert ally.belief[style] > 0.9
        assert (ally.act(troll.CALM), ally.act(troll.ROARING)) == (set_up, troll.DODGE)


def test_each_styles_habits_are_counted_from_its_environment(troll):
    swords = troll.model.player.likelihood[:, 0, troll.SWORD]
    assert swords == pytest.approx([0.9, 0.1, 0.5], abs=0.02)


def test_a_turn_that_shows_nothing_leaves_the_belief_alone(troll):
    ally = ai.LiveImplant(troll.model)
    ally.observe(troll.SWORD, 0)
    before = ally.belief
    ally.observe(None, 0)
    assert ally.belief == before


def test_the_ally_takes_only_a_legal_action(troll):
    ally = ai.LiveImplant(troll.model)
    assert ally.act(troll.ROARING, legal=[True, False, False, False]) == troll.JAB
    assert ally.decision.candidates.tolist() == [[True, False, False, False]]


def test_the_papers_agent_can_be_assembled_from_public_parts(troll):
    stances = np.eye(4, dtype=bool)[[troll.TRIP, troll.MARK]]
    sightings = np.array([[[90.0, 10], [10, 90]]] * 2)
    agent = ai.ImplantAgent(
        ai.learn_model(troll.TrollFight(0.5), steps=2_000, discount=0.5).values,
        2.0,
        ai.TAP(2, players=2),
        ai.PlayerModel(np.array([[[0.9, 0.1]], [[0.1, 0.9]], [[0.5, 0.5]]]), 0.2),
        ai.StancePolicy.solve(stances, np.array([[4.5, 0.5], [0.5, 4.5]]), sightings, 0.05, 0.9),
        ai.ActionIntegrator(4, ai.IntegratorSettings(epsilon=0), agents=2),
    )
    for _ in range(8):
        agent.observe([troll.SWORD, troll.BOW], 0, 0)
    decision = agent.choose(np.full(2, troll.CALM), np.ones((2, 4), dtype=bool))
    assert decision.actions.tolist() == [troll.TRIP, troll.MARK]


def test_the_rival_switches_to_each_counter_and_remembers_the_player():
    fencing = example("rival")
    counters = {"parries": "cuts", "thrusts": "parries"}
    as_told = 0
    for seed in range(100):
        fencing.dice.seed(seed)
        rival = ai.CDMS(fencing.systems, ai.Monitor(3, alert_below=-30, first_alert_turn=5))
        seen = []
        for name in "parries", "thrusts", "parries":
            fencing.bout(rival, fencing.systems[name])
            seen.append((rival.profile.name, rival.system == counters[name]))
        as_told += seen == [("P1", True), ("P2", True), ("P1", True)]
    assert as_told >= 90


def test_the_sword_is_worth_what_its_equations_say():
    # sharp = 10 + 0.9 (0.7 sharp + 0.3 blunt), and blunt = 0.9 sharp.
    sharp = 10 / (1 - 0.9 * 0.7 - 0.9 * 0.3 * 0.9)
    assert example("mdp").solution.values == pytest.approx([sharp, 0.9 * sharp], abs=1e-4)


def altered(troll, **changes):
    """The styles, with the second one's attributes replaced."""
    game = troll.TrollFight(0.1)
    vars(game).update(changes)
    return {"knight": troll.TrollFight(0.9), "odd": game}


def reporting(troll, info):
    return altered(troll, step=lambda action: (0, 0.0, False, False, info))


SQUARE, EVEN = [[1, 0], [0, 1]], [0.5, 0.5]
REFUSED = {
    "feature_count": lambda _: ai.Monitor(0),
    "threshold": lambda _: ai.CDMS({"only": str}, 2, 70),
    "gain must be": lambda _: ai.CDMS({"only": str}, 2).observe(0, float("nan")),
    "not None": lambda _: ai.CDMS({"only": str}, 2).observe(None, 1),
    "not 1.5": lambda _: ai.CDMS({"only": str}, 2).observe(1.5, 1),
    "not '1'": lambda _: ai.CDMS({"only": str}, 2).observe(0, "1"),
    "seed": lambda t: ai.learn_model(t.TrollFight(0.5), 10, seed=-1),
    "epsilon": lambda _: ai.IntegratorSettings(epsilon=1.5),
    "step_size": lambda _: ai.IntegratorSettings(step_size=float("nan")),
    "likelihood must have": lambda _: ai.PlayerModel(np.ones((3, 2)), 0.1),
    "likelihoods must be": lambda _: ai.PlayerModel(np.zeros((3, 1, 2)), 0.1),
    "two styles": lambda t: ai.learn_implant({"knight": t.TrollFight(0.9)}, 2),
    "dict of instances": lambda t: ai.learn_implant(list(t.styles.values()), 2),
    "instances, such": lambda t: ai.learn_implant(dict.fromkeys("ab", t.TrollFight), 2),
    "not 'ally.npz'": lambda t: ai.LiveImplant("ally.npz"),
    "not their numbers": lambda t: ai.LiveImplant(t.model).act(0, [0, 1, 2, 3]),
    "player_actions": lambda t: ai.learn_implant(t.styles, 0),
    "steps": lambda t: ai.learn_implant(t.styles, 2, steps=0),
    "discount": lambda t: ai.learn_implant(t.styles, 2, discount=1),
    "same spaces": lambda t: ai.learn_implant(altered(t, action_space=Discrete(5)), 2),
    "have the same": lambda t: ai.learn_implant(altered(t, observation_space=Box(0, 1)), 2),
    "or a Box": lambda t: ai.learn_implant(altered(t, observation_space=MultiBinary(4)), 2),
    "not MultiBinary": lambda t: ai.learn_implant(altered(t, action_space=MultiBinary(4)), 2),
    "must give info": lambda t: ai.learn_implant(reporting(t, {}), 2, steps=12),
    "not 2": lambda t: ai.learn_implant(reporting(t, {"player_action": 2}), 2, steps=12),
    "decay": lambda t: ai.LiveImplant(t.model, decay=1.5),
    "tolerance": lambda t: ai.LiveImplant(t.model, tolerance=-1),
    "state must": lambda t: ai.LiveImplant(t.model).act(2),
    "not 0.5": lambda t: ai.LiveImplant(t.model).act(0.5),
    "4 flags": lambda t: ai.LiveImplant(t.model).act(0, [True]),
    "at least one of": lambda t: ai.LiveImplant(t.model).act(0, [False] * 4),
    "not -1": lambda t: ai.LiveImplant(t.model).observe(-1, 0),
    "reward must": lambda t: ai.LiveImplant(t.model).observe(0, float("nan")),
    "decision system": lambda t: ai.CDMS({}, 3),
    "feature must": lambda t: ai.CDMS({"only": print}, 3).observe(3, 0),
    "shape": lambda t: ai.solve_mdp(csr_array(SQUARE), [[1, 2], [3, 4]], 0.9),
    "sum to 1": lambda t: ai.solve_mdp(csr_array([[0.5, 0.4], [0, 1]]), [[1], [2]], 0.9),
    "observations must": lambda t: ai.solve_pomdp([SQUARE], [[[1]]], [[1], [2]], 0.9, EVEN),
    "start must": lambda t: ai.solve_pomdp([SQUARE], [SQUARE], [[1], [2]], 0.9, [1.5, -0.5]),
    "belief must": lambda t: example("pomdp").plan.action([0.5, 0.6]),
    "must be discrete": lambda t: ai.learn_model(altered(t, observation_space=Box(0, 1))["odd"]),
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_bad_input_raises_a_value_error_that_says_why(troll, complaint):
    with pytest.raises(ValueError, match=complaint):
        REFUSED[complaint](troll)
