from functools import partial

import numpy as np
import pytest

from game.boss.agents.allies import ALLIES, Kit
from game.boss.rules.features import features
from game.core.engine import Engine
from game.core.lineup import parse_lineup
from game.core.runner import fight_seeds, play_round, play_series
from game.modes import BOSS

BOTS = ("melee", "ranged", "healer")
SEEDS = range(5000, 5400)


def lineup(scenario, spec):
    return parse_lineup(spec, lambda name: BOSS.bot(name, scenario))


@pytest.fixture(scope="module")
def results(scenario, model):
    return {
        (ally, bot): play_round(
            BOSS.match(scenario, model, ALLIES[ally], len(SEEDS), Engine(compiled=True)),
            lineup(scenario, bot)[0],
            fight_seeds(SEEDS, 0),
        )
        for ally in ALLIES
        for bot in BOTS
    }


def test_the_shipped_model_fits_the_shipped_scenario(model):
    assert model is not None, "run: python run.py build_model boss --out data/models"


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("ally", ["implant-plus", "implant-tap"])
def test_knowing_the_player_wins_more(results, ally, bot):
    assert results[ally, bot].won.mean() > results["implant", bot].won.mean()
    assert results[ally, bot].scores.mean() > results["implant", bot].scores.mean()


def test_the_allies_rank_as_the_docs_say(results):
    wins = {ally: np.mean([results[ally, bot].won for bot in BOTS]) for ally in ALLIES}
    assert wins["random"] < wins["scripted"] < wins["implant"] < wins["implant-tap"] - 0.1
    assert wins["implant-plus"] > max(wins["implant"] + 0.2, wins["oracle"] - 0.05)


def test_a_fight_takes_30_to_80_turns(results):
    turns = np.concatenate([results["implant-plus", bot].turns for bot in BOTS])
    assert np.mean(turns >= 30) > 0.98
    assert turns.max() <= 80


@pytest.mark.parametrize("ally", ["implant-plus", "implant-tap"])
def test_changing_only_the_tap_changes_the_choice(scenario, model, ally):
    match = BOSS.match(scenario, model, ALLIES["implant"], 200, Engine(compiled=True))
    match.seat(BOSS.bot("ranged", scenario))
    match.begin(fight_seeds(range(200), 0))
    sights = []
    for _ in range(25):
        match.step()
        sights.append(match.team.fights.sight)
    states, legal, _ = map(np.concatenate, zip(*sights, strict=True))
    names = list(scenario.abilities)
    choices = {}
    for habit in ("slash", "fireball"):
        agent = ALLIES[ally](Kit(scenario, model, len(states), None))
        for _ in range(8):
            agent.reader.record(agent.tap, np.full(len(states), names.index(habit)), 0 * states)
        choices[habit] = [names[a] for a in agent.choose(states, legal).actions]
    assert choices["slash"].count("snowblast") > choices["fireball"].count("snowblast") * 2
    assert choices["fireball"].count("cyclone") > choices["slash"].count("cyclone") * 2


def test_in_states_never_seen_the_ally_still_dodges(scenario, model):
    radices = dict(features(scenario))
    random = np.random.default_rng(0)
    digits = {name: random.integers(radix, size=200) for name, radix in radices.items()}
    digits |= {name: 0 for name in radices if name.startswith("status.")} | {"threatened": 1}
    states = np.ravel_multi_index(list(digits.values()), list(radices.values()))
    states = np.setdiff1d(states, model.pooled.levels[-1].keys)
    chosen = model.pooled.best(states, np.ones((len(states), 8), dtype=bool))
    assert len(states) > 150
    assert np.mean(chosen == list(scenario.abilities).index("evade")) > 0.85


@pytest.mark.parametrize("ally", ALLIES)
def test_a_series_is_the_same_alone_and_in_a_compiled_batch(scenario, model, ally):
    new_match = partial(BOSS.match, scenario, model, ALLIES[ally])
    bots = lineup(scenario, "melee:healer@9,ranged")
    alone = play_series(new_match, bots, [7], rounds=2, trace=True)
    assert play_series(new_match, bots, range(100), rounds=2, trace=True)[7] == alone[0]
