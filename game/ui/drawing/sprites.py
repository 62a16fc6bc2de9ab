"""Pixel art, read from the character grids in assets/sprites."""

import re
import unicodedata
import zlib
from functools import cache, lru_cache

import pygame

from game.storage.folders import shipped
from game.ui.drawing.palette import BY_LETTER, NAMED, Colour

TILE = 16
ICON = 12
BEAT = 0.2  # Seconds between the frames of the quickest idle animation.

Sheet = dict[str, list[pygame.Surface]]

_BADGES = ("orange", "gold", "green", "lime", "teal", "blue", "lilac", "skin", "ice")


@cache
def sheet(name: str) -> Sheet:
    """A file's animations, each a list of frames."""
    text = shipped("assets", "sprites", f"{name}.txt").read_text(encoding="utf-8")
    return {
        animation: [_paint(grid.split()) for grid in body.strip().split("\n\n")]
        for animation, body in re.findall(r"\[([\w-]+)\]\n([^\[]*)", text)
    }


def _paint(rows: list[str]) -> pygame.Surface:
    image = pygame.Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                image.set_at((x, y), BY_LETTER[letter])
    return image


def _frames(art: str | Sheet, animation: str) -> list[pygame.Surface]:
    return (sheet(art) if isinstance(art, str) else art)[animation]


def looping(art: str | Sheet, animation: str, beats: float) -> pygame.Surface:
    """The `art` is a sheet, or the name of one."""
    frames = _frames(art, animation)
    return frames[int(beats) % len(frames)]


def once(art: str | Sheet, animation: str, progress: float) -> pygame.Surface:
    """The frame at `progress` from 0 to 1. The last one is held after that."""
    frames = _frames(art, animation)
    return frames[min(int(progress * len(frames)), len(frames) - 1)]


def icon(name: str) -> pygame.Surface:
    icons = sheet("icons") | sheet("tactics-icons") | sheet("relic-icons")
    drawn = re.sub("[_ ]", "-", name)
    return icons[drawn][0] if drawn in icons else _monogram(name)


def _monogram(name: str) -> pygame.Surface:
    """For a name with no art: its initials, on a badge whose colour follows from the name."""
    code = zlib.crc32(name.encode(errors="replace"))
    badge = dyed(sheet("icons")["unknown"][0], NAMED[_BADGES[code % len(_BADGES)]])
    words = re.findall(r"[a-z]+|[0-9]", unicodedata.normalize("NFKD", name.lower()))
    words = words or [f"{code % 100:02}"]  # The name is in an alphabet that the art lacks.
    initials = words[0][0] + words[-1][0] if words[1:] else words[0][:2]
    for place, letter in enumerate(initials):
        badge.blit(sheet("letters")[letter][0], (6 - 2 * len(initials) + 4 * place, 3))
    return badge


def dyed(image: pygame.Surface, colour: Colour) -> pygame.Surface:
    copy = image.copy()
    copy.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return copy


@lru_cache(maxsize=32)
def faded(image: pygame.Surface, opacity: int) -> pygame.Surface:
    copy = image.copy()
    copy.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


@lru_cache(maxsize=64)
def rimmed(image: pygame.Surface, colour: Colour) -> pygame.Surface:
    """With an outline, which makes it a pixel larger on every side."""
    shape = pygame.mask.from_surface(image).to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))
    whole = pygame.Surface(image.get_rect().inflate(2, 2).size, pygame.SRCALPHA)
    for place in (0, 1), (2, 1), (1, 0), (1, 2):
        whole.blit(shape, place)
    whole.blit(image, (1, 1))
    return whole


@lru_cache(maxsize=128)
def enlarged(image: pygame.Surface, zoom: float, mirrored: bool = False) -> pygame.Surface:
    size = round(image.get_width() * zoom), round(image.get_height() * zoom)
    return pygame.transform.scale(pygame.transform.flip(image, mirrored, False), size)
