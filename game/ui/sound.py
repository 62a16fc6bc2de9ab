"""Short sounds, synthesised from the notes in assets/sounds.txt."""

from collections.abc import Callable, Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

from game.storage.folders import shipped
from game.ui.display import quietly

_RATE = 22050
_LOUDEST = 0.3 * 32767  # Leaves room for several sounds at once.
_ATTACK = 0.004  # Seconds. A note that starts at full strength clicks.

Floats = NDArray[np.float64]

# Each maps the cycles gone by to a level from -1 to 1.
_WAVES: dict[str, Callable[[Floats], Floats]] = {
    "sine": lambda cycles: np.sin(2 * np.pi * cycles),
    "square": lambda cycles: np.where(cycles % 1 < 0.5, 0.5, -0.5),
    "triangle": lambda cycles: 4 * np.abs(cycles % 1 - 0.5) - 1,
    "noise": lambda cycles: np.random.default_rng(0).uniform(-1, 1, 4096)[
        cycles.astype(int) % 4096
    ],
}


def synthesise() -> dict[str, bytes]:
    """Each sound as 16-bit mono samples."""
    sounds: dict[str, bytes] = {}
    for line in shipped("assets", "sounds.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, wave, *numbers = line.split()
            sounds[name] = sounds.get(name, b"") + _note(wave, *map(float, numbers))
    return sounds


def _note(wave: str, start: float, end: float, milliseconds: float, strength: float) -> bytes:
    count = round(_RATE * milliseconds / 1000)
    cycles = np.cumsum(np.geomspace(start, end, count)) / _RATE
    envelope = np.minimum(np.arange(count) / (_ATTACK * _RATE), np.linspace(1, 0, count) ** 1.5)
    return (_WAVES[wave](cycles) * envelope * strength * _LOUDEST).astype(np.int16).tobytes()


class Speaker:
    """With no audio device, it is silent."""

    def __init__(self) -> None:
        try:
            with quietly():
                pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
            self._sounds = {n: pygame.mixer.Sound(buffer=b) for n, b in synthesise().items()}
        except (pygame.error, NotImplementedError):  # The second if pygame has no mixer at all.
            self._sounds = {}

    def play(self, names: Iterable[str], volume: int) -> None:
        for name in names if self._sounds and volume else ():
            self._sounds[name].set_volume((volume / 100) ** 2)  # The ear is not linear.
            self._sounds[name].play()
