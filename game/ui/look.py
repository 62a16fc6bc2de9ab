"""What a mode gives the window: its words, and a view of its fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from game.ui.canvas import Canvas
from game.ui.geometry import Box
from game.ui.intents import Intent
from game.ui.widgets import Hint

if TYPE_CHECKING:
    from game.ui.playthrough import Playthrough


@dataclass(frozen=True)
class Blurb:
    """An agent or a bot, for someone who has read no paper."""

    label: str
    about: str


@dataclass(frozen=True)
class Verdict:
    headline: str
    happy: bool  # For the player, whichever side the agent is on.
    reason: str
    facts: Mapping[str, str]
    chart_title: str
    beliefs: Sequence[Mapping[str, float]]


class FightView(Protocol):
    """Shows one round. It reads the playthrough, and never steps it."""

    @property
    def busy(self) -> bool:
        """Whether the last turn is still being acted out."""

    def action_for(self, intent: Intent) -> str | None:
        """The legal action that the player means, if any."""

    def hover(self, intent: Intent | None) -> None: ...

    def show_turn(self) -> None:
        """Start acting out the newest turn, dropping what is left of the one before."""

    def update(self, seconds: float) -> None: ...

    def draw(self, canvas: Canvas) -> None:
        """All but the CORNER, the HINTS and, in a watched fight, the PROMPT."""

    def hints(self) -> list[Hint]: ...

    def verdict(self) -> Verdict: ...


@dataclass(frozen=True)
class Look:
    """The menu shows this before the mode itself is imported."""

    title: str
    pitch: str
    agent_role: str
    agents: Mapping[str, Blurb]  # The first is the default.
    bots: Mapping[str, Blurb]  # By `--bot` spec.
    help: Mapping[str, Mapping[str, str]]  # Columns of headed paragraphs.
    poster: Callable[[Canvas, Box, float], None]  # The menu's picture, at some time.
    view: Callable[["Playthrough"], FightView]
