"""Learning a player's style from the result screen, and what came of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.core.host import Host
from game.core.models.coaching import Coach, LearningReport
from game.core.session import AnySession
from game.storage.errors import InputError
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.input.intents import Command, Intent
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.scene import Scene, Stack

_OFFER = "The rival trains against a stand-in made from your duels, and keeps what works."
_WHY = (
    "Your rival is making a stand-in from your recorded duels, and training against that. She "
    "keeps what she learns only if it also wins on duels that she did not train on."
)


def learning_button(stack: Stack, session: AnySession) -> Button:
    """If the counter that is learned is adopted, the next round has it."""

    def learn(coach: Coach[Any], host: Host) -> Callable[[], Scene]:
        report = host.run(coach.learn)
        session.is_outdated |= report.adopted
        return partial(LearnedScene, stack, report, session.agent.uses_counters)

    def press() -> None:
        if not (coach := session.game.coach(session.stores.host)):
            stack.notify(
                "Only a named player's duels are recorded, so choose one in the menu first."
            )
            return
        try:
            obstacle = stack.platform.why_no_compiler or coach.obstacle()
        except InputError as error:
            obstacle = str(error)
        if obstacle:
            stack.notify(obstacle)
        else:
            stack.push(LoadingScene(stack, partial(learn, coach), _WHY))

    return Button("Learn my style", press, _OFFER)


class LearnedScene(Scene):
    translucent = True
    still = True

    def __init__(self, stack: Stack, report: LearningReport, is_used: bool) -> None:
        self._stack, self.report, self._is_used = stack, report, is_used

    def handle(self, intent: Intent) -> None:
        if intent in (Command.BACK, Command.CONFIRM):
            self._stack.pop()

    def draw(self, canvas: Canvas) -> None:
        report = self.report
        colour = palette.AGENT if report.adopted else palette.GOLD
        widgets.panel(canvas, box := Box(160, 60, 640, 420), colour)
        column = Column(box.inset(24, 12))
        headline = "She has a new plan" if report.adopted else "Nothing better found"
        widgets.title(canvas, headline, column.take(48), colour)
        canvas.text(f"What {report.duels} of your duels show", column.take(22), 13, palette.AGENT)
        habits = Column(column.take(100))
        for habit in report.habits:
            canvas.text(habit[0].upper() + habit[1:], habits.take(19), 13)
        test = "Her lead in health in practice, on duels that she did not train on"
        canvas.text(test, column.take(24), 13, palette.AGENT)
        facts = {
            "her best plan so far": f"{report.best_margin:+.0f}",
            "with the new plan": f"{report.margin:+.0f}",
            "gain": f"{report.gain:+.0f} ± {report.interval:.0f}",
        }
        widgets.facts(canvas, column.take(56), facts)
        column.take(16)
        canvas.paragraph(self._advice(), column.take(60), 14, align=CENTRE)
        widgets.button(canvas, Box(410, 428, 140, 32), "Continue", Command.CONFIRM)

    def _advice(self) -> str:
        if not self.report.adopted:
            return "She keeps the plans that she has. More duels may show her more."
        if not self._is_used:
            return "She will use the plan on normal and hard, but not in this duel's rematch."
        return (
            "From the next duel on, she uses this plan for as long as you keep to these habits. "
            "Change them, and she has to think again."
        )
