"""The rival on a board: a CDMS whose features are how the player moves, and with which class.

Each stock profile is one such habit, and each decision system is a guess at one. While a profile
matches, the rival plays its best system. With no match it makes no guess.
"""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from ai.cdms.matching import EVEN, MatchingCDMS, StockProfiles
from ai.cdms.monitor import Monitor
from ai.cdms.profile import Profile
from game.board.rules.structs import Movement
from game.board.scenario import BoardScenario
from game.core.agent import required
from game.core.rules.engine import NONE

MOVEMENTS = tuple(movement.name.lower() for movement in Movement)
_SAME_MOVEMENT = 0.25  # A stock profile's feature for its movement with another class.
_KNOWN_MOVES = 2.0  # What it learned in duels counts for this many moves here.
_MOST_PROFILES = 4


class Habit(NamedTuple):
    """One of the CDMS's features, and also a guess: a `Movement` and a class."""

    movement: int
    style: int


NO_GUESS = Habit(NONE, NONE)


@dataclass(frozen=True)
class Profiling:
    """What it makes of the player before a turn."""

    matches: dict[str, float]  # The cosine similarity to each profile.
    threshold: float
    movement: str | None  # Its guess, if it makes one.
    style: str | None
    # Its counts of the duel's classes that it takes to mean that movement.
    from_duels: dict[str, float] = field(default_factory=dict)
    habit: str | None = None  # With no guess: the last movement, if a veil makes that matter.


class BoardRival:
    def __init__(self, scenario: BoardScenario) -> None:
        settings, styles = required(scenario.rival), scenario.styles
        self._settings, self._styles = settings, styles
        self._shows_habit = any(foe.veiled for foe in scenario.foes.values())
        self._habits = list(map(Habit._make, product(range(len(MOVEMENTS)), range(len(styles)))))
        self._systems = [f"{MOVEMENTS[m]} {styles[s]}" for m, s in self._habits]
        self._stock_profiles = StockProfiles(
            list(map(self._stock, self._habits)), settings.threshold
        )
        self.begin()

    def begin(self) -> None:
        settings = self._settings
        monitor = Monitor(len(self._habits), alert_below=-2.0 * settings.rebound)
        self._cdms = MatchingCDMS(monitor, self._stock_profiles, settings.drift, _MOST_PROFILES)
        known, self._style, self._last = np.zeros(len(self._habits)), 0, NONE
        for name, count in settings.knows.items():
            habit = settings.from_duels[name]
            known[self._systems.index(f"{habit.movement} {habit.style}")] += count
        if known.any():
            self._cdms.assume(_KNOWN_MOVES * known / known.sum())

    @property
    def guess(self) -> Habit:
        system = self._cdms.system
        return self._habits[self._systems.index(system)] if system else NO_GUESS

    @property
    def habit(self) -> int:
        """The player's last movement, which they can repeat to draw a guess; or NONE.

        It is shown only while there is no guess, and only if a foe is veiled.
        """
        return self._last if self._shows_habit and self.guess == NO_GUESS else NONE

    @property
    def profiling(self) -> Profiling:
        guess, settings, movement, style = self.guess, self._settings, None, None
        if guess != NO_GUESS:
            movement, style = MOVEMENTS[guess.movement], self._styles[guess.style]
        meanings, knows = settings.from_duels, settings.knows.items()
        counts = {name: n for name, n in knows if n and meanings[name].movement == movement}
        habit = None if self.habit == NONE else MOVEMENTS[self.habit]
        return Profiling(self._cdms.matches, settings.threshold, movement, style, counts, habit)

    def observe(self, movement: int, style: int) -> None:
        """An action of no class is counted with the class that was used last."""
        self._style, self._last = self._style if style == NONE else style, movement
        guessed, gain = self.guess.movement, 0
        if guessed != NONE:
            gain = self._settings.hex if guessed == movement else -self._settings.rebound
        feature = self._habits.index(Habit(movement, self._style))
        self._cdms.observe(self._cdms.system or self._systems[feature], feature, gain)

    def _stock(self, habit: Habit) -> Profile:
        features = [
            1.0 if h == habit else _SAME_MOVEMENT * (h.movement == habit.movement)
            for h in self._habits
        ]
        gains = (self._gain(guess, habit) for guess in self._habits)
        weights = {system: EVEN + gain for system, gain in zip(self._systems, gains, strict=True)}
        return Profile(self._systems[self._habits.index(habit)], np.array(features), weights)

    def _gain(self, guess: Habit, habit: Habit) -> float:
        """What a guess earns a turn against a habit. A parry is counted as one more point."""
        if guess.movement != habit.movement:
            return -self._settings.rebound
        return self._settings.hex + (guess == habit)
