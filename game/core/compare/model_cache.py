"""Keeps the models that have been loaded, so that a change of settings reads no file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from game.core.game import AnyGame
from game.core.host import Host
from game.core.jobs.job import Job, Slices, finished
from game.core.jobs.progress import Progress
from game.core.models.finding import model_for
from game.core.rules.engine import COMPILED, Engine
from game.core.session import AnySession, Session


class ModelCache:
    def __init__(self, compiles: bool = False) -> None:
        """If it `compiles`, plain Python plays its batches only until a thread has done that."""
        self._loaded: dict[str, Any] = {}
        self._compiles = compiles
        self._is_compiled: dict[object, bool] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Sent to a worker, it becomes that process's own."""
        return _workers_own, ()

    def has(self, game: AnyGame) -> bool:
        return _serves(self._loaded.get(_key(game)), game)

    def loaded(self, game: AnyGame, host: Host | None = None) -> AnyGame:
        """Whatever is missing is built first. The parts that were loaded before are kept."""
        mode, model = game.mode, self._loaded.get(key := _key(game))
        if not _serves(model, game):
            every = (part for agent in mode.agents for part in agent.needs)
            needs = [*game.needs, *(part for part in every if model and part.is_in(model))]
            model = model_for(mode, game.written, host or Host(), game.setup.models, needs)
            self._loaded[key] = model
        return replace(game, model=model)

    def fight(self, game: AnyGame) -> AnySession:
        return finished(self.opening(game))

    def opening(self, game: AnyGame) -> Slices[AnySession]:
        """For the workshop or the tour, whose screens name no difficulty."""
        session = yield from Session.opening(self.loaded(game), Host())
        session.record.difficulty = ""
        return session

    def session(self, game: AnyGame, seeds: Sequence[int], trace: bool = False) -> AnySession:
        game = self.loaded(game)
        kernels = game.mode.name, game.agent.name, game.setup.bot  # These decide which are called.

        def compile_kernels(_: Progress) -> None:
            Session(game, engine=COMPILED).play_round()
            self._is_compiled[kernels] = True

        if self._compiles and kernels not in self._is_compiled:
            self._is_compiled[kernels] = False
            Job.of(compile_kernels)  # If it fails, as it does without numba, nothing changes.
        return Session(game, seeds, Engine(self._is_compiled.get(kernels, False)), trace=trace)


@cache
def _workers_own() -> ModelCache:
    return ModelCache(compiles=True)


def _serves(model: Any, game: AnyGame) -> bool:
    return model is not None and all(part.is_in(model) for part in game.needs)


def _key(game: AnyGame) -> str:
    return f"{game.mode.name} {game.mode.fingerprints(game.written)[0]}"
