"""Asks an ally what it would do in a paused fight, with another TAP or with the units elsewhere."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from game.core.agent import Agent, Memory
from game.core.env import Seat
from game.core.jobs.job import Slices, finished
from game.core.overrides import overridden
from game.core.records.fight import AnyRecord, Tile
from game.core.rules.engine import INTERPRETED, copied
from game.core.session import AnySession
from game.workshop.modes import PARTS
from game.workshop.modes.parts import AllyParts, Piece
from game.workshop.shares import rebalanced

MAP_STEPS = 10  # Along each side of the map of mixes.
_LONGEST_HABIT = 30  # Actions. An imagined TAP is as full as the decay lets it get, up to this.
_FIRST = np.array([0])

Mix = tuple[int, int, int]  # Of the map's three classes, in steps that sum to MAP_STEPS.
MIXES: list[Mix] = [
    (first, MAP_STEPS - first - third, third)
    for first in range(MAP_STEPS, -1, -1)
    for third in range(MAP_STEPS - first + 1)
]


class AllyProbe:
    """It works on copies, so the fight itself stays as it was. Its ally never explores."""

    def __init__(self, session: AnySession) -> None:
        parts, real = PARTS[session.game.mode.name], session.match
        assert isinstance(parts, AllyParts)
        self._parts, self._record = parts, session.record
        self._scenario = overridden(session.game.scenario, {"epsilon": "0"})
        game = replace(session.game, scenario=self._scenario)
        self._match = game.match(1, INTERPRETED, has_agent=False)
        self._new_agent = partial(game.agent_for, self._match.env, self._match.player)
        env, self._memory = self._match.env, real.agent.memory()
        env.fights[0], env.over[:], env.turns[:] = copied(real.env.fights[0]), False, real.env.turns
        self._match.player.seat(session.lineup[:1])
        self._recorder = game.mode.recorder(env, session.agent.name)
        self._seen = env.observe(Seat.AGENT)
        self.tap: dict[str, float] = dict(session.record.frame.reading.tap)
        self.actions = self._parts.abilities(self._scenario)
        self._answer: AnyRecord | None = None

    @property
    def record(self) -> AnyRecord:
        """Of this one moment. Its frame has the ally's reading and plan."""
        return self._answer or finished(self.asking())

    @property
    def stage(self) -> Any:
        return self._record.stage

    @property
    def pieces(self) -> dict[str, Piece]:
        return self._parts.pieces(self._match.env)

    @property
    def mix(self) -> dict[str, float]:
        """Each class's share of the TAP."""
        classes, mix = self._classes(), dict.fromkeys(self._scenario.styles, 0.0)
        for name, weight in self.tap.items():
            if style := classes[name]:
                mix[style] += weight
        return mix

    def set_tap(self, weights: Mapping[str, float]) -> None:
        """The other abilities share the rest."""
        self.tap = rebalanced(self.tap, weights)
        self._memory, self._answer = self._memory_of(self.tap), None

    def set_mix(self, shares: Mapping[str, float]) -> None:
        """The other classes share the rest."""
        self.set_tap(self._tap_of(rebalanced(self.mix, shares)))

    def move(self, name: str, tile: Tile) -> bool:
        """Returns False, and moves nothing, unless the tile is free."""
        pieces = self.pieces
        taken = {piece.tile for piece in pieces.values()}
        if tile in taken or tile not in self._parts.floor(self._scenario):
            return False
        self._change(replace(pieces[name], tile=tile))
        return True

    def set_health(self, name: str, health: int) -> None:
        self._change(replace(self.pieces[name], health=health))

    def details(self) -> dict[str, Any]:
        """What this mode's ally adds to `inspect --json`."""
        return self._parts.details(self.record.frame)

    def corners(self) -> list[str]:
        """The map's three classes. Of more, it takes those with most of the TAP."""
        styles = self._scenario.styles
        chosen = sorted(styles, key=self.mix.__getitem__, reverse=True)[:3]
        return (sorted(chosen, key=styles.index) * 3)[:3]

    def shares_at(self, corners: list[str], mix: Mix) -> dict[str, float]:
        shares = dict.fromkeys(self._scenario.styles, 0.0)
        for style, steps in zip(corners, mix, strict=True):
            shares[style] += steps / MAP_STEPS
        return shares

    def choices(self, corners: list[str]) -> Iterator[tuple[Mix, str] | None]:
        """What it would choose beside a player who has long kept to each mix. None is a pause."""
        agent = self._new_agent()
        for mix in MIXES:
            memory = self._memory_of(self._tap_of(self.shares_at(corners, mix)))
            action = yield from self._choosing(agent, memory)
            yield mix, self._scenario.ability_name(action)

    def asking(self) -> Slices[AnyRecord]:
        """Works out `record`, with pauses."""
        agent = self._new_agent()
        action = yield from self._choosing(agent, self._memory)
        reasons: Any = agent.reasons(_FIRST)
        frame = self._parts.frame(self._recorder, self._scenario, action, reasons[0])
        self._answer = replace(self._record, frames=[frame], turns=[])
        return self._answer

    def _classes(self) -> dict[str, str | None]:
        return {name: self._scenario.abilities[name].style for name in self.tap}

    def _tap_of(self, shares: Mapping[str, float]) -> dict[str, float]:
        return dict.fromkeys(self.tap, 0.0) | self._parts.weights(self._scenario, shares)

    def _memory_of(self, tap: Mapping[str, float]) -> Memory:
        actions = 1 / max(1 - self._scenario.learning.tap_decay, 1 / _LONGEST_HABIT)
        counts = {name: actions * weight for name, weight in tap.items()}
        return Memory(self._parts.player_memory(self._scenario, counts), self._memory.own)

    def _change(self, piece: Piece) -> None:
        self._parts.put(self._match.env, piece)
        self._seen, self._answer = self._match.env.observe(Seat.AGENT), None

    def _choosing(self, agent: Agent[Any, Any], memory: Memory) -> Slices[int]:
        agent.begin(_FIRST, _FIRST)
        agent.recall(memory, _FIRST)
        yield from agent.think(seen := self._seen)
        return int(agent.act(seen)[0])
