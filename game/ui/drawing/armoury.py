"""The hero with a weapon in hand, put together from a body and the weapon's own art."""

import re
from functools import cache
from typing import NamedTuple

import pygame

from game.ui.drawing import palette, sprites
from game.ui.drawing.sprites import TILE, Sheet

_BY_CLASS = {"melee": "greatsword", "ranged": "longbow", "healer": "pilgrim-staff"}
_PAIRED = ("twin-axes",)  # One for each hand.
_UPRIGHT = ("longbow", "silver-mirror")  # These are held out in an attack, and not levelled.
_HAND = (4, 11)  # Where a weapon's art is held, once it has its outline.
_MARGIN, _LEVELLED_MARGIN = 3, 8  # Room on each side of the body, in the art's pixels.


class _Grip(NamedTuple):
    hand: tuple[int, int]  # In the body's pixels.
    is_levelled: bool = False
    is_behind: bool = False


_OFF_HAND = _Grip((2, 11), is_behind=True)
# For each frame of the body. The fallen hero has let go.
_GRIPS: dict[str, tuple[_Grip | None, ...]] = {
    "idle": (_Grip((13, 11)), _Grip((13, 12))),
    "attack": (_Grip((12, 11)), _Grip((12, 10), is_levelled=True)),
    "hurt": (_Grip((13, 11)),),
    "fall": (_Grip((13, 12)), None),
    "guard": (_OFF_HAND,),
    "cast": (_Grip((13, 11)),),
}


def armed_hero(weapon: str | None, style: str | None) -> Sheet:
    """A weapon with no art looks like the usual one of its class, or else like a plain sword."""
    drawn = re.sub("[_ ]", "-", (weapon or "").lower())
    art = drawn if drawn in sprites.sheet("weapons") else _BY_CLASS.get(style or "")
    return _holding(art) if art else sprites.sheet("hero")


@cache
def _holding(weapon: str) -> Sheet:
    return {
        name: [_frame(body, weapon, grip) for body, grip in zip(bodies, _GRIPS[name], strict=True)]
        for name, bodies in sprites.sheet("unarmed").items()
    }


def _frame(body: pygame.Surface, weapon: str, grip: _Grip | None) -> pygame.Surface:
    """The body stays in the middle, so that it stands where the plain hero would."""
    if grip is None:
        return body
    if grip.is_levelled and weapon in _UPRIGHT:
        grip = _Grip((14, 11))
    margin = _LEVELLED_MARGIN if grip.is_levelled else _MARGIN
    frame = pygame.Surface((TILE + 2 * margin, TILE), pygame.SRCALPHA)
    if grip.is_behind or weapon in _PAIRED:
        _put(frame, weapon, _OFF_HAND, margin)
    frame.blit(body, (margin, 0))
    if not grip.is_behind:
        _put(frame, weapon, grip, margin)
    return frame


def _put(frame: pygame.Surface, weapon: str, grip: _Grip, margin: int) -> None:
    image, (x, y) = sprites.rimmed(sprites.looping("weapons", weapon, 0), palette.INK), _HAND
    if grip.is_levelled:
        image, x, y = pygame.transform.rotate(image, -90), image.get_height() - 1 - y, x
    elif grip.is_behind:
        image = pygame.transform.flip(image, True, False)
    frame.blit(image, (margin + grip.hand[0] - x, grip.hand[1] - y))
