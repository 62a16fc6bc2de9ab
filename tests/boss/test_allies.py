from types import SimpleNamespace

import numpy as np
import pytest

from game.core.agent import AgentSetup, Memory
from game.core.env import Feedback, Seat
from game.core.rules.engine import COMPILED
from game.core.series import play_series
from game.core.session import Session, fight_seeds
from game.modes import BOSS
from tests.games import game_of

ALLIES = {ally.name: ally for ally in BOSS.agents}
BOTS = ("melee", "ranged", "healer")
SEEN = ("legal_abilities", "states", "legal", "inputs", "healths", "playing", "turns")
SEEDS = range(5000, 5400)


@pytest.fixture(scope="module")
def results(scenario, model):
    game = game_of(BOSS, scenario, model)
    return {
        (ally, bot): Session(
            game.between(ALLIES[ally], BOSS.lineup(bot, scenario)), SEEDS, COMPILED
        ).play_round()
        for ally in ALLIES
        for bot in BOTS
    }


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("ally", ["implant-plus", "implant-tap"])
def test_knowing_the_player_wins_more(results, ally, bot):
    assert results[ally, bot].won.mean() > results["implant", bot].won.mean()
    assert results[ally, bot].scores.mean() > results["implant", bot].scores.mean()


@pytest.mark.slow
def test_the_allies_rank_as_the_docs_say(results):
    wins = {ally: np.mean([results[ally, bot].won for bot in BOTS]) for ally in ALLIES}
    assert wins["random"] < wins["scripted"] < wins["implant"] < wins["implant-tap"] - 0.1
    assert wins["implant-plus"] > max(0.88, wins["oracle"] - 0.05)
    assert 0.65 < wins["implant-blind"] < wins["implant-plus"] - 0.05
    assert wins["implant-tap"] < wins["scripted-adaptive"] < wins["implant-plus"] - 0.05


@pytest.mark.slow
def test_a_fight_takes_30_to_80_turns(results):
    turns = np.concatenate([results["implant-plus", bot].turns for bot in BOTS])
    assert np.mean(turns >= 30) > 0.98
    assert turns.max() <= 80


@pytest.mark.parametrize("ally", ["implant-plus", "implant-tap"])
def test_changing_only_the_tap_changes_the_choice(scenario, model, ally):
    match = game_of(BOSS, scenario, model).between(ALLIES["implant"], []).match(200, COMPILED)
    match.player.seat(BOSS.lineup("ranged", scenario))
    match.begin(fight_seeds(range(200), 0))
    sights = []
    for _ in range(25):
        match.step()
        seen = match.env.observe(Seat.AGENT)
        sights.append({name: getattr(seen, name) for name in SEEN})
    parts = {name: np.concatenate([sight[name] for sight in sights]) for name in SEEN}
    states = parts["states"]
    seen = SimpleNamespace(**parts, contexts=0 * states)
    names, everywhere = list(scenario.abilities), np.ones(len(states), dtype=bool)
    choices = {}
    for habit in ("slash", "fireball"):
        make = ALLIES[ally].make
        watcher, agent = (make(AgentSetup(scenario, model, len(states), COMPILED)) for _ in "ab")
        used = np.full(len(states), names.index(habit))
        for _ in range(8):
            watcher.act(seen)
            watcher.observe(Feedback(used, used, 0.0 * used, everywhere, ~everywhere, ~everywhere))
        agent.recall(Memory(watcher.memory().player), np.arange(len(states)))
        choices[habit] = [names[a] for a in agent.act(seen)]
    assert choices["slash"].count("snowblast") > choices["fireball"].count("snowblast") * 2
    assert choices["fireball"].count("cyclone") > choices["slash"].count("cyclone") * 2


def test_in_states_never_seen_the_ally_still_dodges(scenario, model):
    radices = scenario.state_features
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
    game = game_of(BOSS, scenario, model)
    bots = BOSS.lineup("melee:healer@9,ranged", scenario)
    alone = play_series(game.between(ALLIES[ally], bots), [7], rounds=2, trace=True)
    assert (
        play_series(game.between(ALLIES[ally], bots), range(100), rounds=2, trace=True)[7]
        == alone[0]
    )
