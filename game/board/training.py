"""Learns the ally's two value networks, beside generated partners with random relics."""

from dataclasses import replace
from functools import partial

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import derive_seed
from ai.records import Table, new_table
from ai.values.network import Options, ValueNetwork
from ai.values.q_lambda import Settings, learn_values
from game.board.agents.implant import BoardAlly
from game.board.agents.partner import BoardPartner
from game.board.env import BoardEnv
from game.board.model import POINTS, BoardModel, network_options
from game.board.rival import BoardRival
from game.board.rules.bots import Bot
from game.board.rules.structs import MOST_KITS
from game.board.scenario import BoardScenario
from game.core.env import Seat, Step
from game.core.jobs.parallel import on_threads
from game.core.jobs.progress import Checkpoint, Progress
from game.core.models.building import Built
from game.core.overrides import with_default_settings
from game.core.rules.engine import COMPILED, NONE

_FIGHTS = 128
_TRIAL_TURNS = 60
_MOST_TRINKETS = 4
_REFORGED = 0.35  # The share of kits with a replaced weapon.
_BLANK = 0.12  # The share of fights in which the TAP stays blank. They teach the MDP's set.
_CARRIED = 0.5  # The share that start with the TAP of the fight before,
_SAME_KIT = 0.75  # and the share of those in which the partner keeps their relics.
_TOUGHNESS = (0.8, 1.8)  # The range by which the foes' health is scaled,
_TOUGHNESS_TURNS = 24  # and how often it is drawn.


def build_board(scenario: BoardScenario, seed: int, jobs: int, progress: Progress) -> Built:
    scenario = with_default_settings(scenario)
    steps = scenario.learning.steps
    progress.stage, progress.total = f"Learning {scenario.name}", 2 * steps
    tasks = [partial(_learn, scenario, seed, progress, reads_tap) for reads_tap in (True, False)]
    model = BoardModel(*on_threads(tasks, jobs, progress))
    trial = Fights(scenario, derive_seed("build", seed, "trial"), reads_tap=True)
    trial.toughness = (1.0, 1.0)
    for _ in range(max(_TRIAL_TURNS, scenario.turn_limit)):
        trial.step(model.plus.quick_values(trial.options()).argmax(axis=1))
    return Built(model.to_arrays(), [], trial.wins / trial.fights, 2 * steps)


def _learn(scenario: BoardScenario, seed: int, progress: Progress, reads_tap: bool) -> ValueNetwork:
    seed, learning = derive_seed("build", seed, "network"), scenario.learning
    settings = Settings(
        hidden=(48, 32), discount=learning.discount, trace_decay=0.5, turns_at_once=8, batch=256
    )
    task = Fights(scenario, seed, reads_tap)
    learner, ally = "With the TAP", partial(BoardAlly, use="tap")
    if not reads_tap:
        learner, ally = "Without it", partial(BoardAlly, use="")

    def show(network: ValueNetwork, steps: int, budget: int) -> None:
        model = BoardModel(network, network)
        progress.show(Checkpoint(learner, steps, budget, lambda s: ally(replace(s, model=model))))

    return learn_values(task, learning.steps, settings, seed + 1, progress.advance, show)


def random_kit(scenario: BoardScenario, random: np.random.Generator) -> list[str]:
    trinkets = [name for name, r in scenario.relics.items() if r.drafted and not r.style]
    count = min(len(trinkets), int(random.integers(_MOST_TRINKETS + 1)))
    weapons = random.choice(scenario.weapons, 1 + (random.random() < _REFORGED))
    return [*weapons.tolist(), *random.choice(trinkets, count, replace=False).tolist()]


def generated_partners(count: int, random: np.random.Generator) -> Table[Bot]:
    """From as sharp as the planner to careless. None has a style but what its relics give it."""
    bots = new_table(Bot, count)
    slips = random.random(count) ** 2
    bots["style"][:] = bots["only"][:] = NONE
    bots["moves"][:], bots["noise"][:], bots["dodges"][:] = True, 10 * slips, 1 - 0.3 * slips
    bots["sees_set_ups"][:] = random.random(count) < 0.9
    bots["minds_guess"][:] = random.random(count) < 0.7
    return bots


class _TrainingEnv(BoardEnv):
    """A CDMS for each fight would treble the build's time, and the ally never sees its guess.

    So here a rival just expects a movement that has been made twice running, with the strong class.
    """

    def _new_rivals(self) -> list[BoardRival]:
        return []

    def _play(self, step: Step) -> None:
        before = self.fights["movement"].copy()
        super()._play(step)
        if self.scenario.rival:
            made, boards = self.fights["movement"], self.fights["board"]
            boards["guessed_movement"] = np.where(made == before, made, NONE)
            boards["guessed_style"] = self.rules["kits"]["style"][0, self.fights["kit"]]


class Fights:
    """The ally's seat as a `Task`."""

    def __init__(self, scenario: BoardScenario, seed: int, reads_tap: bool) -> None:
        self.toughness, self.fights, self.wins = _TOUGHNESS, 0, 0
        self._random, self._reads_tap = np.random.default_rng(seed), reads_tap
        kits = [random_kit(scenario, self._random) for _ in range(MOST_KITS)]
        self._env, self._turns = _TrainingEnv(scenario, _FIGHTS, COMPILED, kits), 0
        self._bots = generated_partners(_FIGHTS, self._random)
        self._partner, self._is_read = BoardPartner(scenario, _FIGHTS), np.zeros(_FIGHTS, bool)
        self._restart(np.arange(_FIGHTS))

    def options(self) -> Options:
        self._after_states = self._env.observe(Seat.AGENT).after_states
        return network_options(self._after_states, self._partner.belief_state(self._partner.tap))

    def step(self, chosen: Ints) -> tuple[Floats, Flags]:
        env = self._env
        actions = self._after_states.actions.reshape(_FIGHTS, -1)[np.arange(_FIGHTS), chosen]
        step = env.step(env.observe(Seat.PLAYER, actions).bot_actions(self._bots), actions)
        seen = step.seen_from(Seat.AGENT)._replace(played=self._is_read)
        self._partner.tap.record(*self._partner.noticed(seen))
        self.fights += int(step.ended.sum())
        self.wins += int(step.won[Seat.AGENT].sum())
        if self._turns % _TOUGHNESS_TURNS == 0:
            toughness = self._random.uniform(*self.toughness)
            env.rules[0].foe_health = env.scenario.foe_health * toughness
        self._turns += 1
        self._restart(np.flatnonzero(step.ended))
        return step.rewards[Seat.AGENT] / POINTS, step.ended

    def _restart(self, fights: Ints) -> None:
        draws = self._random.random(len(fights))
        keeping = fights[draws < _CARRIED * _SAME_KIT]
        kept = self._env.fights["kit"][keeping]
        self._env.reset(self._random.integers(1 << 62, size=len(fights)), fights)
        self._env.deal(kept, keeping)
        self._partner.meet(fights)
        self._partner.tap.counts[fights[draws >= _CARRIED]] = 0
        self._is_read[fights] = (draws < 1 - _BLANK) & self._reads_tap
