"""The dossier: what a mode's character has made of a player, as their save holds it.

Its counts cover every fight. The character is the agent that `shares_memory`, which knows the
player in every scenario. Only its own memory and its own forecasts are shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from game.core.agent import Memory
from game.core.memory.habits import Habit, Heading, best_first
from game.core.memory.saving import checked_memory
from game.core.mode import AnyMode
from game.storage.counter_files import counter_folder
from game.storage.players import Notify, forget_mode, read_memory
from game.storage.save_format import MOST_FIGHTS, Forecasts, History, Save

_MOST_HABITS = 2  # Under one heading.


@dataclass(frozen=True)
class Dossier:
    history: History
    habits: dict[Heading, list[Habit]]  # The most telling first.
    forecasts: list[Forecasts]  # One for each fight, the oldest first.

    @property
    def is_empty(self) -> bool:
        return not (self.history.memories or self.history.fights)

    @property
    def sentences(self) -> list[str]:
        return [habit.sentence for habits in self.habits.values() for habit in habits]


def read_dossier(save: Save, modes: Sequence[AnyMode], notify: Notify) -> Dossier:
    """The dossier of the character that these modes share.

    The ally, for one, is the same character in the boss fight and on a board.
    """
    whole, found, forecasts = History(), list[list[Habit | None]](), []
    for mode in reversed(modes):
        history = save.modes.get(mode.name, History())
        whole.played += history.played
        whole.agent_wins += history.agent_wins
        whole.fights += history.fights
        whole.memories += history.memories
        found.append(list(mode.habits(history.counts, lasting_memory(save, mode, notify))))
        forecasts += [
            (f.when, f.forecasts) for f in history.fights if f.agent in _sharing_agents(mode)
        ]
    habits = {}
    for heading in Heading:  # Each mode's best comes before any mode's second best.
        ranked = (pair for each in found for pair in enumerate(best_first(each, heading)))
        habits[heading] = [habit for _, habit in sorted(ranked, key=itemgetter(0))][:_MOST_HABITS]
    made = [each for _, each in sorted(forecasts, key=itemgetter(0)) if each]
    return Dossier(whole, habits, made[-MOST_FIGHTS:])


def lasting_memory(save: Save, mode: AnyMode, notify: Notify) -> Memory:
    """The character's newest memory, which includes the earlier ones."""
    memories = (
        read_memory(save, mode.name, entry, partial(checked_memory, mode), notify)
        for entry in reversed(save.modes.get(mode.name, History()).memories)
        if entry.agent in _sharing_agents(mode)
    )
    return next(filter(None, memories), Memory())


def _sharing_agents(mode: AnyMode) -> set[str]:
    return {agent.name for agent in mode.agents if agent.shares_memory}


def forget(player: str, mode: AnyMode, notify: Notify) -> None:
    """Every agent of the mode forgets the player. Only the count of fights and wins is kept."""
    forget_mode(player, mode.name, notify, counter_folder(player) if mode.coach else None)
