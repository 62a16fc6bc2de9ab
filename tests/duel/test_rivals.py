import pytest

from game.core.series import play_series
from game.core.session import Session
from game.modes import DUEL
from tests.games import game_of

RIVALS = DUEL.agents_in(DUEL.scenario())


@pytest.mark.parametrize("rival", RIVALS)
def test_a_series_is_the_same_alone_and_in_a_compiled_batch(scenario, model, rival):
    game = game_of(DUEL, scenario, model)
    bots = DUEL.lineup("melee:healer@9,trickster", scenario)
    alone = play_series(game.between(RIVALS[rival], bots), [7], rounds=2, trace=True)
    assert (
        play_series(game.between(RIVALS[rival], bots), range(100), rounds=2, trace=True)[7]
        == alone[0]
    )


@pytest.mark.parametrize("rival", RIVALS)
def test_the_rival_cannot_see_the_players_choice_for_this_turn(scenario, model, rival):
    answers = set()
    for last in ("strike", "shoot", "guard"):
        session = Session(
            game_of(DUEL, scenario, model).between(RIVALS[rival], []), [3], record=True
        )
        session.next_round()
        for action in ("strike", "guard", "strike", last):
            session.step(action)
        answers.add(session.record.trace[-1]["agent_action"])
    assert len(answers) == 1


def test_the_trace_follows_the_papers_monitor(scenario, model):
    game = game_of(DUEL, scenario, model)
    bots = DUEL.lineup("melee,ranged", scenario)
    (series,) = play_series(game.between(RIVALS["cdms"], bots), [11], rounds=4, trace=True)
    for played in series["rounds"]:
        banked = 0
        for turn in played["trace"]:
            margin = turn["npc_health"] - turn["player_health"]
            is_bad = turn["performance"] < -100 and turn["turn"] >= 8
            assert turn["performance"] == margin - banked
            assert turn["alert"] == (is_bad or turn["turn"] == played["turns"])
            banked = margin if turn["alert"] else banked
        assert (played["score"], played["won"]) == (margin, margin > 0)
