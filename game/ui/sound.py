"""Short sounds, synthesised from the notes in assets/sounds.txt."""

from collections.abc import Callable, Iterable
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray

from game.storage.folders import shipped
from game.ui.display import quietly

_RATE = 22050
_LOUDEST = 0.3 * 32767  # Leaves room for several sounds at once.
_ATTACK = 0.004  # Seconds. A note that starts at full strength clicks.
_SEMITONES = (0, -2, -1, 1, 2)  # Each sound is made at these pitches.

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


def synthesise(semitones: float = 0) -> dict[str, bytes]:
    """Each sound as 16-bit mono samples, so much higher than it is written."""
    voices: dict[str, list[Floats]] = {}
    pitch = 2 ** (semitones / 12)
    for line in shipped("assets", "sounds.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            voice, wave, *numbers = line.split()
            start, end, milliseconds, strength = map(float, numbers)
            note = strength * _note(wave, start * pitch, end * pitch, milliseconds)
            voices.setdefault(voice, []).append(note)
    sounds: dict[str, list[Floats]] = {}
    for voice, notes in voices.items():
        sounds.setdefault(voice.partition("/")[0], []).append(np.concatenate(notes))
    return {name: _mixed(parts) for name, parts in sounds.items()}


def _note(wave: str, start: float, end: float, milliseconds: float) -> Floats:
    count = round(_RATE * milliseconds / 1000)
    cycles = np.cumsum(np.geomspace(start, end, count)) / _RATE
    envelope = np.minimum(np.arange(count) / (_ATTACK * _RATE), np.linspace(1, 0, count) ** 1.5)
    return np.asarray(_WAVES[wave](cycles) * envelope)


def _mixed(voices: list[Floats]) -> bytes:
    levels = np.zeros(max(map(len, voices)))
    for voice in voices:
        levels[: len(voice)] += voice
    return (levels * _LOUDEST).astype(np.int16).tobytes()


class Speaker:
    """No sound has the same pitch twice running. With no audio device, it is silent."""

    def __init__(self) -> None:
        self._random = Random(0)  # Its own, so that sound never moves a fight's dice.
        self._variants: dict[str, list[pygame.mixer.Sound]] = {}  # The last one played is last.
        try:
            with quietly():
                pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
            for semitones in _SEMITONES:
                for name, samples in synthesise(semitones).items():
                    self._variants.setdefault(name, []).append(pygame.mixer.Sound(buffer=samples))
        except (pygame.error, NotImplementedError):  # The second if pygame has no mixer at all.
            self._variants = {}

    def play(self, names: Iterable[str], volume: int) -> None:
        for name in names if self._variants and volume else ():
            variants = self._variants[name]
            variants.append(sound := variants.pop(self._random.randrange(len(variants) - 1)))
            sound.set_volume((volume / 100) ** 2)  # The ear is not linear.
            sound.play()
