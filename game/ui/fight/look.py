"""What a mode gives the window: its words, and a view of its fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from game.core.records.fight import AnyRecord
from game.storage.settings import Settings
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.fight.mind import Instrument
from game.ui.fight.moments import Moment
from game.ui.fight.teacher import Lesson
from game.ui.fight.view import FightView


@dataclass(frozen=True)
class Blurb:
    """A bot or a difficulty, for someone who has read no paper."""

    label: str
    about: str


@dataclass(frozen=True)
class Look:
    title: str
    pitch: str
    bots: Mapping[str, Blurb]  # By `--bot` spec.
    help: Mapping[str, Mapping[str, str]]  # Columns of headed paragraphs.
    # The menu's picture, at some time, in a scenario's `look`.
    posters: Callable[[str, Canvas, Box, float], None]
    view: Callable[[AnyRecord, Settings], FightView[Any]]
    difficulties: Mapping[str, Blurb]
    score_line: str  # A player's record, from the agent's `wins` and the fights `played`.
    portrait: str  # The agent's sprite sheet.
    foe: Callable[[AnyRecord], str]
    outcome: Callable[[AnyRecord], str]  # Of a finished fight, in a word, for the player.
    moments: Callable[[AnyRecord], list[Moment]]
    lessons: Sequence[Lesson]
    teacher: str  # The agent of the teaching fight.
    instruments: Mapping[str, Instrument]  # By what a tour's `show` calls each.
    art: str = ""  # The `look` of the scenario that is chosen.
    # For an agent that plays by other rules of thumb: the fields that differ.
    by_agent: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def against(self, agent: str) -> "Look":
        return replace(self, **self.by_agent[agent]) if agent in self.by_agent else self

    def poster(self, canvas: Canvas, box: Box, clock: float) -> None:
        self.posters(self.art, canvas, box, clock)
