import os
import subprocess
import sys

import pygame
import pytest

from game.core.game import Game
from game.core.models.finding import find_model
from game.core.session import Session
from game.core.setup import Setup
from game.modes import MODES, TYPED_NAMES
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.ui.app import has_display
from game.ui.export.pictures import screenshot
from tests.games import begun, game_of


def python(code, **environment):
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "PYGAME_HIDE_SUPPORT_PROMPT")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    command, root = [sys.executable, "-c", code], shipped()
    return subprocess.check_output(command, env=kept | environment, cwd=root, text=True)


def test_the_menu_needs_no_numba_and_prints_nothing():
    assert python("import sys, game.ui.app; print('numba' in sys.modules)") == "False\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_silent_fallback_is_no_display(tmp_path):
    code = "from game.ui.app import has_display; print(has_display())"
    assert python(code, XDG_RUNTIME_DIR=str(tmp_path)) == "False\n"


def test_a_driver_that_the_user_set_is_a_display():
    assert has_display()


def test_the_window_shows_the_same_fights_as_a_session_with_no_window():
    spec, mode = "melee:ranged@5,healer", MODES["boss"]
    scenario = mode.scenario()
    game = game_of(mode, scenario, find_model(mode, scenario))
    session = Session(game.between(mode.agents[0], mode.lineup(spec, scenario)), [7], trace=True)
    play = begun(Game.of(mode, Setup("boss", bot=spec, seed=7)), print)
    for _ in range(2):
        expected = session.play_round()
        while not play.record.over:
            play.step()
        actions = [line["player_action"] for line in expected.traces[0]]
        assert [turn.player_action for turn in play.record.turns] == actions
        assert (play.record.won, play.record.score) == (expected.won[0], expected.scores[0])
        play.next_round()


@pytest.mark.parametrize(
    ("mode", "agent"),
    [(m, a) for m in TYPED_NAMES for a in MODES[m].agents_in(MODES[m].scenario())],
)
def test_every_agent_can_be_pictured(mode, agent, tmp_path):
    screenshot(Setup(mode, agent, "ranged"), 6, (960, 540), tmp_path / "shot.png")
    assert pygame.image.load(tmp_path / "shot.png").get_size() == (960, 540)


def test_a_turn_past_the_end_pictures_the_last(tmp_path):
    for turn in (500, 600):
        screenshot(Setup("boss", bot="melee"), turn, (960, 540), tmp_path / f"{turn}.png")
    assert (tmp_path / "500.png").read_bytes() == (tmp_path / "600.png").read_bytes()


def test_an_unwritable_screenshot_is_bad_input(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        screenshot(Setup("boss", bot="melee"), 0, (960, 540), tmp_path / "file" / "shot.png")


def test_a_screenshot_leaves_no_save_and_no_replay(tmp_path, home):
    screenshot(Setup("duel", bot="melee", player="A"), 999, (960, 540), tmp_path / "shot.png")
    assert not list(home.rglob("*.json"))


def test_with_no_audio_device_the_game_is_silent():
    code = "from game.ui.sound import Speaker; Speaker().play({'hit'}, 50); print('played')"
    assert python(code, SDL_AUDIODRIVER="none-such") == "played\n"
