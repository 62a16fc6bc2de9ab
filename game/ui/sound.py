"""Short sounds, synthesised from the notes in assets/sounds.txt."""

from collections.abc import Callable, Iterable
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ai.chance import uniforms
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
    "noise": lambda cycles: 2 * uniforms(np.zeros(1, np.int64), cycles.astype(np.int64)) - 1,
}


class Note(NamedTuple):
    wave: str
    start: float  # Its pitch in hertz, which slides to the next.
    end: float
    milliseconds: float
    strength: float


@cache
def scores() -> dict[str, dict[str, list[Note]]]:
    """By name, each sound's voices."""
    sounds: dict[str, dict[str, list[Note]]] = {}
    for line in shipped("assets", "sounds.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            voice, wave, *numbers = line.split()
            voices = sounds.setdefault(voice.partition("/")[0], {})
            voices.setdefault(voice, []).append(Note(wave, *map(float, numbers)))
    return sounds


def synthesise(name: str, semitones: float = 0) -> bytes:
    """As 16-bit mono samples, so much higher than it is written."""
    pitch, voices = 2 ** (semitones / 12), scores()[name].values()
    return _mixed([np.concatenate([_samples(note, pitch) for note in notes]) for notes in voices])


def _samples(note: Note, pitch: float) -> Floats:
    count = round(_RATE * note.milliseconds / 1000)
    cycles = np.cumsum(np.geomspace(note.start * pitch, note.end * pitch, count)) / _RATE
    envelope = np.minimum(np.arange(count) / (_ATTACK * _RATE), np.linspace(1, 0, count) ** 1.5)
    return np.asarray(note.strength * _WAVES[note.wave](cycles) * envelope)


def _mixed(voices: list[Floats]) -> bytes:
    levels = np.zeros(max(map(len, voices)))
    for voice in voices:
        levels[: len(voice)] += voice
    return (levels * _LOUDEST).astype(np.int16).tobytes()


class Speaker:
    """No sound has the same pitch twice running. With no audio device, it is silent."""

    def __init__(self) -> None:
        self._random = Random(0)  # Its own, so that sound never moves a fight's dice.
        self._last_pitch: dict[str, int] = {}
        # Each is made when it is first heard, so that the game starts sooner.
        self._sound = cache(lambda name, pitch: pygame.mixer.Sound(buffer=synthesise(name, pitch)))
        self._is_silent = False
        try:
            with quietly():
                pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # The second if pygame has no mixer at all.
            self._is_silent = True

    def play(self, names: Iterable[str], volume: int) -> None:
        for name in names if volume and not self._is_silent else ():
            others = [each for each in _SEMITONES if each != self._last_pitch.get(name)]
            self._last_pitch[name] = pitch = self._random.choice(others)
            sound = self._sound(name, pitch)
            sound.set_volume((volume / 100) ** 2)  # The ear is not linear.
            sound.play()
