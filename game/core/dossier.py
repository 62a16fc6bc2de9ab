"""The dossier: what a mode's character has made of a player, as their save holds it.

The character is the agent that `shares_memory`, which knows the player in every scenario.
"""

from dataclasses import dataclass

from game.core.habits import Habit
from game.core.memories import checked_memory
from game.core.mode import AnyMode
from game.storage.counter_files import counter_folder
from game.storage.players import Notify, forget_mode, load_player, read_memory
from game.storage.save_format import Forecasts, History


@dataclass(frozen=True)
class Dossier:
    history: History
    habits: list[Habit]  # The most telling first.
    forecasts: list[Forecasts]  # A fight each, the oldest first.
    others: list[str]  # The agents that each keep a memory of their own.

    @property
    def is_empty(self) -> bool:
        return not (self.history.memories or self.history.fights)


def read_dossier(player: str, mode: AnyMode, notify: Notify) -> Dossier:
    """The habits are those of the character's newest memory, which includes the earlier ones."""
    save = load_player(player, notify)
    history = save.modes.get(mode.name, History())
    character = {agent.name for agent in mode.agents if agent.shares_memory}
    memories = (
        read_memory(save, mode.name, entry, lambda tree: checked_memory(mode, tree), notify)
        for entry in reversed(history.memories)
        if entry.agent in character
    )
    newest = next(filter(None, memories), None)
    return Dossier(
        history,
        mode.habits(newest) if newest else [],
        [each.forecasts for each in history.fights if each.forecasts and each.agent in character],
        sorted({entry.agent for entry in history.memories} - character),
    )


def forget(player: str, mode: AnyMode, notify: Notify) -> None:
    """Every agent of the mode forgets the player. Only the count of fights and wins is kept."""
    forget_mode(player, mode.name, notify, counter_folder(player) if mode.coach else None)
