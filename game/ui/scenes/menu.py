"""The first screen."""

from collections import Counter
from dataclasses import replace
from functools import partial

from game.core.records.replay import EXPEDITION
from game.core.setup import DEFAULT_PLAYER, Setup, fresh_seed
from game.expedition.run import Run
from game.expedition.state import RunState
from game.modes import TYPED_NAMES
from game.storage.errors import InputError
from game.storage.players import load_player
from game.storage.save_format import History, Save
from game.ui import launch
from game.ui.controls.menu_list import Button, Choice, Row
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.expedition.start import StartScene, continue_button, saved_run
from game.ui.expedition.words import PITCH
from game.ui.looks import LOOKS
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.lineup import PlayScene, WatchScene, WorkshopLineupScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.players import PlayersScene
from game.ui.scenes.replays import ReplaysScene
from game.ui.scenes.scene import Stack
from game.ui.scenes.settings import SettingsScene
from game.ui.tour.scene import open_tour

_LEARN = "Learn to play"  # Where a newcomer starts.


class MenuScene(PageScene):
    title = "ADAPTIVE ARENA"
    motto = "An AI that learns how you play, and shows its thinking"

    def __init__(self, stack: Stack, setup: Setup, as_guest: bool = False) -> None:
        """The fights that it starts keep the seed, the player and the files of `setup`."""
        self._given, self._mode, self._seed = setup, setup.mode, setup.seed
        self._scenarios = {setup.mode: setup.scenario}  # The last one chosen in each mode.
        known = setup.player or stack.settings.player.strip() or DEFAULT_PLAYER
        self.player = None if as_guest else known
        self._save: Save | None = None
        self._run: RunState | None = None  # The player's expedition, if one is under way.
        if setup.difficulty and setup.bot is None:  # As `play --difficulty` gave it.
            stack.settings.difficulty = setup.difficulty
        super().__init__(stack, LOOKS[setup.mode])
        self.resume()

    def suggest_lesson(self) -> None:
        if not (self._stack.settings.taught or self._past.played or self._run):
            self.list.focus = [row.name for row in self.list.rows].index(_LEARN)

    @property
    def _past(self) -> History:
        return self._save.modes.get(self._mode, History()) if self._save else History()

    def resume(self) -> None:
        self._run = saved_run(self._stack, self.player)  # First: upgrading one adds to the save.
        try:
            self._save = load_player(self.player, self._stack.notify) if self.player else None
        except InputError as error:
            self._save = None
            self._stack.notify(str(error))
        super().resume()

    def _rows(self) -> list[Row]:
        stack, look, welcome = self._stack, self._look, self._welcome()
        keep = partial(self._scenarios.__setitem__, self._mode)
        titles = [LOOKS[name].title for name in TYPED_NAMES]
        models = self._given.models
        return [
            *self._continue_row(),
            Button(
                "Expedition",
                self._open_expedition,
                PITCH,
            ),
            Button(
                "Play",
                lambda: stack.push(PlayScene(stack, self._setup(), keep, self.player)),
                welcome,
            ),
            Button(
                "Watch",
                lambda: stack.push(WatchScene(stack, self._setup(), keep)),
                "A bot plays in your place. Slow it down, change its style, take over, or put two "
                "agents side by side.",
            ),
            Button(
                _LEARN,
                self._learn,
                f"New here? A short fight that teaches you by doing. {look.pitch}",
            ),
            Button(
                "Tour of the AI",
                lambda: open_tour(stack, models=models),
                "Ten minutes on how the ally and the rival read you. Play a few turns, bet on "
                "what will happen, and see it run.",
            ),
            Button(
                "Workshop",
                lambda: stack.push(WorkshopLineupScene(stack, self._setup(), keep)),
                "Turn the AI's knobs, compare two settings, look inside a model and watch one "
                "being built.",
            ),
            Choice("Mode", titles, titles.index(look.title), self._choose_mode),
            Button(
                "Player",
                lambda: stack.push(PlayersScene(stack, look, self._choose_player, self.player)),
                welcome or "The agents keep what they learn about each player by name.",
                value=self.player or "a guest",
            ),
            Button(
                "Dossier",
                self._open_dossier,
                "What your ally and your rival believe of you, and how often they are right.",
            ),
            Button("Replays", lambda: stack.push(ReplaysScene(stack, look)), "Your latest fights."),
            Button(
                "Build the model",
                lambda: launch.build(stack, self._setup()),
                "Let the AI learn the scenario last chosen afresh, in simulated fights. "
                "This is never required: a missing model is built when you play.",
            ),
            Button(
                "Settings",
                lambda: stack.push(SettingsScene(stack, look)),
                "Sound, motion and keys.",
            ),
            Button("Quit", stack.quit),
        ]

    def _draw_list(self, canvas: Canvas, box: Box) -> None:
        """However many rows there are, they share one page."""
        self.list.draw(canvas, box.inset(0, -16).grid(1, len(self.list.rows), gap=3))

    def _continue_row(self) -> list[Button]:
        if not (self._run and self.player):
            return []
        return [continue_button(self._stack, self._run, self._run_setup())]

    def _open_expedition(self) -> None:
        try:
            self._stack.push(StartScene(self._stack, Run(self._run_setup()).setup))
        except InputError as error:
            self._stack.notify(str(error))

    def _run_setup(self) -> Setup:
        setup = Setup(EXPEDITION, seed=fresh_seed(), player=self.player, guest=not self.player)
        return replace(setup, models=self._given.models, difficulty=self._stack.settings.difficulty)

    def _open_dossier(self) -> None:
        if self.player:
            self._stack.push(DossierScene(self._stack, self.player))
        else:
            self._stack.notify("Nothing is kept of a guest. Choose a player to have a dossier.")

    def _welcome(self) -> str:
        past = self._past
        if not past.played:
            return ""
        used = Counter(action for fight in past.fights for action in fight.player_actions)
        favourites = ", ".join(action for action, _ in used.most_common(3))
        record = self._look.score_line.format(wins=past.agent_wins, played=past.played)
        habit = f" You have used these most: {favourites}." if favourites else ""
        return f"Welcome back, {self.player}. {record}{habit}"

    def _setup(self) -> Setup:
        """Each uses a new seed."""
        self._seed += 1
        return Setup(
            self._mode,
            seed=self._seed,
            scenario=self._scenarios.get(self._mode),
            models=self._given.models,
            guest=not self.player,
        )

    def _learn(self) -> None:
        setup = Setup(
            self._mode, self._look.teacher, difficulty="easy", models=self._given.models, guest=True
        )
        launch.lesson(self._stack, setup)

    def _choose_mode(self, index: int) -> None:
        self._mode, self._look = TYPED_NAMES[index], LOOKS[TYPED_NAMES[index]]

    def _choose_player(self, name: str | None) -> None:
        self.player = name
        if name:
            self._stack.settings.player = name
            self._stack.save_settings()
        self._stack.to_menu()
