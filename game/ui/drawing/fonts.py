"""Splits text into runs that one font can draw: the game's, pygame's or one of the system's."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import NamedTuple

import fontpkg
import pygame

OWN = str(fontpkg.path("Chakra Petch", weight=600))  # Its cut corners suit pixel art.
PYGAMES = ""  # In place of a file's name: the font that comes with pygame.

# The start of a family's name, for those that look most like those two. The rest follow.
_FAVOURITES = ("liberationsans", "arial", "helvetica", "segoeui", "notosans", "dejavusans")
_PLACEHOLDERS = re.compile("lastresort|blank|notdef")  # These claim every character.
_IN_NO_FONT = "\ufdd0"  # Unicode keeps it free of any character.
_RIGHT_TO_LEFT = re.compile("R[R ]*R")
# Scripts whose letters join or change places: the ISO 15924 code, by the first word of their names.
_SHAPED = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "THAI": "Thai"},
    **{"DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr"},
    **{"ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda", "LAO": "Laoo"},
    **{"MALAYALAM": "Mlym", "SINHALA": "Sinh", "TIBETAN": "Tibt", "MYANMAR": "Mymr"},
    **{"KHMER": "Khmr"},
}

# The font for each letter met so far, with its accents. None if no font has it.
_files: dict[str, str | None] = dict.fromkeys(map(chr, range(0x20, 0x7F)), OWN)


class Run(NamedTuple):
    text: str
    file: str = OWN
    script: str = ""


def runs(text: str) -> list[Run]:
    """From left to right. A letter that no font has is spelled as its code point, as in ‹59EB›."""
    if text.isascii() and text.isprintable():
        return [Run(text)]
    look_for(text)
    singles = map(_run_of, _in_visual_order(_letters(text)))
    return [
        Run("".join(run.text for run in group), *font)
        for font, group in groupby(singles, lambda run: (run.file, run.script))
    ]


def can_draw(text: str) -> bool:
    look_for(text)
    return all(_files[letter] is not None for letter in _letters(text))


def look_for(text: str) -> None:
    """Find fonts for all of the text in one pass, since a pass may open every font there is."""
    wanted = {letter for letter in _letters(text) if letter not in _files}
    _files.update(dict.fromkeys(wanted))
    wanted = {letter for letter in wanted if letter.isprintable()}
    files = _candidates()
    while wanted and (file := next(files, None)) is not None:
        # pygame's font has stray letters of the shaped scripts, which would not join the rest.
        found = {each for each in _drawn_by(file, wanted) if file or not _script(each)}
        _files.update(dict.fromkeys(found, file))
        wanted -= found


def _letters(text: str) -> list[str]:
    """Each with the accents that follow it."""
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _in_visual_order(letters: list[str]) -> list[str]:
    """SDL_ttf lays everything out from the left, so Arabic and Hebrew are handed over reversed."""
    kinds = {"R": "R", "AL": "R", "WS": " "}
    directions = "".join(kinds.get(unicodedata.bidirectional(each[0]), "L") for each in letters)
    for span in _RIGHT_TO_LEFT.finditer(directions):
        letters[span.start() : span.end()] = reversed(letters[span.start() : span.end()])
    return letters


def _run_of(letter: str) -> Run:
    if (file := _files[letter]) is None:
        return Run("".join(c if " " <= c <= "~" else f"‹{ord(c):04X}›" for c in letter))
    return Run(letter, file, _script(letter))


def _script(letter: str) -> str:
    return _SHAPED.get(unicodedata.name(letter[0], "").split(" ")[0], "")


def _drawn_by(file: str, letters: set[str]) -> set[str]:
    """`pygame.font` does not say which glyphs a font lacks, but it draws them all alike.

    `pygame.freetype` does say, but a browser's pygame cannot open fonts with it.
    """
    pygame.font.init()
    with suppress(OSError, RuntimeError, ValueError):  # The file is damaged, or is no font.
        font, large = (pygame.font.Font(file or None, size) for size in (16, 160))
        # Rendering raises an error for a damaged file, on which `get_height` would crash.
        low, high = (each.render("n", True, "white").get_height() for each in (font, large))
        if high > 5 * low:  # Bitmap and emoji fonts do not scale.
            lacking = b"", _ink(font, _IN_NO_FONT)
            return {each for each in letters if all(_ink(font, c) not in lacking for c in each)}
    return set()


def _ink(font: pygame.font.Font, character: str) -> bytes:
    image = font.render(f"  {character}  ", True, "white")  # An accent has no width of its own.
    return pygame.image.tobytes(image.subsurface(image.get_bounding_rect()), "RGBA")


def _candidates() -> Iterator[str]:
    yield from (OWN, PYGAMES)
    yield from _system_files()


@cache
def _system_files() -> list[str]:
    def rank(family: str) -> tuple[bool, int, str]:
        places = (n for n, start in enumerate(_FAVOURITES) if family.startswith(start))
        return "mono" in family or "serif" in family, next(places, len(_FAVOURITES)), family

    with warnings.catch_warnings(action="ignore"):  # pygame warns if it cannot list the fonts.
        families = [each for each in pygame.font.get_fonts() if not _PLACEHOLDERS.search(each)]
    files = (pygame.font.match_font(family, bold=True) for family in sorted(families, key=rank))
    return list(dict.fromkeys(file for file in files if file))
