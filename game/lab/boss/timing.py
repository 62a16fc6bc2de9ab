"""How long an ally thinks on a turn of a live fight, where nothing is compiled."""

import time
from dataclasses import replace
from typing import Any

from ai.arrays import Ints
from game.boss.env import BossObservation
from game.core.agent import Agent
from game.core.env import Feedback
from game.core.session import Session
from game.lab.boss.bench import BossBench

_FIGHTS = 5


class _Timed(Agent[BossObservation, Any]):
    """Another ally, whose every choice and update adds its seconds to a list."""

    def __init__(self, ally: Agent[BossObservation, Any], seconds: list[float]) -> None:
        self._ally, self._seconds = ally, seconds

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._ally.begin(seeds, fights)

    def act(self, observation: BossObservation) -> Ints:
        _ = observation.states, observation.legal, observation.contexts  # The rules' work.
        started = time.perf_counter()
        actions = self._ally.act(observation)
        self._seconds.append(time.perf_counter() - started)
        return actions

    def observe(self, feedback: Feedback) -> None:
        started = time.perf_counter()
        self._ally.observe(feedback)
        self._seconds.append(time.perf_counter() - started)


def seconds_per_turn(bench: BossBench, ally: str) -> float:
    spec, seconds = bench.agent(ally), list[float]()
    timed = replace(spec, make=lambda setup: _Timed(spec.make(setup), seconds))
    session = Session(bench.game, timed, [bench.entry(bench.main_bots()[0])], bench.seeds(1))
    turns = sum(int(session.play_round().turns[0]) for _ in range(_FIGHTS))
    return sum(seconds) / turns
