"""The expedition's sheets load, with the frames and the sizes that a board needs."""

import pytest

from game.ui.drawing import sprites
from game.ui.drawing.sprites import ICON, TILE

LOOK = {"floor": 3, "wall": 2, "pillar": 1, "torch": 2, "banner": 1, "pit": 2, "pit-below": 2}
FOE = {"idle": 2, "attack": 1, "hurt": 1, "fall": 2}
DEFENDED = {"idle": 2, "hurt": 1, "fall": 1}
FRAMES = {
    **dict.fromkeys(("gate", "forge", "bastion", "grove", "nest", "quay", "throne"), LOOK),
    **dict.fromkeys(("brute", "archer", "ram", "slinger", "sentinel", "lancer", "imp"), FOE),
    **dict.fromkeys(("boar", "queen", "grub", "wasp", "angler", "crab", "tidecaller"), FOE),
    "shade": FOE,
    **dict.fromkeys(("beacon", "anvil", "banner", "sapling"), DEFENDED),
    **dict.fromkeys(("lantern", "bell", "crystal"), DEFENDED),
    "markers": {"fire": 3, "shield": 2, "arrive": 2, "chest": 1, "exit": 1, "snare": 1},
}


@pytest.mark.parametrize("name", FRAMES)
def test_a_sheet_has_its_frames_and_each_fits_a_tile(name):
    sheet = sprites.sheet(name)
    side = 20 if name == "queen" else TILE
    assert {animation: len(frames) for animation, frames in sheet.items()} == FRAMES[name]
    assert {frame.get_size() for frames in sheet.values() for frame in frames} == {(side, side)}


@pytest.mark.parametrize("sheet", ["icons", "tactics-icons", "relic-icons"])
def test_each_icon_is_found_by_its_name_and_none_hides_another(sheet):
    for name, (image,) in sprites.sheet(sheet).items():
        assert sprites.icon(name) is image
        assert image.get_size() == (ICON, ICON)
