"""The pages that start a single fight, the tour, the workshop and a build."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

from game.core.setup import Setup
from game.modes import MODES, TYPED_NAMES, mode_for
from game.storage.errors import InputError
from game.storage.settings import Difficulty
from game.ui import launch
from game.ui.controls.menu_list import Button, Choice, Row, choice_among
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.expedition.opening import start_new_run
from game.ui.fight.look import Blurb
from game.ui.looks import LOOKS
from game.ui.scenes.page import PageScene
from game.ui.scenes.replays import ReplaysScene
from game.ui.scenes.scenarios import make_copy, offers
from game.ui.scenes.scene import Stack
from game.ui.tour.scene import open_tour
from game.ui.workshop.scene import open_workshop

_WATCHING = "A bot plays in your place. Slow it down, change its style, or take over."

Options = Mapping[Any, Blurb]  # By the value that each gives to a field of the setup.


class MenuState:
    """What the menu's pages share: the player, and the mode and scenarios last chosen."""

    def __init__(self, given: Setup, player: str | None) -> None:
        self.player = player
        self.mode = given.mode
        self.models = given.models
        self._seed = given.seed
        self.scenarios = {given.mode: given.scenario}

    def setup(self, mode: str) -> Setup:
        """Each uses a new seed."""
        self._seed += 1
        scenario, is_guest = self.scenarios.get(mode), not self.player
        return Setup(mode, seed=self._seed, scenario=scenario, models=self.models, guest=is_guest)


class FightsScene(PageScene):
    title = "Single fights"
    motto = "The two papers' own fights, with rules of their own"

    def __init__(self, stack: Stack, menu: MenuState, run_setup: Callable[[], Setup]) -> None:
        self._menu, self._run_setup = menu, run_setup
        super().__init__(stack, LOOKS[TYPED_NAMES[0]])

    def _rows(self) -> list[Row]:
        stack, menu = self._stack, self._menu
        looks = {mode: LOOKS[mode] for mode in TYPED_NAMES}
        fights = [
            *(
                (x, Button(x.title, partial(self._play, mode), x.pitch))
                for mode, x in looks.items()
            ),
            *(
                (x, Button(f"Watch a {x.title.lower()}", partial(self._watch, mode), _WATCHING))
                for mode, x in looks.items()
            ),
            (LOOKS["board"], Button("Watch an expedition", self._watch_run, _WATCHING)),
        ]
        self._row_looks = {row.name: look for look, row in fights}
        return [
            *(row for _, row in fights),
            Button(
                "Set up a fight",
                lambda: stack.push(PlayScene(stack, menu)),
                "Choose the scenario, the difficulty and the agent, or take a guided first fight.",
            ),
            Button(
                "Set up a bot's match",
                lambda: stack.push(WatchScene(stack, menu)),
                "Choose the scenario, the bot and the agent, or put two agents side by side.",
            ),
            Button(
                "Replays",
                lambda: stack.push(ReplaysScene(stack, self._look)),
                "Your latest fights.",
            ),
        ]

    def _draw_picture(self, canvas: Canvas, box: Box) -> None:
        row = self.list.rows[self.list.focus]
        self._row_looks.get(row.name, self._look).poster(canvas, box, self._clock)

    def _play(self, mode: str) -> None:
        player, difficulty = self._menu.player, self._stack.settings.difficulty
        setup = replace(self._menu.setup(mode), player=player, difficulty=difficulty)
        launch.fight(self._stack, replace(setup, scenario=None))

    def _watch(self, mode: str) -> None:
        bot = next(iter(LOOKS[mode].bots))
        launch.fight(self._stack, replace(self._menu.setup(mode), bot=bot, scenario=None))

    def _watch_run(self) -> None:
        bot = next(iter(LOOKS["board"].bots))
        start_new_run(self._stack, replace(self._run_setup(), bot=bot, player=None))


class _SetupPage(PageScene):
    def __init__(self, stack: Stack, menu: MenuState) -> None:
        self._stack, self._menu = stack, menu
        self._choose_mode(TYPED_NAMES.index(menu.mode))
        super().__init__(stack, self._look)

    def _choose_mode(self, index: int) -> None:
        self._menu.mode = mode = TYPED_NAMES[index]
        self._setup = self._cast(self._menu.setup(mode))
        self._mode, self._offers = MODES[mode], offers(mode, self._setup.scenario)
        self._look, self._agents = self._offers[self._setup.scenario].look, self._scenario_agents()

    def _cast(self, setup: Setup) -> Setup:
        """With whoever is to play."""
        return setup

    def _refresh(self) -> None:
        self._menu.scenarios[self._setup.mode] = self._setup.scenario
        if self._look is not (look := self._offers[self._setup.scenario].look):
            self._look, self._agents = look, self._scenario_agents()
        for field in ("agent", "versus"):
            if getattr(self._setup, field) not in self._agents:
                self._setup = replace(self._setup, **{field: None})  # type: ignore[arg-type]
        if self._setup.bot and self._setup.bot not in self._look.bots:
            self._setup = replace(self._setup, bot=next(iter(self._look.bots)))
        super()._refresh()

    def _fight(self) -> list[Choice]:
        titles, index = [LOOKS[n].title for n in TYPED_NAMES], TYPED_NAMES.index(self._setup.mode)
        blurbs = {path: offer.blurb for path, offer in self._offers.items()}
        mode = Choice("Mode", titles, index, self._choose_mode)
        return [mode, self._choice("Scenario", "scenario", blurbs)]

    def _start(self) -> Button:
        return Button("Start", lambda: launch.fight(self._stack, self._setup))

    def _scenario_agents(self) -> Options:
        """The chosen scenario's, its default first. A fault is shown when its fight starts."""
        agents = list(self._mode.agents)
        with suppress(InputError), warnings.catch_warnings(action="ignore"):
            mode = mode_for(self._setup.mode, self._setup.scenario)
            scenario = mode.scenario(self._setup.scenario)
            agents = [mode.agent(None, scenario), *mode.agents_in(scenario).values()]
        return {each.name: Blurb(f"{each.name} ({each.label})", each.about) for each in agents}

    def _choice(self, name: str, field: str, options: Options) -> Choice:
        def choose(value: Any) -> None:
            self._setup = replace(self._setup, **{field: value})

        if (chosen := getattr(self._setup, field)) not in options:
            chosen = next(iter(options))
        labels = {value: blurb.label for value, blurb in options.items()}
        return choice_among(name, labels, chosen, choose, options[chosen].about)


class PlayScene(_SetupPage):
    title = "Set up a fight"

    def __init__(self, stack: Stack, menu: MenuState) -> None:
        super().__init__(stack, menu)
        player = menu.player
        self.motto = f"Playing as {player}" if player else "Playing as a guest: nothing is saved"
        if not stack.settings.taught:
            self.list.focus_on("Learn to play")

    def _cast(self, setup: Setup) -> Setup:
        difficulty = self._stack.settings.difficulty
        return replace(setup, player=self._menu.player, difficulty=difficulty)

    def _refresh(self) -> None:
        if self._setup.difficulty != self._stack.settings.difficulty:
            self._stack.settings.difficulty = cast(Difficulty, self._setup.difficulty)
            self._stack.save_settings()
        super()._refresh()

    def _rows(self) -> list[Row]:
        look, agents = self._look, self._agents
        if self._mode.agent_by_difficulty:
            usual = Blurb("set by the difficulty", "Choosing one here overrides the difficulty.")
            if (first := next(iter(agents))) != self._mode.agents[0].name:
                usual = Blurb("the scenario's own", agents[first].about)
            agents = {None: usual, **agents}
        return [
            self._start(),
            *self._fight(),
            self._choice("Difficulty", "difficulty", look.difficulties),
            self._choice(self._mode.agent_role.capitalize(), "agent", agents),
            Button(
                "Make my own copy",
                self._copy,
                "Copy this scenario into your folder, to change its map, foes and abilities in a "
                "text editor. The AI learns whatever you make of it.",
            ),
            Button(
                "Learn to play", self._learn, "A guided first fight, by this mode's usual rules."
            ),
        ]

    def _learn(self) -> None:
        self._stack.settings.taught, mode = True, self._setup.mode
        self._stack.save_settings()
        teacher, models = LOOKS[mode].teacher, self._menu.models
        launch.lesson(
            self._stack, Setup(mode, teacher, difficulty="easy", models=models, guest=True)
        )

    def _copy(self) -> None:
        if why := self._stack.platform.why_no_compiler:  # Changed rules need a build.
            self._stack.notify(why)
            return
        try:
            copy = make_copy(self._setup.mode, self._setup.scenario)
        except InputError as error:
            self._stack.notify(str(error))
            return
        self._setup = replace(self._setup, scenario=copy)
        self._offers = offers(self._setup.mode, copy)
        self.list.focus_on("Scenario")  # Its row tells where the file is.


class WatchScene(_SetupPage):
    title = "Set up a bot's match"
    motto = "A bot plays in your place"

    def _cast(self, setup: Setup) -> Setup:
        return replace(setup, bot=next(iter(LOOKS[setup.mode].bots)))

    def _rows(self) -> list[Row]:
        alone = Blurb("nobody", "Add a second agent, to see both with the same bot and seed.")
        return [
            self._start(),
            *self._fight(),
            self._choice("Bot", "bot", self._look.bots),
            self._choice(self._mode.agent_role.capitalize(), "agent", self._agents),
            self._choice("Beside", "versus", {None: alone, **self._agents}),
        ]


class WorkingsScene(_SetupPage):
    title = "How the AI works"
    motto = "Nothing here touches a player's save"

    def _rows(self) -> list[Row]:
        stack, setup = self._stack, replace(self._setup, seed=1)
        return [
            Button(
                "Tour",
                lambda: open_tour(stack, models=setup.models),
                "Ten minutes on how the ally and the rival read you. Play a few turns, bet on "
                "what will happen, and see it run.",
            ),
            Button(
                "Workshop",
                lambda: open_workshop(stack, setup),
                "For the scenario below: turn the AI's knobs, compare two settings, look inside a "
                "model and watch one being built.",
            ),
            Button(
                "Build the model",
                lambda: launch.build(stack, setup),
                "Let the AI learn the scenario below afresh, in simulated fights. This is never "
                "required: a missing model is built when you play.",
            ),
            *self._fight(),
        ]
