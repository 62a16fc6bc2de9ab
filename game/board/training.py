"""Learns the value of the board, beside generated partners with random relics.

The ally that plays these fights is told its partner, and only glances at its options.
"""

from dataclasses import replace

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import derive_seed
from ai.records import Table, new_table
from ai.values.network import Options, ValueNetwork
from ai.values.q_lambda import Settings, learn_values
from game.board.agents.implant import BoardAlly
from game.board.agents.search import Search
from game.board.agents.simulator import Simulator
from game.board.env import BoardEnv
from game.board.model import POINTS, AllySetup, BoardModel
from game.board.rival import BoardRival
from game.board.rules.bots import Bot
from game.board.rules.lookahead import Hypothesis
from game.board.rules.structs import MOST_KITS
from game.board.scenario import BoardScenario
from game.core.env import Seat, Step
from game.core.jobs.progress import Checkpoint, Progress
from game.core.models.building import Built
from game.core.overrides import with_default_settings
from game.core.rules.engine import COMPILED, NONE

_FIGHTS = 128
_TRIAL_TURNS = 60
_MOST_TRINKETS = 4
_REFORGED = 0.35  # The share of kits with a replaced weapon.
_TOUGHNESS = (0.8, 2.0)  # The range by which the foes' health is scaled,
_TOUGHNESS_TURNS = 6  # and how often it is drawn.
_WAYS = 4  # The ways of using each ability that the ally considers.


def build_board(scenario: BoardScenario, seed: int, jobs: int, progress: Progress) -> Built:
    scenario = with_default_settings(scenario)
    learning, learners_seed = scenario.learning, derive_seed("build", seed, "network")
    progress.stage, progress.total = f"Learning {scenario.name}", learning.steps
    settings = Settings(
        hidden=(32,),
        discount=learning.discount,
        trace_decay=0.5,
        turns_at_once=8,
        batch=128,
        exploration=(0.3, 0.05),
        huber=8,
    )

    def show(network: ValueNetwork, steps: int, budget: int) -> None:
        def ally(setup: AllySetup) -> BoardAlly:
            return BoardAlly(replace(setup, model=BoardModel(network)))

        progress.show(Checkpoint("The board's value", steps, budget, ally))

    task = Fights(scenario, learners_seed)
    network = learn_values(
        task, learning.steps, settings, learners_seed + 1, progress.advance, show
    )
    trial = Fights(scenario, derive_seed("build", seed, "trial"), toughness=(1.0, 1.0))
    for _ in range(max(_TRIAL_TURNS, scenario.turn_limit)):
        trial.step(network.quick_values(trial.options()).argmax(axis=1))
    return Built(BoardModel(network).to_arrays(), [], trial.wins / trial.fights, learning.steps)


def glance(simulator: Simulator, env: BoardEnv, bots: Table[Bot]) -> tuple[Ints, Options]:
    """Each fight's options and their inputs, for an ally that is told its partner's kit and bot."""
    seen, players = env.observe(Seat.AGENT), new_table(Hypothesis, env.count)
    players["kit"][:] = env.rules["kits"][0, env.fights["kit"]]
    players["bot"][:], players["chance"][:] = bots, seen.playing
    players["uses"][:] = env.scenario.player.uses
    search = Search(simulator, seen.boards, seen.playing, env.ally_abilities, _WAYS)
    return search.glance(players)


def random_kit(scenario: BoardScenario, random: np.random.Generator) -> list[str]:
    trinkets = [name for name, r in scenario.relics.items() if r.drafted and not r.style]
    count = min(len(trinkets), int(random.integers(_MOST_TRINKETS + 1)))
    weapons = random.choice(scenario.weapons, 1 + (random.random() < _REFORGED))
    return [*weapons.tolist(), *random.choice(trinkets, count, replace=False).tolist()]


def generated_partners(count: int, random: np.random.Generator) -> Table[Bot]:
    """Bots that range from the planner's skill to careless. Only relics give them a style."""
    bots = new_table(Bot, count)
    slips = random.random(count) ** 2
    bots["style"][:] = bots["only"][:] = NONE
    bots["moves"][:], bots["noise"][:], bots["dodges"][:] = True, 10 * slips, 1 - 0.3 * slips
    for key in "sees_set_ups", "sees_hazards", "sees_friendly_fire":
        bots[key][:] = random.random(count) < 0.9
    bots["baits"][:] = True
    bots["minds_guess"][:] = random.random(count) < 0.7
    return bots


class _TrainingEnv(BoardEnv):
    """A CDMS for each fight would treble the build's time, and no feature holds its guess.

    So here a rival just expects a movement that has been made twice running, with the strong class.
    """

    def _new_rivals(self) -> list[BoardRival]:
        return []

    def _play(self, step: Step) -> None:
        before = self.fights["board"]["made"].copy()
        super()._play(step)
        if self.scenario.rival:
            made, boards = self.fights["board"]["made"], self.fights["board"]
            boards["guessed_movement"] = np.where(made == before, made, NONE)
            if any(foe.veiled for foe in self.scenario.foes.values()):
                boards["habit"] = np.where(made == before, NONE, made)
            boards["guessed_style"] = self.rules["kits"]["style"][0, self.fights["kit"]]


class Fights:
    """The ally's seat as a `Task`."""

    def __init__(
        self, scenario: BoardScenario, seed: int, toughness: tuple[float, float] = _TOUGHNESS
    ) -> None:
        self.fights = self.wins = self._turns = 0
        self._random, self._toughness = np.random.default_rng(seed), toughness
        kits = [random_kit(scenario, self._random) for _ in range(MOST_KITS)]
        self._env = _TrainingEnv(scenario, _FIGHTS, COMPILED, kits)
        self._bots = generated_partners(_FIGHTS, self._random)
        self._simulator = Simulator(self._env.rules, COMPILED)
        self._restart(np.arange(_FIGHTS))

    def options(self) -> Options:
        self._actions, options = glance(self._simulator, self._env, self._bots)
        return options._replace(features=options.features.astype(np.float32))

    def step(self, chosen: Ints) -> tuple[Floats, Flags]:
        env, actions = self._env, self._actions[np.arange(_FIGHTS), chosen]
        step = env.step(env.observe(Seat.PLAYER, actions).bot_actions(self._bots), actions)
        self.fights += int(step.ended.sum())
        self.wins += int(step.won[Seat.AGENT].sum())
        if self._turns % _TOUGHNESS_TURNS == 0:
            toughness = self._random.uniform(*self._toughness)
            env.rules[0].foe_health = env.scenario.foe_health * toughness
        self._turns += 1
        self._restart(np.flatnonzero(step.ended))
        return step.rewards[Seat.AGENT] / POINTS, step.ended

    def _restart(self, fights: Ints) -> None:
        self._env.reset(self._random.integers(1 << 62, size=len(fights)), fights)
