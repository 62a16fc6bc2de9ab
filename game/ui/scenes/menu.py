"""The first screen."""

from dataclasses import replace

from game.match.setup import DEFAULT_PLAYER, Setup
from game.ui import menu_list, palette, widgets
from game.ui.canvas import CENTRE, Canvas
from game.ui.geometry import CORNER, Box, Column
from game.ui.intents import Command, Intent
from game.ui.looks import LOOKS
from game.ui.menu_list import Button, Choice, MenuList
from game.ui.scenes.help import HelpScene
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.scene import Scene, Stack


class MenuScene(Scene):
    def __init__(self, stack: Stack, setup: Setup) -> None:
        """The fights that it starts keep the seed, the player and the files of `setup`."""
        self._stack, self._setup = stack, setup
        self._clock = 0.0
        self._mode = Choice("Mode", [look.title for look in LOOKS.values()])
        self._mode.index = list(LOOKS).index(setup.mode)
        self._lay_out()

    def handle(self, intent: Intent) -> None:
        if intent is Command.HELP:
            self._stack.push(HelpScene(self._stack, self._look))
            return
        mode, focus = self._mode.index, self._list.focus
        self._list.handle(intent)
        if self._mode.index != mode:
            self._lay_out()
            self._list.focus = focus

    def hover(self, intent: Intent | None) -> None:
        self._list.hover(intent)

    def update(self, seconds: float) -> None:
        self._clock += seconds

    def draw(self, canvas: Canvas) -> None:
        widgets.title(canvas, "ADAPTIVE ARENA", Box(0, 34, 960, 64))
        motto = "An AI that learns how you play, and shows its thinking"
        canvas.text(motto, Box(0, 98, 960, 22), 15, palette.TEXT, CENTRE)
        self._look.poster(canvas, Box(48, 144, 480, 270), self._clock)
        canvas.paragraph(self._look.pitch, Box(48, 426, 480, 80), 14, palette.TEXT, CENTRE)
        self._list.draw(canvas, Box(552, 144, 360, 270).grid(1, len(self._list.rows), gap=8))
        column = Column(Box(552, 426, 360, 90))
        agent = list(self._look.agents.items())[self._agent.index]
        bot = list(self._look.bots.values())[self._bot.index]
        canvas.text(agent[0], column.take(15), 12, palette.AGENT)
        canvas.text(agent[1].about, column.take(17), 12)
        column.take(8)
        canvas.text(f"{bot.label} (plays when you watch)", column.take(15), 12, palette.PLAYER)
        canvas.text(bot.about, column.take(17), 12)
        full_screen, help_ = CORNER.grid(2, gap=4)
        widgets.button(canvas, full_screen, "Full screen", Command.FULL_SCREEN)
        widgets.button(canvas, help_, "Help", Command.HELP)
        widgets.hints(canvas, menu_list.HINTS)

    def _lay_out(self) -> None:
        look = self._look = list(LOOKS.values())[self._mode.index]
        agents = [f"{name} ({blurb.label})" for name, blurb in look.agents.items()]
        self._agent = Choice(look.agent_role, agents)
        self._bot = Choice("Bot", [blurb.label for blurb in look.bots.values()])
        self._list = MenuList(
            [
                Button("Play", lambda: self._start(None)),
                Button("Watch a bot play", lambda: self._start(list(look.bots)[self._bot.index])),
                *([self._mode] if len(LOOKS) > 1 else []),
                self._agent,
                self._bot,
                Button("Quit", self._stack.quit),
            ]
        )

    def _start(self, bot: str | None) -> None:
        mode, agent = list(LOOKS)[self._mode.index], list(self._look.agents)[self._agent.index]
        scenario = self._setup.scenario if mode == self._setup.mode else None
        player = None if bot else self._setup.player or DEFAULT_PLAYER
        setup = replace(
            self._setup, mode=mode, agent=agent, bot=bot, scenario=scenario, player=player
        )
        self._setup = replace(self._setup, seed=setup.seed + 1)  # The next fight has other luck.
        self._stack.push(LoadingScene(self._stack, setup))
