"""Names in scripts that the game's font lacks."""

from pathlib import Path

import matplotlib
import pygame
import pytest

from game.ui.drawing import fonts, lettering
from game.ui.drawing.fonts import Run
from game.ui.drawing.homoglyphs import numbers_for

DEJAVU = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))  # It has no CJK.
NAMES = ["姫子", "山田", "민준", "Nguyễn", "Nguyện", "😀", "😎", "שרה", "Ann", "A\u200bnn", "A\0nn"]


@pytest.fixture
def install(monkeypatch):
    """Makes these files the system's only fonts."""

    def install(*files):
        monkeypatch.setattr(fonts, "_system_files", lambda: list(files))
        monkeypatch.setattr(fonts, "_files", {c: f for c, f in fonts._files.items() if c.isascii()})

    return install


@pytest.mark.parametrize("files", [(), (DEJAVU,)])
def test_no_two_names_are_drawn_alike(install, files):
    install(*files)
    pictures = [lettering.rendered(name, 16, (255, 255, 255), False) for name in NAMES]
    assert len({pygame.image.tobytes(each, "RGBA") for each in pictures}) == len(NAMES)


def test_a_system_font_lends_the_letters_that_it_has_and_the_rest_are_spelled(install, tmp_path):
    (tmp_path / "damaged.ttf").write_bytes(b"no font")
    install(str(tmp_path / "damaged.ttf"), str(tmp_path / "gone.ttf"), DEJAVU)
    assert fonts.runs("Nguyễn Աж 姫") == [
        Run("Nguyễn "),
        Run("Ա", DEJAVU),
        Run("ж", fonts.PYGAMES),
        Run(" ‹59EB›"),
    ]


def test_arabic_is_set_from_the_right_in_one_font(install):
    install(DEJAVU)
    assert fonts.runs("Hi محمد!") == [Run("Hi "), Run("محمد"[::-1], DEJAVU, "Arab"), Run("!")]


@pytest.mark.parametrize(
    "pair",
    [("Ann", "\u0410nn"), ("A B", "A  B"), ("Ian", "lan"), ("W" * 59 + "a", "W" * 59 + "b")],
)
def test_names_that_look_alike_are_numbered(pair):
    assert numbers_for(["Bob", *pair, "Rob"], 16, 260) == {pair[0]: 1, pair[1]: 2}
