"""Text, measured and rendered in real pixels."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

import pygame

from game.ui.drawing import fonts
from game.ui.drawing.palette import INK, Colour

_SHRINKAGE = 0.6875  # pygame scales its own font by this.
_LONGEST = 400
_LONGEST_NAME = 16
_JOINERS = re.compile("[\u200c\u200d\ufe00-\ufe0f]")  # They only vary their neighbours' shapes.


@lru_cache(maxsize=64)
def _font(size: int, file: str = fonts.OWN, script: str = "") -> pygame.font.Font:
    if not _font.cache_info().currsize:
        # A font that outlives pygame.quit() is freed memory. Each quit forgets what was registered.
        pygame.register_quit(_font.cache_clear)
    pygame.font.init()
    size = max(size, 4)
    font = pygame.font.Font(file or None, size if file else round(size / _SHRINKAGE))
    if script:
        with suppress(pygame.error):  # SDL_ttf was built without HarfBuzz.
            font.set_script(script)
    return font


def clean(text: str) -> str:
    """On one line and of a bounded length: names come from people's files."""
    return unicodedata.normalize("NFC", " ".join(_JOINERS.sub("", text[:_LONGEST]).split()))


def short_name(name: str) -> str:
    """One that leaves room for the rest of a sentence, with no comma to break it."""
    name = name.split(", ")[0]
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3].rstrip()}…"


def width(text: str, size: int) -> int:
    return sum(_font(size, r.file, r.script).size(r.text)[0] for r in fonts.runs(clean(text)))


measured = lru_cache(maxsize=1024)(width)  # For the texts that every frame lays out.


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
        if lines and measured(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _pieces(word: str, size: int, room: int) -> list[str]:
    """A word that no line can hold, such as a file's path, is broken."""
    if measured(word, size) <= room:
        return [word]
    pieces = [""]
    for character in word[:_LONGEST]:
        if pieces[-1] and width(pieces[-1] + character, size) > room:
            pieces.append("")
        pieces[-1] += character
    return pieces


@lru_cache(maxsize=1024)
def fitted(
    text: str, size: int, smallest: int, room: int, colour: Colour, outlined: bool
) -> pygame.Surface:
    """Made smaller, and then cut short, until it fits the room."""
    while size > smallest and width(text, size) > room:
        size -= 1
    return rendered(shortened(text, size, room), size, colour, outlined)


def rendered(text: str, size: int, colour: Colour, outlined: bool) -> pygame.Surface:
    face = _line(text, size, colour)
    if not outlined:
        return face
    rim, shadow = max(1, size // 10), _line(text, size, INK)
    image = pygame.Surface(face.get_rect().inflate(2 * rim, 2 * rim).size, pygame.SRCALPHA)
    for x in (0, rim, 2 * rim):
        for y in (0, rim, 2 * rim):
            image.blit(shadow, (x, y))
    image.blit(face, (rim, rim))
    return image


def _line(text: str, size: int, colour: Colour) -> pygame.Surface:
    """The runs of each font, side by side on one baseline."""
    own, runs = _font(size), fonts.runs(clean(text)) or [fonts.Run("")]
    if len(runs) == 1 and runs[0].file == fonts.OWN:
        return own.render(runs[0].text or " ", True, colour)
    margin = size // 2  # Other scripts reach higher and lower.
    line = pygame.Surface((width(text, size), own.get_height() + 2 * margin), pygame.SRCALPHA)
    left = 0
    for run in runs:
        font = _font(size, run.file, run.script)
        if across := font.size(run.text)[0]:  # SDL_ttf refuses to render what has no width.
            top = margin + own.get_ascent() - font.get_ascent()
            line.blit(font.render(run.text, True, colour), (left, top))
            left += across
    return line
