"""Full screen, and a quiet start."""

import os
from unittest.mock import Mock, call

import pygame
import pytest

from game.ui import display
from game.ui.sound import Speaker


@pytest.mark.skipif(pygame.get_sdl_version() < (2, 32), reason="older dummy drivers keep the size")
def test_full_screen_fills_the_desktop_and_then_gives_back_the_earlier_size(user):
    user.resize((700, 500))
    user.press("F11")
    assert user.window.canvas.surface.get_size() == pygame.display.get_desktop_sizes()[0]
    user.press("F11")
    assert user.window.canvas.surface.get_size() == (700, 500)


def test_full_screen_sets_no_mode_and_a_maximised_window_returns_maximised(user, monkeypatch):
    monkeypatch.setattr(pygame.display, "set_mode", None)
    monkeypatch.setattr("pygame._sdl2.video", video := Mock())
    user.post(pygame.WINDOWMAXIMIZED)
    user.press("F11")
    user.post(pygame.WINDOWRESTORED)  # As openbox reports on going full screen.
    user.press("F11")
    asked = video.Window.from_display_module.return_value.mock_calls
    assert asked == [call.set_fullscreen(desktop=True), call.set_windowed(), call.maximize()]


@pytest.mark.parametrize(
    ("monitors", "size"),
    [
        ([(3840, 2160)], (2880, 1620)),
        ([(3840, 2160), (1920, 1080)], (1280, 720)),
        ([(800, 600)], (960, 540)),
    ],
)
def test_the_window_opens_at_a_size_for_the_smallest_monitor(monitors, size):
    assert display.opening_size(monitors) == size


def test_a_driver_that_complains_is_not_heard_but_later_errors_are(capfd, monkeypatch):
    def fail(*_, **__):
        os.write(2, b"ALSA lib: cannot find card\n")
        raise pygame.error("no device")

    monkeypatch.setattr(pygame.mixer, "init", fail)
    monkeypatch.setattr(pygame.display, "init", fail)
    Speaker()
    with pytest.raises(pygame.error, match="no device"):
        display.start_display()
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"
