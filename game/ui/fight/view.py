"""What every mode's view shares: choosing an action, and acting out the last turn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import pygame

from game.core.records.claims import Claim, joined
from game.core.records.fight import AnyRecord
from game.storage.settings import Settings
from game.ui.controls.widgets import KeyHint
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import HEADLINE, OVERLAY, PROMPT, Box
from game.ui.drawing.snapshot import Snapshot
from game.ui.drawing.sprites import BEAT
from game.ui.fight.timeline import Timeline
from game.ui.input import keys
from game.ui.input.intents import Command, Intent

_ALARM = 0.6  # Seconds for which a refusal flashes.
_REMARK_TURNS = 3  # For how long a spoken line stays up.

ModeTimeline = TypeVar("ModeTimeline", bound=Timeline)


@dataclass(frozen=True)
class Remark:
    """A change in the agent's reading of the player."""

    turn: int
    line: Claim  # As the agent says it.
    move: Claim | None = None  # Said after the line, but only until that move is made.


@dataclass(frozen=True)
class Term:
    """One of a scenario's own names, as the help explains it."""

    name: str
    kind: str
    colour: palette.Colour
    about: str
    numbers: str
    picture: pygame.Surface | None = None  # In place of its name's icon.


@dataclass(frozen=True)
class Verdict:
    headline: str
    happy: bool  # For the player, whichever side the agent is on.
    reason: Claim
    facts: Mapping[str, str]
    chart_title: str
    beliefs: Sequence[Mapping[str, float]]  # Empty for an agent that does not read the player.
    earned: Claim  # What came of the agent's reading.


def waiting_loses(deed: str = "Waiting here") -> str:
    return (
        f"{deed} loses the fight. Click or press {keys.label(Command.WAIT)} again to do it anyway."
    )


class Voice(Protocol):
    """A mode's `voice` module: what its agent says as its reading changes, before the fight, of
    the last turn, and in brief.
    """

    def remarks(self, record: Any, /) -> list[Remark]: ...
    def opening(self, record: Any, /) -> Claim: ...
    def reaction(self, record: Any, /) -> Claim: ...
    def gist(self, record: Any, /) -> Claim: ...


class FightView(ABC, Generic[ModeTimeline]):
    """Shows one round. It reads the record, and never plays a turn."""

    voice: Voice
    weapon: str | None = None  # The relic that the hero holds, if the record has only its class.
    greeting: Claim = Claim()  # If there is one, it is said in place of the voice's opening.
    headline_notes: ClassVar[tuple[str, str]] = ("", "")  # They explain its state and its clock.
    preview_steps: ClassVar[Mapping[Intent, int]] = {Command.PREVIOUS: -1, Command.NEXT: 1}

    def __init__(
        self,
        record: AnyRecord,
        settings: Settings,
        bar: Mapping[Intent, str],
        moves: Mapping[Intent, str],
    ) -> None:
        """`bar` has the actions with a card, and `moves` those on the direction keys."""
        self.record, self._settings = record, settings
        self._whole_bar, self._moves = bar, moves
        self.deal(())
        self._clock, self._is_hushed = 0.0, False
        self._selected: str | None = None  # By the mouse or by Tab; it outlasts the turn.
        self._refused: str | None = None
        self._is_picked = False  # Whether the keys selected it.
        self._is_asking = False  # Whether the player has just been told that waiting loses.
        self.show_turn()

    @property
    def busy(self) -> bool:
        """Whether the last turn is still being acted out."""
        return self._timeline.busy

    @property
    def is_announcing(self) -> bool:
        """Whether a banner is across the top of the stage."""
        return self._timeline.is_announcing

    @property
    def previewed(self) -> str | None:
        hidden = self.record.over or self.record.watched
        return None if hidden else self._refused or self._selected

    @property
    def forced_action(self) -> str | None:
        """The action to take for a player who has no choice left."""
        return None

    @property
    def speech(self) -> str:
        """What the agent is saying now."""
        if self._is_hushed:
            return ""
        played = len(self.record.turns)
        # A watcher needs longer to read.
        lasts = _REMARK_TURNS if self.record.watched else 1
        if self.remarks and played - (last := self.remarks[-1]).turn < lasts:
            if last.turn == played:
                return joined(last.line, last.move or "")
            if self._conclusion(last.turn) == self._conclusion(played):
                return last.line
        if played:
            return self.voice.reaction(self.record)
        # Where a rival stands on the ally's board, the greeting is hers, and her panel has it.
        is_own = not getattr(self.record.frame, "rival", None)
        return self.greeting if self.greeting and is_own else self.voice.opening(self.record)

    def action_for(self, intent: Intent) -> str | None:
        """The legal action that the player means, if any."""
        self._refused = None
        was_asked = self._was_asked(intent)
        if intent in self.preview_steps:
            self._select(self.preview_steps[intent])
            self._is_picked = True
            return None
        action = self._selected if intent is Command.CONFIRM else self._actions.get(intent)
        if action != self._selected:
            self._selected = None
        if action and self.record.frame.options[action].refusal:
            self._refused = action
            self._sound_alarm()
            return None
        if action == "wait" and not was_asked and self._loses_by_waiting():
            self._is_asking = True
            self._sound_alarm()
            return None
        return action

    def _was_asked(self, intent: Intent) -> bool:
        """Whether the player has been told that waiting loses. A change of plan ends that."""
        was_asked = self._is_asking
        self._is_asking &= intent is Command.CONFIRM
        return was_asked

    def put_down(self) -> bool:
        """Drop the card that the keys have selected. Returns whether there was one."""
        if not (self._is_picked and self.previewed):
            return False
        self._selected = self._refused = None
        return True

    def deal(self, names: Sequence[str]) -> None:
        """Offer only these cards, on their usual keys. If it has none of them, offer all."""
        bar = self._whole_bar
        self._bar = {intent: name for intent, name in bar.items() if name in names} or bar
        self._actions = {**self._bar, **self._moves}

    def hush(self) -> None:
        """For a small picture, or an imagined moment: the agent says nothing."""
        self._is_hushed = True

    def hover(self, intent: Intent | None) -> None:
        self._selected = self._actions.get(intent) if intent else None
        self._refused, self._is_picked = None, False

    def show_turn(self) -> None:
        """Start acting out the newest turn, dropping what is left of the one before."""
        self._timeline, self._alarm = self._animate(), 0.0
        self._is_asking = False
        self._timeline.calm = self._settings.reduced_motion
        self._overlay, self._action_row = Snapshot(), Snapshot()
        self.remarks = self.voice.remarks(self.record)
        if self.remarks and self.remarks[-1].turn == len(self.record.turns):
            self._timeline.cue_sound("voice", self._timeline.length)

    def settle(self) -> None:
        """Skip to the end of the turn's animation."""
        self._timeline.advance(60)

    def update(self, seconds: float) -> set[str]:
        """Returns the sounds to play."""
        sounds = {"refuse"} if self._alarm == _ALARM else set()
        self._clock += self._settings.idle_time(seconds)
        self._alarm -= seconds
        return sounds | self._timeline.advance(seconds)

    def picture_lasts(self, paused: bool) -> float:
        """As for a scene. Between turns only the figures fidget, and in a pause not even they."""
        if self._timeline.moving or self._alarm > 0:
            return 0
        return inf if paused and self.record.watched else BEAT / 2

    def key_hints(self) -> list[KeyHint]:
        return [
            ("Its key / click", "act"),
            (f"{keys.label(Command.PREVIOUS, Command.NEXT)} / point", "preview"),
            (keys.label(Command.CONFIRM), "use the one previewed"),
        ]

    def glossary(self) -> list[Term]:
        """Whatever the fight's screen does not explain by itself."""
        return []

    def draw_pane(self, canvas: Canvas, box: Box) -> None:
        """The fight alone, in a part of the screen."""
        self.draw_arena(canvas, box)

    def draw_headline(self, canvas: Canvas) -> None:
        """Over the top of the stage."""
        record = self.record
        state, time, is_late = self._headline(len(record.turns) + (not record.over))
        title = HEADLINE._replace(width=170)
        rest = canvas.text(record.stage.title, title, 15, palette.BRIGHT, outlined=True)
        notes = [record.difficulty, f"round {record.round}" if record.round > 1 else ""]
        words = ", ".join(filter(None, notes))
        left = canvas.text(words, rest._replace(width=100), 12, palette.GOLD, outlined=True).x
        width = min(220, canvas.measure(time, 13) + 4)
        clock = HEADLINE._replace(x=HEADLINE.right - width, width=width)
        middle = HEADLINE._replace(x=left, width=clock.x - left - 6)
        canvas.text(state, middle, 13, palette.WARM, CENTRE, outlined=True)
        tone = palette.DANGER if is_late else palette.TEXT
        canvas.text(time, clock, 13, tone, RIGHT, outlined=True)
        for box, about in zip((middle, clock), self.headline_notes, strict=True):
            canvas.explain(box, about)

    def draw_cached_overlay(self, canvas: Canvas, full: bool) -> None:
        """Draw the overlay, or copy it if it has not changed."""
        subject = full, self._settings.hints, self.greeting, self._overlay_key()
        self._overlay.show(canvas, OVERLAY, subject, partial(self.draw_overlay, canvas, full))

    @abstractmethod
    def draw_fight(self, canvas: Canvas) -> None:
        """The `STAGE`, the cards in `ACTIONS` and the `PROMPT`. The headline is drawn over it."""

    @abstractmethod
    def draw_arena(self, canvas: Canvas, box: Box) -> None:
        """The board or the court."""

    @abstractmethod
    def draw_overlay(self, canvas: Canvas, full: bool) -> None:
        """In `OVERLAY`: the paper's diagram if `full`, and otherwise a `story.Story`."""

    def gist(self) -> Claim:
        """The overlay in one line."""
        return self.voice.gist(self.record)

    @abstractmethod
    def verdict(self) -> Verdict: ...

    @abstractmethod
    def _animate(self) -> ModeTimeline: ...

    @abstractmethod
    def _conclusion(self, played: int) -> object:
        """What the agent made of the player after so many turns. A remark ends when it changes."""

    @abstractmethod
    def _headline(self, turn: int) -> tuple[str, str, bool]:
        """The state of the fight, its clock, and whether time is running out."""

    def _overlay_key(self) -> object:
        """Whatever of a turn under way changes the overlay."""
        return None

    def _loses_by_waiting(self) -> bool:
        return False

    def _sound_alarm(self) -> None:
        self._alarm = _ALARM

    def _prompt_lines(self, canvas: Canvas) -> Box | None:
        """The room for the prompt, if there is one. A watched fight has its controls there."""
        if self.record.watched:
            return None
        if self.record.over:
            canvas.text("The fight is over.", PROMPT, 14, palette.GOLD, CENTRE)
            return None
        if self._alarm > 0:
            canvas.tint(PROMPT, palette.DANGER, 0.35)
        return PROMPT.inset(4, 0)

    def _draw_cached_actions(
        self, canvas: Canvas, box: Box, draw: Callable[[str | None, bool], None]
    ) -> None:
        """`draw` is told which card is lit, and whether a person plays."""
        lit, live = self._lit(), not self.record.watched
        subject = lit, live, keys.label(*self._bar)
        self._action_row.show(canvas, box, subject, partial(draw, lit, live))

    def _lit(self) -> str | None:
        """The card to light: the one previewed, or a bot's last."""
        record = self.record
        return record.turns[-1].player_action if record.watched and record.turns else self.previewed

    def _select(self, step: int) -> None:
        names = list(self._bar.values())
        if self._selected in names:
            self._selected = names[(names.index(self._selected) + step) % len(names)]
        else:
            self._selected = names[0 if step > 0 else -1]
