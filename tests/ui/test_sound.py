import random
from itertools import pairwise

import numpy as np
import pygame
import pytest

from game.ui.sound import Speaker, synthesise


@pytest.mark.parametrize("name", ["hit", "step", "fanfare"])
def test_a_repeated_sound_varies_and_leaves_the_dice_alone(name, monkeypatch):
    heard, dice = [], random.getstate()

    class Recorded(pygame.mixer.Sound):
        def play(self):
            heard.append(self.get_raw())

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")  # Importing Gymnasium changes it.
    monkeypatch.setattr(pygame.mixer, "Sound", Recorded)
    speaker = Speaker()
    for _ in range(30):
        speaker.play({name}, 50)
    assert len(set(heard)) >= 4
    assert all(first != second for first, second in pairwise(heard))
    assert random.getstate() == dice


def test_twelve_semitones_double_a_sounds_pitch():
    notes = (np.frombuffer(synthesise("heal", each), np.int16)[-3000:] for each in (0, 12))
    low, high = (np.abs(np.fft.rfft(note)).argmax() for note in notes)
    assert high == pytest.approx(2 * low, abs=1)
