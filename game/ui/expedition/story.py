"""The end of a run: its picture, its score, the player's records, and what to play next."""

from collections.abc import Callable
from functools import partial
from math import inf

from game.board.records.choices import LiveFrame
from game.board.records.turns import BoardRecord
from game.core.jobs.job import Slices
from game.core.setup import fresh_seed
from game.expedition.levels import Level
from game.expedition.portrait import portrait_of
from game.expedition.scoring import Records, percent, score, score_parts
from game.expedition.session import RunSession
from game.storage.errors import InputError
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.drawing.night import draw_dawn, draw_night
from game.ui.expedition import words
from game.ui.expedition.portrait import draw_portrait, save_portrait
from game.ui.fight.thinking import Thinking
from game.ui.input import keys
from game.ui.input.intents import Command, Intent
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.scene import ListScene, Stack

Again = Callable[..., None]  # Starts another run with the same cast, and these fields of a setup.

_PICTURE = Box(16, 56, 672, 378)
_SIDE = Box(700, 56, 244, 378)


class StoryScene(ListScene):
    def __init__(self, stack: Stack, run_session: RunSession, again: Again) -> None:
        self._stack, self._run = stack, run_session.run
        state, save = self._run.state, run_session.players_save()
        self.portrait = portrait_of(self._run)
        self.records = Records.of(save.runs, state.expedition) if save else None
        self._earlier = Records(
            [r for r in self.records.runs if r.id != state.id] if self.records else []
        )
        start = partial(again, difficulty=state.difficulty, level=state.level, daily=None)
        buttons = [
            Button("New run", partial(start, seed=fresh_seed()), self._what_is_next()),
            Button(
                "Same seed",
                partial(start, seed=state.seed, daily=state.daily),
                "The same road, drafts and foes.",
            ),
            Button(
                f"Save picture ({keys.label(Command.EXPORT)})",
                self._save_picture,
                "Write the picture as a file, to send to a friend.",
            ),
            Button("Menu", stack.to_menu, words.moral(self._run)),
        ]
        if save:
            dossier = partial(DossierScene, stack, save.name)
            about = "What Cog and Vesper now know of you, from all your fights."
            buttons.insert(-1, Button("Dossier", lambda: stack.push(dossier()), about))
        if level := self._next_level:
            harder = partial(start, seed=fresh_seed(), level=level)
            buttons.insert(0, Button(f"Play level {level}", harder, self._what_is_next()))
        self.list = MenuList(buttons)
        self.hindsight, self._thinking = "", Thinking()
        if state.is_lost and (record := run_session.last_fight):
            self._thinking.start(self._looking_back(record))

    def _looking_back(self, record: BoardRecord) -> Slices[None]:
        if isinstance(frame := record.frames[-2], LiveFrame):
            way = yield from frame.choices.way_to(lambda preview: not preview.loses)
            self.hindsight = words.last_chance(record, way)

    def update(self, seconds: float) -> None:
        self._thinking.advance()

    def picture_lasts(self) -> float:
        return 0.2 if self._thinking.is_busy else inf

    @property
    def _next_level(self) -> Level | None:
        level = self._run.state.level
        return Level(level + 1) if self._run.is_won and level < len(Level) else None

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.to_menu()
        elif intent is Command.EXPORT:
            self._save_picture()
        else:
            self.list.handle(intent)

    def draw(self, canvas: Canvas) -> None:
        run = self._run
        (draw_dawn if run.is_won else draw_night)(canvas)
        fell = f"The expedition ends at {run.course.title_of(run.state.rounds[-1].encounter)}"
        headline, tone = (
            (run.course.file.ending, palette.GOLD) if run.is_won else (fell, palette.WARM)
        )
        widgets.title(canvas, headline, Box(16, 2, 928, 34 if run.state.is_lost else 50), tone)
        canvas.text(self.hindsight, Box(16, 34, 928, 20), 15, palette.BRIGHT, CENTRE)
        if area := canvas.rect(_PICTURE).clip(canvas.surface.get_rect()):
            draw_portrait(Canvas(canvas.surface.subsurface(area)), run, self.portrait)
        widgets.panel(canvas, _SIDE)
        column = Column(_SIDE.inset(12, 8))
        self._draw_score(canvas, column)
        self._draw_records(canvas, column)
        about = self.list.rows[self.list.focus].about
        canvas.text(about, Box(16, 444, 928, 34), 16, palette.BRIGHT, CENTRE)
        self.list.draw(canvas, Box(16, 486, 928, 40).grid(len(self.list.rows), gap=8))

    def _draw_score(self, canvas: Canvas, column: Column) -> None:
        state = self._run.state
        canvas.text("SCORE", column.take(20), 14, palette.AGENT)
        for part in (each for each in score_parts(state) if each.times):
            name = part.name + f" ({part.times})" * (part.times > 1)
            _draw_line(canvas, column.take(19), name, f"{part.points:,}")
        terms = f"{state.difficulty.capitalize()}, level {state.level}"
        _draw_line(canvas, column.take(19), terms, f"× {percent(state)}%")
        row, is_best = column.take(34), self._earlier.runs and score(state) > self._earlier.best
        canvas.text("A new best!" if is_best else "In all", row, 16, palette.GOLD)
        canvas.text(f"{score(state):,}", row, 26, palette.GOLD, RIGHT)

    def _draw_records(self, canvas: Canvas, column: Column) -> None:
        canvas.text("YOUR RECORDS", column.take(22), 14, palette.AGENT)
        if not self.records:
            canvas.text("Only a named player has any.", column.take(19), 14, palette.MUTED)
        for name, value in words.records(self.records).items() if self.records else ():
            _draw_line(canvas, column.take(19), name.capitalize(), value)
        if self.records and len(self.records.styles) > len(self._earlier.styles):
            canvas.text(f"New: {self.portrait.style}", column.take(19), 14, palette.GOLD)
        column.take(6)
        if (played := self._run.state.level) < len(Level):
            level = Level(played + 1)
            is_open = self._run.is_won or (self.records and self.records.opened >= level)
            opening = f"Level {level} is open" if is_open else f"A win opens level {level}"
            canvas.text(f"{opening}:", column.take(20), 15, palette.INSIGHT)
            rule = f"{level.title}. {level.rule}"
            widgets.fitted_paragraph(canvas, rule, column.rest, 14, palette.TEXT)

    def _what_is_next(self) -> str:
        if not self.records:
            return "A new road and new weapons."
        course = self._run.course
        had = self._earlier.keepsakes(course)
        new = [course.common.relics[n].name for n in self.records.keepsakes(course) if n not in had]
        if new:
            return f"Unlocked as keepsakes: {', '.join(new)}. A new run can start with one."
        return "Cog remembers what you notice, and Vesper keeps her notes."

    def _save_picture(self) -> None:
        try:
            path = save_portrait(self._run, self.portrait)
            self._stack.notify(self._stack.platform.hand_over(path))
        except InputError as error:
            self._stack.notify(str(error))


def _draw_line(canvas: Canvas, row: Box, name: str, value: str) -> None:
    canvas.text(name, row._replace(width=row.width - 58), 14)
    canvas.text(value, row, 14, palette.BRIGHT, RIGHT)
