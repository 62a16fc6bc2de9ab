"""Carries what an agent has learned of a named player between a session and their save.

Each agent's memory is stored apart for each set of rules, so no fight can overwrite what was
learned under other rules. On loading, the memories that concern the agent are laid over each other
by name, the newest on top. So an ability that two scenarios share carries over, and one that they
do not is left as it was. An agent that `shares_memory` also takes what the other such agents saw
the player do, in any scenario. What it learned of its own choices stays its own.

A memory never replaces one that its agent has not loaded. If another game has saved meanwhile, the
fight is learned again, starting from what that game saved.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from game.core.agent import AgentSpec, Memory
from game.core.mode import AnyMode
from game.core.models.building import Scenario
from game.core.models.fingerprints import fingerprint, mechanics
from game.core.players.own_agent import check_own_memory
from game.storage.counts import count
from game.storage.players import Notify, load_player, read_memory, updating, write_memory
from game.storage.save_format import MOST_FIGHTS, Fight, History, MemoryEntry, Save


class Fought(NamedTuple):
    """A finished fight. The result is that of the agent's side."""

    won: bool
    score: float
    trace: list[dict[str, Any]]
    memory: Memory | None  # What the agent now knows; None if it did not start from the save.
    relearn: Callable[[Memory], Memory]  # What it would know, had it started from another memory.


class PlayerSave:
    """One player's save, as one agent uses it. `scenario` is as written, at no difficulty."""

    def __init__(
        self,
        player: str,
        mode: AnyMode,
        scenario: Scenario,
        agent: AgentSpec[Any, Any, Any],
        notify: Notify,
    ) -> None:
        self.player, self.history = player, History()
        self._mode, self._scenario, self._notify = mode, scenario, notify
        self._sharers = {a.name for a in mode.agents if a.shares_memory and agent.shares_memory}
        self._entry = MemoryEntry(
            scenario=scenario.name,
            agent=agent.name,
            rules=fingerprint(mechanics(scenario, ("name", "about"))),
            names=fingerprint(sorted(mode.vocabulary(scenario).keys)),
        )
        self._loaded: list[MemoryEntry] | None = None  # Those that the agent's memory includes.

    def load(self) -> Memory:
        save = load_player(self.player, self._notify)
        self.history = save.modes.get(self._mode.name, History())
        self._loaded = self._concerning(save)
        return self._memory_in(save)

    def is_outdated(self) -> bool:
        """Whether the save holds another memory for the agent than it has loaded or stored."""
        return self._concerning(load_player(self.player, self._notify)) != self._loaded

    def store(self, fought: Fought) -> None:
        """Add the fight that has just ended, and what the agent learns from it."""
        won, score, trace, memory, relearn = fought
        fight = Fight(
            when=datetime.now(UTC).isoformat(timespec="seconds"),
            scenario=self._entry.scenario,
            agent=self._entry.agent,
            won=won,
            score=score,
            player_actions=[turn["player_action"] for turn in trace],
            agent_actions=[turn["agent_action"] for turn in trace],
            forecasts=self._mode.forecasts_in(self._scenario, trace),
        )
        with updating(self.player, self._notify) as save:
            is_current = memory is not None and self._concerning(save) == self._loaded
            if memory is None or not is_current:
                learned = relearn(stored := self._memory_in(save))
                memory = Memory(learned.player, _overlaid(stored.own, learned.own))
            history = save.modes.setdefault(self._mode.name, History())
            history.played += 1
            history.agent_wins += won
            history.fights = [*history.fights, fight][-MOST_FIGHTS:]
            count(self._mode.observations(self._scenario, trace), history.counts)
            self.put(save, memory)
        self.history, self._loaded = history, self._concerning(save) if is_current else None

    def put(self, save: Save, memory: Memory) -> None:
        """Make this the agent's newest memory, in a save that is being updated."""
        entry = self._entry.model_copy(update={"played": save.modes[self._mode.name].played})
        write_memory(save, self._mode.name, entry, vars(memory))

    def _memory_in(self, save: Save) -> Memory:
        memory, check = Memory(), partial(checked_memory, self._mode)
        for entry in self._worth_reading(self._concerning(save)):
            stored = read_memory(save, self._mode.name, entry, check, self._notify)
            if stored is not None:
                own = _overlaid(memory.own, stored.own) if self._is_own(entry) else memory.own
                memory = Memory(_overlaid(memory.player, stored.player), own)
        return memory

    def _is_own(self, entry: MemoryEntry) -> bool:
        return (entry.scenario, entry.agent) == (self._entry.scenario, self._entry.agent)

    def _concerning(self, save: Save) -> list[MemoryEntry]:
        entries = save.modes.get(self._mode.name, History()).memories
        return [entry for entry in entries if self._is_own(entry) or entry.agent in self._sharers]

    def _worth_reading(self, entries: Sequence[MemoryEntry]) -> list[MemoryEntry]:
        """The oldest first. A memory already holds those before it that had the same names."""
        exact = [n for n, entry in enumerate(entries) if entry.key == self._entry.key]
        entries = entries[exact[0] :] if exact else entries
        latest = {(e.agent, e.names, self._is_own(e)): e.key for e in entries}
        return [e for e in entries if e.key in (self._entry.key, *latest.values())]


def checked_memory(mode: AnyMode, tree: Any) -> Memory:
    if not all(isinstance(tree.get(part), dict) for part in ("player", "own")):
        raise ValueError("a part of it is missing")
    check_own_memory(tree["own"])
    return mode.read_memory(Memory(tree["player"], tree["own"]))


def _overlaid(older: dict[str, Any], newer: dict[str, Any]) -> dict[str, Any]:
    """The newer's keys come last, so an order by recency is kept."""
    result = {key: value for key, value in older.items() if key not in newer}
    for key, value in newer.items():
        is_table = isinstance(value, dict) and isinstance(older.get(key), dict)
        result[key] = _overlaid(older[key], value) if is_table else value
    return result
