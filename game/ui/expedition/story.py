"""The end of a run: its relics, the player's style over time, and what each mind made of it."""

from collections.abc import Callable
from functools import partial
from typing import cast

from game.core.setup import DIFFICULTIES, fresh_seed
from game.expedition.course_file import DUEL
from game.expedition.run import Run
from game.expedition.session import RunSession
from game.expedition.state import EncounterResult, RunState, favourite
from game.storage.settings import Difficulty
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.expedition import words
from game.ui.expedition.trail import draw_carried
from game.ui.fight.mind import labelled_bar
from game.ui.input.intents import Command, Intent
from game.ui.scenes.scene import ListScene, Stack

Again = Callable[[RunState], None]  # Starts another run, with the same cast.

_COLUMNS = Box(96, 134, 848, 300)


class StoryScene(ListScene):
    still = True

    def __init__(self, stack: Stack, run_session: RunSession, again: Again) -> None:
        self._stack, self._run, self._again = stack, run_session.run, again
        seed, level = self._run.state.seed, self._run.state.difficulty
        buttons = [
            Button("New run", partial(self._start, fresh_seed(), level)),
            Button("The same seed again", partial(self._start, seed, level)),
            Button("Menu", stack.to_menu),
        ]
        if self._run.is_won and level != DIFFICULTIES[-1]:
            harder = cast(Difficulty, DIFFICULTIES[DIFFICULTIES.index(level) + 1])
            buttons.insert(
                0, Button(f"Play on {harder}", partial(self._start, fresh_seed(), harder))
            )
        self.list = MenuList(buttons)

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.to_menu()
        else:
            self.list.handle(intent)

    def draw(self, canvas: Canvas) -> None:
        run, state = self._run, self._run.state
        fell = f"The expedition ends at {run.course.title_of(state.rounds[-1].encounter)}"
        headline, tone = (
            (run.course.file.ending, palette.GOLD) if run.is_won else (fell, palette.DANGER)
        )
        widgets.title(canvas, headline, Box(0, 8, 960, 44), tone)
        share = (
            f"Seed {state.seed} on {state.difficulty}. Anyone with this seed gets the same road."
        )
        canvas.text(share, Box(0, 52, 960, 20), 13, palette.MUTED, CENTRE)
        draw_carried(canvas, Box(24, 80, 912, 46), run)
        for label, top, height in (
            ("You used", 178, 56),
            ("Its reading", 242, 96),
            ("In words", 346, 40),
        ):
            canvas.text(label, Box(8, top, 80, height), 13, palette.AGENT, RIGHT)
        for stage, box in enumerate(_COLUMNS.grid(len(run.route), gap=6)):
            widgets.panel(canvas, box)
            if stage < run.stage:
                _draw_round(canvas, Column(box.inset(5, 4)), run, stage)
            else:
                canvas.text("not reached", box, 12, palette.FAINT, CENTRE)
        canvas.text(words.moral(run), Box(16, 440, 928, 40), 14, palette.BRIGHT, CENTRE)
        self.list.draw(canvas, Box(80, 488, 800, 38).grid(len(self.list.rows), gap=10))

    def _start(self, seed: int, difficulty: Difficulty) -> None:
        self._again(RunState(seed=seed, expedition=self._run.course.name, difficulty=difficulty))


def _draw_round(canvas: Canvas, column: Column, run: Run, stage: int) -> None:
    played = run.state.rounds[stage]
    is_duel = played.encounter == DUEL
    canvas.text(
        "Duel" if is_duel else run.course.title_of(played.encounter).removeprefix("The "),
        column.take(20),
        14,
        palette.BRIGHT,
        CENTRE,
    )
    outcome = f"{words.outcome_of(played)}, {played.turns} turns"
    canvas.text(
        outcome, column.take(20), 12, palette.GOOD if played.won else palette.DANGER, CENTRE
    )
    shares, styles = played.used, sorted(played.used, key=lambda s: -played.used[s])[:3]
    is_by_class = not (is_duel or run.course.common.sets_up_moves)
    if is_by_class:
        styles = run.course.scenarios[played.encounter].styles
    elif not is_duel:  # Each weapon keeps to one class, so its abilities say more.
        shares = {name: count / sum(played.uses.values()) for name, count in played.uses.items()}
        styles = sorted(shares, key=lambda name: -shares[name])[:3]
    rows = column.take(56).grid(1, max(3, len(styles)), gap=2)
    for number, (style, row) in enumerate(zip(styles, rows, strict=False)):
        share, colour = (
            shares.get(style, 0),
            palette.series(number) if is_by_class else palette.INSIGHT,
        )
        labelled_bar(canvas, row, style, f"{share:.0%}", share, colour)
    column.take(8)
    chart = column.take(96)
    if played.beliefs:
        _draw_beliefs(canvas, chart, played)
    elif is_duel:
        canvas.sprite(sprites.looping("rival", "idle", 0), chart.centre, canvas.zoom(4))
    column.take(8)
    canvas.paragraph(words.what_it_made_of_you(run, stage), column.rest, 12, align=CENTRE)


def _draw_beliefs(canvas: Canvas, box: Box, played: EncounterResult) -> None:
    """A column for each turn, shared among the classes in the order of the bars above."""
    for belief, cell in zip(played.acted_on, box.grid(len(played.beliefs)), strict=True):
        column = Column(cell)
        for number, share in enumerate(belief.values()):
            canvas.fill(column.take(cell.height * share), palette.series(number))
    if style := favourite(played.acted_on[-1]):
        canvas.text(style, box, 13, palette.BRIGHT, CENTRE, outlined=True)
    canvas.explain(
        box, "The ally's belief in each class when it chose on each turn, from left to right."
    )
