from functools import partial

import numpy as np
import pytest

from game.core.engine import Engine
from game.core.runner import fight_seeds, play_series
from game.duel.agents.rivals import RIVALS
from game.modes import DUEL


@pytest.mark.parametrize("rival", RIVALS)
def test_a_series_is_the_same_alone_and_in_a_compiled_batch(scenario, model, rival):
    new_match = partial(DUEL.match, scenario, model, RIVALS[rival])
    bots = DUEL.lineup("melee:healer@9,trickster", scenario)
    alone = play_series(new_match, bots, [7], rounds=2, trace=True)
    assert play_series(new_match, bots, range(100), rounds=2, trace=True)[7] == alone[0]


@pytest.mark.parametrize("rival", RIVALS)
def test_the_rival_cannot_see_the_players_choice_for_this_turn(scenario, model, rival):
    answers = set()
    for last in ("strike", "shoot", "guard"):
        match = DUEL.match(scenario, model, RIVALS[rival], 1, Engine(compiled=False))
        match.begin(fight_seeds([3], 0))
        for action in ("strike", "guard", "strike", last):
            match.step(action)
        answers.add(match.traces(np.array([0]))[0]["agent_action"])
    assert len(answers) == 1


def test_the_trace_follows_the_papers_monitor(scenario, model):
    new_match = partial(DUEL.match, scenario, model, RIVALS["cdms"])
    bots = DUEL.lineup("melee,ranged", scenario)
    (series,) = play_series(new_match, bots, [11], rounds=4, trace=True)
    for played in series["rounds"]:
        banked = 0
        for turn in played["trace"]:
            margin = turn["npc_health"] - turn["player_health"]
            is_bad = turn["performance"] < -100 and turn["turn"] >= 8
            assert turn["performance"] == margin - banked
            assert turn["alert"] == (is_bad or turn["turn"] == played["turns"])
            banked = margin if turn["alert"] else banked
        assert (played["score"], played["won"]) == (margin, margin > 0)
