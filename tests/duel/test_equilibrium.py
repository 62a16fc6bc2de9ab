from dataclasses import replace

import numpy as np
import pytest

from ai.chance import pick
from game.core.env import Seat
from game.core.jobs.progress import Progress
from game.core.rules.engine import COMPILED
from game.duel.env import DuelEnv
from game.duel.equilibrium import DISCOUNT, condition_shape
from game.duel.scenario import MOST_STATES, DuelScenario
from game.duel.sections import Status
from game.duel.training.solving import solve_duel


def test_rock_paper_scissors_with_uneven_stakes_has_its_known_solution():
    damages, beaten = {"a": 10, "b": 20, "c": 30}, {"a": "b", "b": "c", "c": "a"}
    actions = {n: {"class": n, "beats": beaten[n], "counter": damages[n]} for n in damages}
    scenario = DuelScenario.model_validate(
        {"mode": "duel", "name": "Hands", "health": 100, "start_energy": 0, "most_energy": 0}
        | {"distances": "near", "start_distance": "near", "fatigue_from": 99, "fatigue": 0}
        | {"turn_limit": 40, "actions": actions, "scripts": {"one": {"sequence": "a"}}}
    )
    # Each action is played in proportion to the stake between the other two.
    strategy = solve_duel(scenario, Progress()).strategies[0, 0, 0]
    assert strategy / strategy.sum() == pytest.approx([2 / 6, 3 / 6, 1 / 6], abs=0.01)


@pytest.mark.parametrize("seat", Seat)
def test_the_payoffs_are_what_the_rules_give_and_no_reply_gains_much(scenario, model, seat):
    env, duels, solved = DuelEnv(scenario, 300, COMPILED), np.arange(300), model.equilibrium
    env.reset(duels)
    random, without_future = np.random.default_rng(0), replace(solved, values=0 * solved.values)

    def values(stage_game):
        return np.einsum(
            "da,dab,db->d", stage_game.strategy, stage_game.payoffs, stage_game.foe_strategy
        )

    for _ in range(6):
        seen = env.observe(seat)
        stage_game, gains = (
            solved.stage_game(seen, duels),
            without_future.stage_game(seen, duels).payoffs,
        )
        own, foe = (pick(legal, random.random(300)) for legal in (seen.legal, seen.foe_legal))
        hurt = (seen.healths < scenario.health - 30).all(axis=1)  # So that no heal is cut short.
        rewards = env.step(*((own, foe) if seat is Seat.PLAYER else (foe, own))).rewards[seat]
        assert (gains[duels, own, foe] == rewards)[hurt].all()
        later = values(solved.stage_game(env.observe(seat), duels))
        errors = stage_game.payoffs[duels, own, foe] - rewards - DISCOUNT * later
        assert (abs(errors[hurt]) < 1.5).all()
    replies = np.einsum("dab,db->da", stage_game.payoffs, stage_game.foe_strategy)
    gaps = np.where(stage_game.legal, replies, -np.inf).max(axis=1) - values(stage_game)
    assert hurt.sum() > 30 and gaps[hurt].mean() < 0.3


def test_long_statuses_are_shortened_to_fit(scenario):
    assert condition_shape(scenario) == (6, 6, 4)
    statuses = scenario.statuses | {"hexed": Status(turns=900, drain=1)}
    shape = condition_shape(scenario.model_copy(update={"statuses": statuses}))
    assert shape == (6, 7, 4) and 3 * np.prod(shape) ** 2 <= MOST_STATES
