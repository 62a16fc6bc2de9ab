"""A condition of an experiment: the scenario, the agent with its settings, and the bot."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from game.core.mode import AnyMode
from game.core.opening import Opening
from game.core.setup import Setup
from game.modes import ALL_MODES, mode_for
from game.workshop.mixed_bot import MixedBot


@dataclass(frozen=True)
class Condition:
    """It can be sent to another process. It names no player, so it never touches a save."""

    mode_name: str  # Or that of its variant.
    written: Any = field(compare=False)  # The scenario, as it was when it was read.
    setup: Setup
    bot: MixedBot | None = None  # In place of the setup's. With neither, a person plays.

    @classmethod
    def read(cls, setup: Setup) -> Self:
        """Its bot is the setup's, or else a mixed one that fits the scenario."""
        mode = mode_for(setup.mode, setup.scenario)
        written = mode.scenario(setup.scenario)
        bot = None if setup.bot else MixedBot.usual(written)
        return cls(mode.name, written, replace(setup, player=None, record=None, guest=True), bot)

    @property
    def mode(self) -> AnyMode:
        return ALL_MODES[self.mode_name]

    @cached_property
    def opening(self) -> Opening:
        opening = Opening.of(self.mode, self.setup, self.written)
        if self.bot:
            return replace(opening, lineup=[self.bot.entry(self.mode, opening.scenario)])
        return opening

    def with_setup(self, **changes: Any) -> Self:
        return replace(self, setup=replace(self.setup, **changes))

    def __getstate__(self) -> dict[str, Any]:
        """An opening holds functions, which cannot be pickled."""
        return {key: value for key, value in vars(self).items() if key != "opening"}
