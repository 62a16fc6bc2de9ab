"""Fights that are begun before they are shown, since a first decision can take many frames."""

from collections.abc import Iterable

from game.core.compare.model_cache import ModelCache
from game.core.game import AnyGame
from game.core.jobs.job import Slices
from game.core.session import AnySession


class Openings(ModelCache):
    def __init__(self) -> None:
        super().__init__()
        self._begun: dict[int, AnySession] = {}  # By the game's identity, as it has no hash.

    def preparing(self, games: Iterable[AnyGame]) -> Slices[None]:
        """Begin a fight of the first of these that has none waiting."""
        if game := next((each for each in games if id(each) not in self._begun), None):
            self._begun[id(game)] = yield from self.opening(game)

    def fight(self, game: AnyGame) -> AnySession:
        return self._begun.pop(id(game), None) or super().fight(game)
