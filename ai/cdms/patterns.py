"""A CDMS whose features are the player's last few moves, in order, so a profile is a pattern.

There is one decision system for each kind of move, which answers it. A stock profile is one move
made three times running, and expects it again. On an alert the Profile Manager files the two moves
that led up to the last one, so a trick works once.

It departs from the paper in matching on every turn, and in its update: a filed profile's weights
are set by the move that followed it, since one short game has too few turns to average over.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..arrays import Floats
from .manager import ProfileManager
from .matching import EVEN
from .monitor import Alert, Monitor, SystemTotals
from .profile import Profile, best_system, cosine

Moves = tuple[int, ...]  # The oldest first.

STOCK_LENGTH, FILED_LENGTH = 3, 2
_DECAY = 0.75  # Per move, of a feature.
# When a filed profile is in use and no alert comes, this is added to the weight of the right
# answer. An alert gives a lead of 1, so four misses correct a profile even if they cost nothing.
_PER_USE = 0.3
# An alert updates only the very same pattern, whatever the threshold for acting on one.
_SAME_PATTERN = 0.999


def features_of(moves: Moves, length: int, kinds: int, prior: Sequence[float] = ()) -> Floats:
    """[age, kind]: the last `length` moves, one-hot, with the older ones faded.

    A move that has not been made yet is given the `prior` shares. With no prior it counts as an
    extra kind, in the last column.
    """
    features = np.zeros((length, kinds + 1))
    unmade = np.array([*prior, 0] if prior else [*[0] * kinds, 1])
    features[len(moves) :] = unmade / np.linalg.norm(unmade)  # It weighs as much as one made.
    for age, move in enumerate(moves[::-1][:length]):
        features[age, move] = 1
    return features * _DECAY ** np.arange(length)[:, None]


@lru_cache(maxsize=8192)
def _similarity(pattern: Moves, moves: Moves, kinds: int, prior: tuple[float, ...]) -> float:
    own = features_of(pattern, len(pattern), kinds)
    return cosine(own.ravel(), features_of(moves, len(pattern), kinds, prior).ravel())


def _latest(weight: float, totals: SystemTotals) -> float:
    """An update rule that forgets the old weight."""
    return EVEN + totals.performance


class PatternCDMS:
    """It only predicts the kind of the player's next move. The caller plays the answer."""

    def __init__(
        self,
        names: Sequence[str],
        systems: Sequence[str],
        monitor: Monitor,
        threshold: float,
        most_profiles: int,
    ) -> None:
        """For each kind of move, `names` names its stock profile, and `systems` its answer."""
        self.monitor, self._systems, self._threshold = monitor, list(systems), threshold
        self._kinds = len(systems)
        even = dict.fromkeys(systems, EVEN)
        self.manager = ProfileManager(even, _SAME_PATTERN, _latest, most_profiles)
        self._stock: dict[Profile, Moves] = {}
        for kind, name in enumerate(names):
            pattern = (kind,) * STOCK_LENGTH
            weights = self.manager.default_weights | {systems[kind]: EVEN + 1}
            self._stock[Profile(name, self._features(pattern), weights)] = pattern
        self.patterns = dict(self._stock)  # The stock ones, and then the others, by age.
        self.begin()

    def begin(self, prior: Sequence[float] = ()) -> None:
        """Start a game session. `prior` is each kind's share of what the player did elsewhere."""
        self.monitor.begin()
        self.moves: Moves = ()
        self._prior = tuple(prior)
        self._match()

    @property
    def shares(self) -> Floats:
        """Each kind's share of the features."""
        totals = features_of(self.moves, STOCK_LENGTH, self._kinds, self._prior)[:, :-1].sum(axis=0)
        shares: Floats = totals / (totals.sum() or 1)
        return shares

    def expects(self, profile: Profile) -> int:
        """The kind of move whose answer has the highest weight."""
        return self._systems.index(best_system(profile.weights))

    def observe(self, move: int, gain: float) -> Alert | None:
        """Learn from a turn. An alert that comes before there is a pattern to file is dropped."""
        has_pattern = len(self.moves) >= FILED_LENGTH
        alert = self.monitor.watch("", move, gain, ended=False)
        if alert and has_pattern:
            self.file(self.moves[-FILED_LENGTH:], move)
        elif self.profile and self.profile not in self._stock:
            self.profile.weights[self._systems[move]] += _PER_USE
        self.moves = (*self.moves, move)[-STOCK_LENGTH:]
        self._match()
        return alert if has_pattern else None

    def file(self, pattern: Moves, next_move: int) -> None:
        """Store the profile of a player who makes these moves, and then `next_move`."""
        totals = {s: SystemTotals(kind == next_move, 1) for kind, s in enumerate(self._systems)}
        filed = self.manager.handle(Alert(self._features(pattern), totals))
        self.patterns[filed] = pattern
        self.keep_latest(self.manager.most_profiles)

    def keep_latest(self, count: int) -> None:
        """Forget all but the latest `count` filed profiles. `count` must be at least 1."""
        self.manager.profiles = self.manager.profiles[-count:]
        kept = {*self._stock, *self.manager.profiles}
        self.patterns = {profile: its for profile, its in self.patterns.items() if profile in kept}

    def _features(self, pattern: Moves) -> Floats:
        return features_of(pattern, len(pattern), self._kinds).ravel()

    def _match(self) -> None:
        """A filed profile comes before any stock one, and matches only moves of this session."""
        self.matches: dict[Profile, float] = {}
        self.profile: Profile | None = None  # The Current Profile, if any matches.
        best = (False, 0.0)
        for profile, pattern in self.patterns.items():
            is_filed = profile not in self._stock
            match = _similarity(pattern, self.moves, self._kinds, () if is_filed else self._prior)
            self.matches[profile] = match
            if match >= self._threshold and (is_filed, match) > best:
                self.profile, best = profile, (is_filed, match)
