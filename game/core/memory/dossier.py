"""The dossier: what a mode's character has made of a player, as their save holds it.

The character is the agent that `shares_memory`, which knows the player in every scenario.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from operator import itemgetter

from game.core.memory.habits import Habit
from game.core.memory.saving import checked_memory
from game.core.mode import AnyMode
from game.storage.counter_files import counter_folder
from game.storage.players import Notify, forget_mode, load_player, read_memory
from game.storage.save_format import MOST_FIGHTS, Forecasts, History, Save


@dataclass(frozen=True)
class Dossier:
    history: History
    habits: list[Habit]  # The most telling first.
    forecasts: list[Forecasts]  # A fight each, the oldest first.
    others: list[str]  # The agents that each keep a memory of their own.

    @property
    def is_empty(self) -> bool:
        return not (self.history.memories or self.history.fights)


def read_dossier(player: str, modes: Sequence[AnyMode], notify: Notify) -> Dossier:
    """Of the character that these modes share, as the ally does the boss fight and the board."""
    save, whole = load_player(player, notify), History()
    habits, forecasts, others = [], [], set()
    for mode in modes:
        history = save.modes.get(mode.name, History())
        character = {agent.name for agent in mode.agents if agent.shares_memory}
        whole.played += history.played
        whole.agent_wins += history.agent_wins
        whole.fights += history.fights
        whole.memories += history.memories
        habits.append(_habits(save, mode, character, notify))
        forecasts += [(f.when, f.forecasts) for f in history.fights if f.agent in character]
        others |= {entry.agent for entry in history.memories} - character
    return Dossier(
        whole,
        [habit for rank in zip_longest(*habits) for habit in rank if habit],
        [each for _, each in sorted(forecasts, key=itemgetter(0)) if each][-MOST_FIGHTS:],
        sorted(others),
    )


def _habits(save: Save, mode: AnyMode, character: set[str], notify: Notify) -> list[Habit]:
    """Those of the character's newest memory, which includes the earlier ones."""
    memories = (
        read_memory(save, mode.name, entry, partial(checked_memory, mode), notify)
        for entry in reversed(save.modes.get(mode.name, History()).memories)
        if entry.agent in character
    )
    newest = next(filter(None, memories), None)
    return mode.habits(newest) if newest else []


def forget(player: str, mode: AnyMode, notify: Notify) -> None:
    """Every agent of the mode forgets the player. Only the count of fights and wins is kept."""
    forget_mode(player, mode.name, notify, counter_folder(player) if mode.coach else None)
