import json

import numpy as np
import pytest

from game.core.agent import Memory
from game.core.host import Host
from game.core.models.finding import find_model, model_for
from game.core.series import play_series
from game.core.session import Session
from game.duel.model import fingerprints
from game.modes import DUEL
from game.storage.model_file import write_model
from tests.games import game_of

RIVALS = DUEL.agents_in(DUEL.scenario())
LEVELS = ("cdms-plus", "cdms-steady", "cdms-easy")


@pytest.fixture
def game(scenario, model):
    return game_of(DUEL, scenario, model)


def duel(game, rival, actions, seed=0, memory=None):
    session = Session(game.between(RIVALS[rival], []), [seed], record=True)
    session.recall(memory or Memory())
    session.next_round()
    for action in actions:
        if not session.over:
            session.step(action)
    return session


def test_the_stock_profiles_match_from_the_first_move_and_follow_a_change(game):
    trace = duel(game, "cdms-plus", ["strike"] * 8 + ["shoot"] * 10).record.trace
    closest = [max(turn["matches"], key=turn["matches"].get) for turn in trace]
    assert list(trace[0]["matches"]) == list(game.scenario.styles)
    assert (closest[0], closest[-1]) == ("physical", "ranged")
    assert trace[7]["system"] == "anti-physical"


def test_the_forecast_is_held_before_the_turn_and_heeds_what_is_legal(game):
    lasts = [duel(game, "cdms-plus", ["lunge", last]).record.trace[1] for last in ("hex", "guard")]
    assert lasts[0]["forecast"] == lasts[1]["forecast"]
    assert sum(lasts[0]["forecast"].values()) == pytest.approx(1)
    assert lasts[0]["forecast"]["lunge"] == 0  # It cannot be afforded again.


def test_it_plays_safe_until_its_forecast_has_paid(game):
    traces = [duel(game, "cdms-plus", ["shoot"] * 8, seed).record.trace for seed in range(20)]
    safe = np.mean([[turn["system"] == "equilibrium" for turn in each] for each in traces], axis=0)
    assert safe[0] > 0.6 and safe[-1] == 0
    assert len({tuple(turn["agent_action"] for turn in each) for each in traces}) > 5


@pytest.mark.parametrize("rival", LEVELS)
def test_every_level_notices_a_plain_loop(game, rival):
    record = duel(game, rival, ["focus", "volley", "focus", "volley", "energize"] * 8).record
    volleys = [turn.deeds[0] for turn in record.turns[10:] if turn.player_action == "volley"]
    assert np.mean([volley.stopped is not None for volley in volleys]) > 0.8


@pytest.mark.parametrize(("rival", "fooled"), [("cdms-plus", False), ("cdms-steady", True)])
def test_only_an_easier_rival_goes_on_expecting_a_dropped_habit(game, rival, fooled):
    turns = duel(game, rival, ["strike"] * 5 + ["shoot"] * 7).record.turns
    assert (turns[10].expected, turns[11].expected) == (
        "physical" if fooled else "ranged",
        "ranged",
    )


def test_what_one_level_saw_of_a_player_serves_another(game):
    loop = ["hex", "shoot", "strike", "guard"]
    memory = duel(game, "cdms-easy", loop * 30).match.agent.memory()
    stored = Memory(json.loads(json.dumps(memory.player)))
    assert duel(game, "cdms-plus", loop, memory=stored).record.trace[2]["forecast"]["strike"] > 0.6


@pytest.mark.parametrize("rival", RIVALS)
def test_every_rival_plays_in_the_players_seat(game, rival):
    lineup = DUEL.lineup(rival, game.scenario)
    (series,) = play_series(game.between(RIVALS["cdms-plus"], lineup), [1], rounds=1, trace=True)
    trace = series["rounds"][0]["trace"]
    assert any(turn["player_action"] != turn["agent_action"] for turn in trace)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::game.storage.errors.InputWarning")
def test_a_released_model_gains_the_equilibrium_only_when_it_is_needed(scenario, model, tmp_path):
    arrays = {k: v for k, v in model.to_arrays().items() if not k.startswith("equilibrium")}
    write_model(tmp_path, "duel", fingerprints(scenario)[-1], arrays, {})
    assert model_for(DUEL, scenario, Host(), tmp_path, RIVALS["cdms"].needs).equilibrium is None
    whole = model_for(DUEL, scenario, Host(), tmp_path, RIVALS["cdms-plus"].needs)
    assert whole.equilibrium.values == pytest.approx(model.equilibrium.values, abs=0.5)
    assert whole.rates == pytest.approx(model.rates, abs=3)
    assert find_model(DUEL, scenario, tmp_path).equilibrium is None  # The old file is left alone.
