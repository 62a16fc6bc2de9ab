"""The first screen."""

from dataclasses import replace
from functools import partial

from game.core.memory.dossier import Dossier, read_dossier
from game.core.memory.habits import Heading
from game.core.records.replay import EXPEDITION
from game.core.setup import DEFAULT_PLAYER, Setup, fresh_seed
from game.expedition.run import Run
from game.modes import TYPED_NAMES, modes_typed_as
from game.storage.errors import InputError
from game.storage.players import load_player
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, Row
from game.ui.drawing import lighting, palette, sprites
from game.ui.drawing.armoury import armed_hero
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.drawing.night import draw_night
from game.ui.expedition.opening import saved_run
from game.ui.expedition.start import StartScene
from game.ui.expedition.words import PITCH
from game.ui.looks import LOOKS
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.players import PlayersScene
from game.ui.scenes.scene import Stack
from game.ui.scenes.settings import SettingsScene
from game.ui.scenes.setup_pages import FightsScene, MenuState, WorkingsScene

# What the ally and the rival say to a stranger, and what they quote from the dossier otherwise.
_GREETINGS = (
    ("I am Cog! Fight your way, and I will learn it.", (Heading.TEMPERAMENT, Heading.REACH)),
    ("I am Vesper. I learn too.", (Heading.TELL, Heading.REACH)),
)
_SPEECH = Box(16, 236, 590, 120)
_FEET, _ZOOM = 452, 6


class MenuScene(PageScene):
    title = "ADAPTIVE ARENA"
    motto = "An AI that learns how you play, and shows its thinking"

    def __init__(self, stack: Stack, setup: Setup, as_guest: bool = False) -> None:
        """The fights that it starts keep the seed, the player and the files of `setup`."""
        known = setup.player or stack.settings.player.strip() or DEFAULT_PLAYER
        self._state = MenuState(setup, None if as_guest else known)
        self._progress = ""  # Of the player's expedition, if one is under way.
        if setup.difficulty and setup.bot is None:  # As `play --difficulty` gave it.
            stack.settings.difficulty = setup.difficulty
        super().__init__(stack, LOOKS["board"])
        self.resume()

    @property
    def player(self) -> str | None:
        return self._state.player

    def resume(self) -> None:
        run = saved_run(self._stack, self.player)  # First: upgrading one adds to the save.
        self._progress = ""
        if run:
            self._progress = f"fight {len(run.rounds) + 1} of {len(run.course().file.stages)}"
        self.greetings = [greeting for greeting, _ in _GREETINGS]
        for index, dossier in enumerate(self._dossiers()):
            habits = (habit for each in _GREETINGS[index][1] for habit in dossier.habits[each])
            self.greetings[index] = next((h.sentence for h in habits), self.greetings[index])
        super().resume()

    def _dossiers(self) -> list[Dossier]:
        notify = self._stack.notify
        try:
            save = load_player(self.player, notify) if self.player else None
            return [read_dossier(save, modes_typed_as(n), notify) for n in TYPED_NAMES if save]
        except InputError as error:
            notify(str(error))
            return []

    def _rows(self) -> list[Row]:
        stack, state = self._stack, self._state
        return [
            Button("Expedition", self._open_expedition, PITCH, self._progress),
            Button(
                "Dossier",
                self._open_dossier,
                "What Cog and Vesper know of you. Change who is playing here, too.",
                self.player or "a guest",
            ),
            Button(
                "Single fights",
                lambda: stack.push(FightsScene(stack, state, self._run_setup)),
                "Play or watch the boss fight and the duel of the two papers, or see a replay.",
            ),
            Button(
                "How the AI works",
                lambda: stack.push(WorkingsScene(stack, state)),
                "A ten-minute tour, a workshop with the AI's knobs, and the build of its models.",
            ),
            Button(
                "Settings",
                lambda: stack.push(SettingsScene(stack, self._look)),
                "Sound, motion and keys.",
            ),
            Button("Quit", stack.quit, "A run is saved after every turn."),
        ]

    def _draw_page(self, canvas: Canvas) -> None:
        draw_night(canvas, brightness=1)
        widgets.title(canvas, self.title, Box(0, 26, 960, 76))
        canvas.text(self.motto, Box(0, 98, 960, 22), 16, palette.BRIGHT, CENTRE, outlined=True)
        cast = (
            (armed_hero(None, "melee"), 90, palette.PLAYER),
            (sprites.sheet("robot"), 205, palette.AGENT),
            (sprites.sheet("rival"), 490, palette.NAMED["violet"]),
        )
        for number, (sheet, x, colour) in enumerate(cast):
            image = sprites.looping(sheet, "idle", self._clock * 2.5 + number * 0.4)
            zoom = canvas.zoom(_ZOOM)
            lighting.add_glow(canvas, middle := (x, _FEET - 8 * _ZOOM), colour, 18, zoom)
            canvas.sprite(lighting.shadow(14), (x, _FEET), zoom)
            canvas.sprite(image, middle, zoom, mirrored=sheet is cast[-1][0])
        for line, (_, x, _) in zip(self.greetings, cast[1:], strict=True):
            head = x, _FEET - 16 * _ZOOM
            widgets.bubble(canvas, line, widgets.bubble_for(canvas, line, head, _SPEECH), head)
        self.list.draw(canvas, Box(636, 160, 284, 300).grid(1, len(self.list.rows), gap=8))
        canvas.tint(strip := Box(0, 478, 960, 62), palette.INK, 0.7)
        about = self.list.rows[self.list.focus].about
        canvas.text(about, strip.inset(16, 6)._replace(height=30), 15, palette.BRIGHT, CENTRE)

    def _open_expedition(self) -> None:
        try:
            self._stack.push(StartScene(self._stack, Run(self._run_setup()).setup, at_highest=True))
        except InputError as error:
            self._stack.notify(str(error))

    def _run_setup(self) -> Setup:
        setup = Setup(EXPEDITION, seed=fresh_seed(), player=self.player, guest=not self.player)
        models, difficulty = self._state.models, self._stack.settings.difficulty
        return replace(setup, models=models, difficulty=difficulty)

    def _open_dossier(self) -> None:
        stack = self._stack
        players = partial(PlayersScene, stack, self._look, self._choose_player, self.player)
        change = Button("Change player", lambda: stack.push(players()))
        stack.push(DossierScene(stack, self.player, offers=[change]))

    def _choose_player(self, name: str | None) -> None:
        self._state.player = name
        if name:
            self._stack.settings.player = name
            self._stack.save_settings()
        self._stack.to_menu()
