"""What every mode must support. A mode that is added to the list is tried here at once."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import ai
from game.core.compare.comparison import paired_fights
from game.core.compare.measures import SCORE, WINS
from game.core.env import Seat
from game.core.host import Host
from game.core.memory.dossier import forget, read_dossier
from game.core.players.lineup import named_bots
from game.core.session import Session
from game.core.setup import DIFFICULTIES, Setup
from game.envs import ENVIRONMENTS
from game.lab.evaluators import EVALUATORS
from game.modes import MODES, game_for, mode_of, modes_typed_as
from game.storage.folders import shipped
from game.storage.players import load_player
from game.ui.export.pictures import save_picture
from game.ui.launch import prepare
from game.ui.looks import LOOKS
from game.ui.scenes.scene import Stack
from game.workshop.state import WorkshopState, workshop_game

OWN_AGENT = "class First:\n    def act(self, view):\n        return view.legal[0]\n"


@pytest.fixture(params=MODES)
def mode(request):
    return MODES[request.param]


def scenario_path(mode):
    return shipped("data", mode.usual_scenario or f"{mode.name}.yaml")


def setup_of(mode, **changes):
    return Setup(mode.typed_as, scenario=scenario_path(mode), **changes)


def its_files_are_checked(mode, cli, _):
    for kind, path in ("scenario", scenario_path(mode)), ("bot", named_bots(mode.name)["melee"]):
        assert cli("check", path, "--json").json()["kind"] == kind and mode_of(path) is mode


def each_agent_is_recorded_and_replayed(mode, cli, folder):
    for agent in mode.agents:
        flags = "--agent", agent.name, "--json", "--trace", "--record", folder / "r"
        watched = cli("watch", mode.typed_as, "--scenario", scenario_path(mode), *flags).json()
        assert cli("replay", folder / "r", "--json", "--trace").json() == watched
    assert "turns" in cli("replay", folder / "r", "--headless").out


def its_agent_remembers_a_player_and_forgets(mode, cli, _):
    cli("watch", mode.typed_as, "--scenario", scenario_path(mode), "--player", "Ann", "--json")
    dossier = read_dossier(
        load_player("Ann", pytest.fail), modes_typed_as(mode.typed_as), pytest.fail
    )
    assert dossier.history.played == 1 and dossier.sentences and dossier.forecasts
    forget("Ann", mode, pytest.fail)
    assert read_dossier(load_player("Ann", pytest.fail), [mode], pytest.fail).is_empty


def a_class_of_the_users_own_takes_either_seat(mode, cli, folder):
    (path := folder / "mine.py").write_text(OWN_AGENT)
    flags = "--scenario", scenario_path(mode), "--agent", f"{path}:First", "--bot", f"{path}:First"
    assert cli("watch", mode.typed_as, *flags, "--json").json()["agent"] == "mine.py:First"


def it_is_drawn_with_each_overlay(mode, _, folder):
    stack, pictures = Stack(), set()
    stack.push(scene := prepare(stack, setup_of(mode, bot="melee"), Host())())
    scene.skip_to(3)
    for stack.settings.overlay in "simple", "full", "off":
        save_picture(stack, (480, 270), folder / "shot.png")
        pictures.add((folder / "shot.png").read_bytes())
    assert len(pictures) == 3 and set(LOOKS[mode.name].difficulties) == set(DIFFICULTIES)


def the_workshop_compares_it_in_another_process(mode, *_):
    state = WorkshopState(workshop_game(setup_of(mode)))
    sent = pickle.loads(pickle.dumps(state.pair))
    here, there = (
        [
            each
            for each in paired_fights(games, range(1), [WINS, SCORE], 1, state.models.session)
            if each is not None
        ]
        for games in (state.pair, sent)
    )
    assert np.array_equal(here, there) and here[0].shape == (2, 2, 1, 1)


def it_can_be_looked_into(mode, cli, _):
    found = cli("inspect", mode.typed_as, "--scenario", scenario_path(mode), "--json").json()
    assert found["agent"] == mode.agents[0].name and found["action"]


def it_is_evaluated(mode, cli, folder):
    flags = "--scenario", scenario_path(mode), "--series", 2, "--bot", "melee", "--out", folder
    cells = cli("evaluate", mode.typed_as, *flags, "--json").json()["cells"]
    assert EVALUATORS[mode.name].blind in {cell["agent"] for cell in cells}


def it_is_an_environment(mode, *_):
    if mode.name == "board":
        pytest.skip("a board has no Gymnasium environment")
    assert {seat for name, seat in ENVIRONMENTS.values() if name == mode.name} == set(Seat)


def it_has_samples_to_fuzz(mode, *_):
    samples = Path(__file__).parent / "samples"
    assert mode.bot_file(samples / f"bot-1-{mode.name}.yaml", mode.scenario()).name
    assert mode.scenario(samples / f"scenario-1-{mode.name}.yaml").styles


DUTIES = (
    its_files_are_checked,
    each_agent_is_recorded_and_replayed,
    its_agent_remembers_a_player_and_forgets,
    a_class_of_the_users_own_takes_either_seat,
    it_is_drawn_with_each_overlay,
    the_workshop_compares_it_in_another_process,
    it_can_be_looked_into,
    it_is_evaluated,
    it_is_an_environment,
    it_has_samples_to_fuzz,
)


@pytest.mark.parametrize("duty", DUTIES, ids=lambda duty: duty.__name__)
def test_a_mode_supports_all_that_the_others_do(mode, duty, cli, tmp_path):
    duty(mode, cli, tmp_path)


@pytest.mark.parametrize(
    ("name", "agent"),
    [
        (m.name, a.name)
        for m in MODES.values()
        for a in m.agents
        if m.agent_role == "ally" and a.name.startswith(("implant", "oracle"))
    ],
)
def test_every_implant_ally_plays_what_the_librarys_agent_chooses(name, agent, monkeypatch):
    decisions, choose = [], ai.ImplantAgent.choose

    def spy(*arguments):
        decisions.append(choose(*arguments))
        return decisions[-1]

    monkeypatch.setattr(ai.ImplantAgent, "choose", spy)
    session = Session(
        game_for(setup_of(MODES[name], agent=agent, bot="melee")).loaded(Host()), trace=True
    )
    (trace,) = session.play_round().traces
    assert [len(turn["mdp_actions"]) for turn in trace[:5]] == [
        d.mdp_actions.sum() for d in decisions[:5]
    ]
    assert len(decisions) >= len(trace) >= 5
