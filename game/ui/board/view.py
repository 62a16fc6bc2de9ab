"""A board fight as a `FightView`."""

from functools import partial

from game.board.moves import Move
from game.board.records.choices import WAITING, Choices, LiveFrame
from game.board.records.narration import event_lines
from game.board.records.turns import BoardRecord, Frame
from game.board.rules.structs import ALLY, FIRST_FOE, PLAYER
from game.core.jobs.job import Slices
from game.core.records.claims import Believed, Claim
from game.core.records.fight import Tile
from game.storage.settings import Settings
from game.ui.ally.story import style_colour
from game.ui.board import voice
from game.ui.board.animation import Animation
from game.ui.board.cards import UNDO, cards
from game.ui.board.cast import sheet_of
from game.ui.board.forecast import hint
from game.ui.board.hints import first_use, hinting
from game.ui.board.overlay import draw_overlay
from game.ui.board.picture import draw_board, draw_relics
from game.ui.board.planning import Planning
from game.ui.board.prompt import draw_prompt
from game.ui.board.status import WIDTH, draw_status, has_status
from game.ui.board.verdict import sum_up
from game.ui.controls import widgets
from game.ui.controls.action_bar import draw_action_bar
from game.ui.controls.widgets import KeyHint
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import ACTIONS, HEADLINE, NOTES, STAGE, Box
from game.ui.fight.thinking import Thinking
from game.ui.fight.view import FightView, Term, Verdict, waiting_loses
from game.ui.input import keys
from game.ui.input.intents import Cell, Command, Intent, Slot

_STEPS: dict[Intent, tuple[int, int]] = {
    Command.UP: (0, -1),
    Command.LEFT: (-1, 0),
    Command.DOWN: (0, 1),
    Command.RIGHT: (1, 0),
}
_SPEECH = Box(4, 24, 684, 20)  # On the back wall, where it hides no tile.
_NEWS = Box(4, 1, 686, 44)
_HINT = Box(6, 443, 60, 22)
_STATUS = Box(STAGE.right - WIDTH - 4, 52, WIDTH, 400)
_SHIFTED = STAGE._replace(x=-50, width=STAGE.width + 50)
_WIDEST_BESIDE_STATUS = 7  # Columns.
_LAST_TURNS = 4


class BoardView(FightView[Animation]):
    voice = voice
    headline_notes = (
        "What it takes to win.",
        "Unless you are to hold out, you lose when the turns run out.",
    )

    def __init__(self, record: BoardRecord, settings: Settings) -> None:
        self._pointed: Tile | None = None
        self._planning: Planning | None = None
        super().__init__(record, settings, {}, {})

    @property
    def planning(self) -> Planning | None:
        return None if self.record.over or self.record.watched else self._planning

    @property
    def forced_action(self) -> str | None:
        frame = self.record.frame
        return frame.choices.forced if isinstance(frame, LiveFrame) else None

    def put_down(self) -> bool:
        if (planning := self.planning) is None or planning.ability is None:
            return False
        planning.put_down()
        return True

    def show_turn(self) -> None:
        super().show_turn()
        frame = self.record.frame
        cards = {Slot(index): name for index, name in enumerate(frame.held)}
        self._whole_bar = dict([*cards.items(), (Command.UNDO, UNDO), (Command.WAIT, WAITING)])
        self.deal(())
        self._planning, self._is_mid_turn = None, False
        self._is_hint_asked, self.hint_words, self._hinting = False, "", Thinking()
        self._way: Move = ()
        if isinstance(frame, LiveFrame) and frame.unit(PLAYER):
            self._planning = Planning(self.record.stage, frame, frame.choices)

    def action_for(self, intent: Intent) -> str | None:
        """Input skips the last turn's animation. A click or a wait then does nothing more."""
        was_busy, action = self.busy and not self._is_mid_turn, None
        self.settle()
        only_skips = was_busy and (isinstance(intent, Cell) or intent is Command.WAIT)
        if (planning := self.planning) is None or only_skips:
            return None
        planning.refusal, was_hinted = "", self._is_hint_asked
        self._is_hint_asked &= intent in _STEPS  # It stays up while the player walks to its tile.
        was_asked, before = self._was_asked(intent), (planning.frame, planning.choices)
        if intent in _STEPS:
            planning.step(*_STEPS[intent])
        elif intent in self.preview_steps:
            planning.next_target(self.preview_steps[intent])
        elif intent is Command.HINT and self._has_hints:
            self._is_hint_asked = not was_hinted
        elif intent is Command.UNDO:
            planning.undo()
        elif intent is Command.CONFIRM:
            action = planning.confirm()
        elif isinstance(intent, Cell):
            action = planning.click((intent.column, intent.row))
        elif intent in self._bar:
            action = planning.pick(self._bar[intent])
        self._act_out_step(planning, *before)
        if intent is Command.WAIT and not was_asked and planning.preview_of_waiting.loses:
            action, self._is_asking = None, True
            planning.refusal = waiting_loses("Ending the turn now")
        if planning.refusal:
            self._sound_alarm()
        return action

    def hover(self, intent: Intent | None) -> None:
        tile = (intent.column, intent.row) if isinstance(intent, Cell) else None
        self._pointed = tile
        if (planning := self.planning) is None:
            return
        if tile:
            planning.point_at(tile)
        else:
            name = self._bar.get(intent) if intent else None
            planning.point_at_card(name if name in self.record.frame.held else None)

    def update(self, seconds: float) -> set[str]:
        frame = self.record.frame
        if self._is_hint_asked and not self.hint_words and isinstance(frame, LiveFrame):
            self._hinting.start_or_continue(partial(self._finding_hint, frame))
        return super().update(seconds)

    def _finding_hint(self, frame: LiveFrame) -> Slices[None]:
        self.hint_words, self._way = yield from hinting(self.record.stage, frame, frame.choices)

    @property
    def _has_hints(self) -> bool:
        """Finding the finish is the puzzle, so it is shown only to a player who asks."""
        return self._settings.hints and self.record.stage.uses > 1

    def key_hints(self) -> list[KeyHint]:
        pairs = [
            (f"{keys.label(*_STEPS)} / click", "move"),
            ("A card's key", "preview it, and again to use it"),
            (f"Tab / {keys.label(Command.PREVIOUS, Command.NEXT)}", "another target"),
            (keys.label(Command.UNDO), "undo"),
        ]
        if self._has_hints:
            pairs.append((keys.label(Command.HINT), "a hint"))
        return pairs

    def draw_fight(self, canvas: Canvas) -> None:
        record, planning = self.record, self.planning
        arena = STAGE
        if has_status(record.stage):  # The board makes way for it, and the walls run under it.
            is_wide = record.stage.size[0] > _WIDEST_BESIDE_STATUS
            arena = STAGE._replace(width=_STATUS.x - 4) if is_wide else _SHIFTED
        self.draw_arena(canvas, arena)
        draw_relics(canvas, Box(STAGE.x + 4, 50, 52, 400), record.stage, record.frame)
        if has_status(record.stage):
            if self.busy:
                draw_status(canvas, _STATUS, record.stage, self._timeline.before, None)
            else:
                frame = planning.frame if planning else record.frame
                draw_status(canvas, _STATUS, record.stage, frame, planning)
        if self.speech and not (self.busy or self._timeline.is_announcing):
            words = f"{record.stage.friends[ALLY].name}: {self.speech}"
            widgets.tag(canvas, words, _SPEECH.centre, palette.AGENT, _SPEECH)
        if (line := self._prompt_lines(canvas)) and planning and not self.busy:
            if self._is_hint_asked:
                canvas.text(self.hint_words or "Thinking…", line, 14, palette.AGENT)
            else:
                draw_prompt(canvas, line, record.stage, planning)
        if planning and self._has_hints:
            widgets.button(canvas, _HINT, "Hint", Command.HINT)
        canvas.explain(HEADLINE._replace(width=140), self._log())
        lit = planning.shown_ability if planning else self._lit()
        bar = cards(record.stage, record.frame, self._bar, planning)
        draw = partial(draw_action_bar, canvas, bar, lit, not record.watched, NOTES)
        self._action_row.show(
            canvas, ACTIONS, (bar, lit, record.watched, keys.label(*self._bar)), draw
        )

    def draw_arena(self, canvas: Canvas, box: Box) -> None:
        timeline, pointed = self._timeline, self._pointed
        is_hinted = (
            self._settings.hints and self._settings.overlay != "off" and not self.record.over
        )
        if (planning := self.planning) and self.record.stage.uses > 1:
            is_hinted &= not planning.choices.taken and self._settings.overlay == "full"
        expected = hint(self.record.stage, self.record.frame) if is_hinted else None
        if self._is_hint_asked and self.planning and not self.planning.choices.taken:
            expected = first_use(self.record.frame, self._way)
        draw_board(
            canvas, box, self.record, timeline, self.planning, pointed, expected, self._clock
        )

    def draw_overlay(self, canvas: Canvas, full: bool) -> None:
        hints = self._settings.hints
        draw_overlay(canvas, self.record, full, hints, self.greeting, self._is_sprung())

    def _overlay_key(self) -> object:
        return self._is_sprung()

    def _is_sprung(self) -> bool:
        """Whether a step of this turn has sprung the set-up."""
        events = self.planning.choices.events if self.planning else ()
        events = self.record.turns[-1].events if self.record.over else events
        return any(event.kind == "sprung" for event in events)

    def draw_headline(self, canvas: Canvas) -> None:
        """Some walls are too busy to read it against."""
        canvas.tint(STAGE._replace(height=HEADLINE.bottom), palette.INK, 0.6)
        super().draw_headline(canvas)
        if relic := self._news:
            _draw_news(canvas, relic, self.speech)

    @property
    def _news(self) -> str | None:
        """A relic that the ally has just worked out. It has the top until the player acts."""
        planning, speech = self.planning, self.speech
        if (
            self.busy
            or self.is_announcing
            or (planning and (planning.can_undo or planning.ability))
        ):
            return None
        facts = speech.facts if isinstance(speech, Claim) else ()
        is_new = self.remarks and self.remarks[-1].turn == len(self.record.turns)
        found = (f.name for f in facts if isinstance(f, Believed) and f.table == "relics")
        return next(found, None) if is_new else None

    def glossary(self) -> list[Term]:
        stage, frame = self.record.stage, self.record.frame
        planning = self.planning
        hand = planning.choices.held(planning.tile) if planning else frame.held
        abilities = [
            Term(c.name, c.style or "", style_colour(stage, c.style), c.about, held.numbers)
            for c in stage.abilities
            if (held := hand.get(c.name))
        ]
        foes = [
            Term(
                b.name, "foe", palette.DANGER, "", b.about, sprites.looping(sheet_of(b), "idle", 0)
            )
            for b in stage.foes.values()
        ]
        relics = [
            Term(relic.name, "relic", palette.GOLD, "", relic.about, sprites.icon(name))
            for name, relic in stage.relics.items()
            if name in frame.relics
        ]
        return [*abilities, *foes, *relics]

    def verdict(self) -> Verdict:
        return sum_up(self.record)

    def _log(self) -> str:
        if not (turns := self.record.turns):
            return self.record.stage.about
        events = [event for event in turns[-1].events if event.kind != "walked"]
        lines = event_lines(self.record.stage, self.record.frames[-2], events)
        return f"Last turn. {'. '.join(lines)}"

    def _animate(self) -> Animation:
        record = self.record
        if not record.turns:
            return Animation(record.stage, record.frame)
        before, events = record.frames[-2], record.turns[-1].events
        if self._planning and not record.watched:  # Its steps have been acted out already.
            shown = self._planning.choices.events
            if shown and events[: len(shown)] == shown:
                before, events = self._planning.frame, events[len(shown) :]
        events = *events, *record.frame.ally_events
        return Animation(record.stage, before, events, has_moved=not record.watched)

    def _act_out_step(self, planning: Planning, frame: Frame, before: Choices) -> None:
        """If the player has just taken one."""
        if len(planning.choices.taken) > len(before.taken):
            events = planning.choices.events[len(before.events) :]
            self._timeline = Animation(self.record.stage, frame, events, has_moved=True)
            self._timeline.calm, self._is_mid_turn = self._settings.reduced_motion, True

    def _conclusion(self, played: int) -> object:
        return voice.sure_of(self.record.frames[played])

    def _headline(self, turn: int) -> tuple[str, str, bool]:
        stage, frame = self.record.stage, self.record.frame
        foes = [stage.foes[unit.kind] for unit in frame.units if unit.number >= FIRST_FOE]
        goal = f"Foes: {len(foes)} here, {frame.waiting} to come"
        if leader := next((foe for foe in foes if foe.leader), None):
            goal = f"{'Bait' if leader.veiled else 'Defeat'} {leader.name}"
            goal += f": phase {leader.phase}" * bool(leader.phase)
        goal = stage.goal_words if stage.goal != "clear" else goal
        clock = f"Turn {turn}/{stage.turn_limit}"
        late = min(_LAST_TURNS, stage.turn_limit // 4) * (stage.goal != "hold")
        return "" if self.record.over else goal, clock, turn > stage.turn_limit - late


def _draw_news(canvas: Canvas, relic: str, speech: str) -> None:
    canvas.fill(_NEWS, palette.NAMED["teal-dark"], radius=8)
    canvas.outline(_NEWS, palette.GOLD, 2, radius=8)
    face = sprites.looping("robot", "idle", 0)
    canvas.sprite(face, (_NEWS.x + 26, _NEWS.centre[1]), canvas.zoom(2))
    canvas.icon(relic, (_NEWS.right - 26, _NEWS.centre[1]), 36)
    canvas.text(speech, _NEWS.inset(50, 0), 17, palette.BRIGHT, CENTRE)
