"""Text in pygame's own font, measured and rendered in real pixels."""

from functools import lru_cache

import pygame

from game.ui.palette import INK, Colour

_SHRINKAGE = 0.6875  # pygame scales its own font by this.
_LONGEST = 400
_LONGEST_NAME = 16


@lru_cache(maxsize=64)
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(None, round(max(size, 4) / _SHRINKAGE))


def clean(text: str) -> str:
    """Without the characters that make SDL_ttf raise: names come from people's files."""
    spaced = " ".join(text[:_LONGEST].split())
    return "".join(c if ord(c) <= 0xFFFF else "?" for c in spaced if c.isprintable())


def short_name(name: str) -> str:
    """One that leaves room for the rest of a sentence, with no comma to break it."""
    name = name.split(", ")[0]
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3].rstrip()}…"


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> int:
    return _font(size).size(clean(text))[0]


def shortened(text: str, size: int, room: int) -> str:
    if width(text, size) <= room:
        return text
    text = clean(text)
    while text and width(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def wrapped(text: str, size: int, room: int) -> list[str]:
    lines: list[str] = []
    for word in (piece for whole in text.split() for piece in _pieces(whole, size, room)):
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _pieces(word: str, size: int, room: int) -> list[str]:
    """A word that no line can hold, such as a file's path, is broken."""
    if width(word, size) <= room:
        return [word]
    pieces = [""]
    for character in word[:_LONGEST]:
        if pieces[-1] and width(pieces[-1] + character, size) > room:
            pieces.append("")
        pieces[-1] += character
    return pieces


@lru_cache(maxsize=1024)
def rendered(text: str, size: int, colour: Colour, outlined: bool) -> pygame.Surface:
    text = clean(text) if width(text, size) else " "
    face = _font(size).render(text, True, colour)
    if not outlined:
        return face
    rim, shadow = max(1, size // 10), _font(size).render(text, True, INK)
    image = pygame.Surface(face.get_rect().inflate(2 * rim, 2 * rim).size, pygame.SRCALPHA)
    for x in (0, rim, 2 * rim):
        for y in (0, rim, 2 * rim):
            image.blit(shadow, (x, y))
    image.blit(face, (rim, rim))
    return image
