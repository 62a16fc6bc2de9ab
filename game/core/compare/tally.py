"""A comparison that fills in while the window stays live."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np

from ai.arrays import Floats
from game.core.compare.comparison import Comparison, paired_fights
from game.core.compare.measures import Measure
from game.core.compare.model_cache import ModelCache
from game.core.game import AnyGame
from game.core.jobs.job import Job
from game.core.jobs.progress import Progress
from game.core.jobs.worker import Worker, WorkerDiedError

VERSUS_FIGHTS = 200  # For `--versus`, since one pair of fights can mislead.


class Tally(Comparison):
    """The number of fights is fixed beforehand: stopping at a good moment would favour luck."""

    def __init__(
        self, models: ModelCache, games: Sequence[AnyGame], measures: Sequence[Measure], fights: int
    ) -> None:
        setup = games[0].setup
        super().__init__(np.zeros((len(games), len(measures), setup.rounds, 0)), measures)
        self.games, self._models = games, models
        self._seeds = setup.seeds_for(fights)
        self.fights, self.failure = len(self._seeds) * setup.rounds, ""
        self._all = self.values  # With those that are not shown yet.
        self.is_stored = False
        self._job: Job[Floats] | None = None
        self._died_at: int | None = None  # The seeds that had been played when a worker last died.

    @property
    def is_done(self) -> bool:
        return self.played == self.fights

    def take_stored(self, values: Floats) -> None:
        """All its fights, as they were played beforehand. `advance` then only shows them."""
        self._all, self.is_stored = values, True

    def advance(self, worker: Worker, share: float = 1, seconds: float = 0) -> None:
        """Take in what has been played, and show up to this share of the fights.

        It goes on from there if the worker has been given other work, or has died.
        """
        played = self._all.shape[-1]
        if (left := self._seeds[played:]) and not self.failure:
            if not self._job or self._job.progress.is_cancelled:
                games = [replace(game, model=None) for game in self.games]
                self._job = worker.start(partial(_play, self._models, games, left, self.measures))
            try:
                self._all = np.concatenate([self._all, *self._job.poll(seconds)], axis=-1)
            except WorkerDiedError as death:
                self.failure = f"No more fights: {death}." if self._died_at == played else ""
                self._job, self._died_at = None, played
        self.values = self._all[..., : ceil(len(self._seeds) * min(share, 1))]

    def difference_text(self, measure: Measure) -> str:
        return f"{self.difference(measure).text()}{measure.kind.unit and ' points'}"


def _play(
    models: ModelCache,
    games: Sequence[AnyGame],
    seeds: range,
    measures: Sequence[Measure],
    _: Progress,
) -> Iterator[Floats | None]:
    return paired_fights(games, seeds, measures, games[0].setup.rounds, models.session)
