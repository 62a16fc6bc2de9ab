"""Learns a counter to a player from their duels, and decides whether the rival should adopt it.

The decision is cross-validated. The duels are split three ways. For each part, a counter is learned
from the other two, and the rival plays with and without it against a stand-in fitted to that part
alone. The counter that is adopted is then learned in the same way from all three.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ai.arrays import Floats, Ints
from ai.cdms.stand_in import Moves, StandIn
from ai.chance import derive_seed, derive_seeds, pick
from ai.mdp.action_values import ActionValues
from game.core.agent import Agent, AgentSetup, Memory
from game.core.env import Seat, Step
from game.core.jobs.parallel import on_threads
from game.core.jobs.progress import Progress
from game.core.match import Match
from game.core.models.training import Episodes, Trained, train
from game.core.rules.engine import COMPILED
from game.duel.agents.table import RIVALS
from game.duel.counters.counter import Counter, counter_states
from game.duel.counters.questions import questions
from game.duel.counters.recorded import in_latest_style
from game.duel.env import DuelEnv, DuelObservation
from game.duel.model import DuelModel, system_names
from game.duel.scenario import DuelScenario
from game.duel.training.trials import SingleSystem, single_systems, smoothing

LEARNER = RIVALS[0]  # The rival on which a new counter is tested.
MOST_COUNTERS = 3  # Past this, the oldest is dropped.

_FOLDS = 3
_STEPS = 200_000  # For each policy.
_TRIALS = 40  # Duels for each contender in each fold.
_TURNS = 40  # Of a usual duel, for the progress bar.
# What a point of damage dealt is worth, beside a point of health kept. The score is the winner's
# health, so it pays to be patient with a player who can be held off. Each is tried.
_DAMAGE_WORTHS = (1.0, 0.55, 0.3)
BATCH = 1000


@dataclass(frozen=True)
class Comparison:
    """Margins are means over the simulated duels, whose seeds every contender shares."""

    counter: Counter
    trained: Sequence[Trained]
    duels: list[Moves]  # Those that it was learned from.
    margin: float  # Of the rival with the counter.
    win_rate: float
    best: str  # The present best: the rival as it is, or one of its systems alone.
    best_margin: float
    rival_margin: float  # Of the rival as it is.
    half_width: float  # The half-width of the 95% interval of `margin - best_margin`.

    @property
    def adopted(self) -> bool:
        return self.margin > self.best_margin


def with_counter(model: DuelModel, counter: Counter) -> DuelModel:
    return replace(model, counters=(*model.counters, counter)[-MOST_COUNTERS:])


@dataclass(frozen=True)
class CounterLearner:
    scenario: DuelScenario
    model: DuelModel  # With any counters adopted before.
    memory: Memory  # What the rival knows of the player.
    seed: int
    progress: Progress
    effort: float = 1.0  # Below 1 it learns and tests less, for a quick look.

    def learn(self, number: int, recorded: Sequence[Moves], jobs: int = 1) -> Comparison:
        """`recorded` has at least three duels, the oldest first."""
        asked = questions(self.scenario)
        self.progress.stage = "Fitting a stand-in"
        training = (_FOLDS + 1) * len(_DAMAGE_WORTHS) * self._steps
        self.progress.total = training + 2 * _FOLDS * self._trial_work
        duels = in_latest_style(asked, recorded)

        def fit(parts: Sequence[int], hints: Collection[int] = ()) -> StandIn:
            own = [moves for n, moves in enumerate(duels) if n % _FOLDS in parts]
            return StandIn.fit(asked, Moves.joined(own), hints)

        folds = range(_FOLDS)
        trainers = [*(fit([n for n in folds if n != fold]) for fold in folds), fit(folds)]
        # One duel is too little to find the right questions among dozens, so a tester is told which
        # to try. It still decides from its own duels whether they matter, and what the answers are.
        testers = [fit([fold], trainers[fold].asks.tolist()) for fold in folds]

        # A token run, so that the compiler's minute does not look like a stalled bar.
        self.progress.stage = "Starting the simulator (slow the first time)"
        replace(self, effort=0, progress=self.progress.part())._train(trainers[-1], 0)

        self.progress.stage = "Learning a counter"
        tasks = [partial(self._train, stand_in, n) for n, stand_in in enumerate(trainers)]
        ranked = on_threads(tasks, jobs, self.progress)
        *tested, counter = map(partial(Counter, number), trainers, (r[0].values for r in ranked))
        trained = [each for policies in ranked for each in policies]

        self.progress.stage = "Testing it on the other duels"
        trials = [self._compare(*each) for each in zip(folds, tested, testers, strict=True)]
        margins = {who: np.concatenate([trial[who] for trial in trials]) for who in trials[0]}
        own = margins.pop(counter.name)
        best = max(margins, key=lambda who: margins[who].mean())
        half_width = 1.96 * (own - margins[best]).std(ddof=1) / np.sqrt(len(own))
        return Comparison(
            counter,
            trained,
            duels,
            margin=float(own.mean()),
            win_rate=float((own > 0).mean()),
            best=best,
            best_margin=float(margins[best].mean()),
            rival_margin=float(margins[LEARNER.name].mean()),
            half_width=float(half_width),
        )

    @property
    def _steps(self) -> int:
        return max(10 * BATCH, round(_STEPS * self.effort))

    @property
    def _trials(self) -> int:
        return max(2, round(_TRIALS * self.effort))

    @property
    def _trial_work(self) -> int:
        """The cost of a trial, for the progress bar: a rival's turn takes about 60 steps' time."""
        return 60 * _TURNS * self._trials

    def _train(self, stand_in: StandIn, fold: int) -> list[Trained]:
        """A policy for each worth of damage, the best against this stand-in first."""
        seed = derive_seed("learn", self.seed, fold)

        def fitness(values: ActionValues) -> float:
            alone = self._alone(Counter(0, stand_in, values))
            return float(self._margins(alone, stand_in, seed + 1, 8 * self._trials).mean())

        discount, fallback = self.scenario.learning.discount, smoothing(self.scenario)
        simulators = (CounterEpisodes(self.scenario, stand_in, w, seed) for w in _DAMAGE_WORTHS)
        trained = [
            train(simulator, self._steps, discount, fallback, fitness, seed, self.progress)
            for simulator in simulators
        ]
        return sorted(trained, key=lambda each: -fitness(each.values))

    def _compare(self, fold: int, counter: Counter, tester: StandIn) -> dict[str, Floats]:
        """The margins of the rival with the counter, of the rival as it is, and of each system."""
        stock = single_systems(self.scenario, self.model.policies.values())
        rivals: dict[str, Agent[DuelObservation, Any]] = {
            counter.name: self._rival(with_counter(self.model, counter)),
            LEARNER.name: self._rival(self.model),
            **dict(zip(system_names(self.scenario), stock, strict=True)),
            **{earlier.name: self._alone(earlier) for earlier in self.model.counters},
        }
        seed, margins = derive_seed("learn", self.seed, "test", fold), {}
        for name, rival in rivals.items():
            margins[name] = self._margins(rival, tester, seed, self._trials)
            self.progress.advance(self._trial_work if name in (counter.name, LEARNER.name) else 0)
        return margins

    def _alone(self, counter: Counter) -> SingleSystem:
        return SingleSystem(partial(counter.actions, self.scenario))

    def _rival(self, model: DuelModel) -> Agent[DuelObservation, Any]:
        rival = LEARNER.make(AgentSetup(self.scenario, model, self._trials, COMPILED))
        rival.recall(self.memory, np.arange(self._trials))
        return rival

    def _margins(
        self, rival: Agent[DuelObservation, Any], stand_in: StandIn, seed: int, count: int
    ) -> Floats:
        match = Match(DuelEnv(self.scenario, count, COMPILED), StandInAgent(stand_in, seed), rival)
        return match.play(derive_seeds(count, seed), self.progress.check).scores


class StandInAgent(Agent[DuelObservation, Any]):
    def __init__(self, stand_in: StandIn, seed: int) -> None:
        self._stand_in, self._random = stand_in, np.random.default_rng(seed)

    def act(self, observation: DuelObservation) -> Ints:
        leaves = self._stand_in.leaves(observation.cues(observation.seat))
        chances = self._stand_in.chances(leaves, observation.legal)
        return pick(chances, self._random.random(len(chances)))


class CounterEpisodes(Episodes[DuelObservation]):
    def __init__(
        self, scenario: DuelScenario, stand_in: StandIn, damage_worth: float, seed: int
    ) -> None:
        """`damage_worth` is the reward for a point of damage. A point of health lost costs 1."""
        self._scenario, self._stand_in = scenario, stand_in
        self._worths = np.array([1.0, -damage_worth])
        env = DuelEnv(scenario, BATCH, COMPILED)
        super().__init__(env, StandInAgent(stand_in, seed), seed, ends=False)

    def _states(self, observation: DuelObservation) -> Ints:
        leaves = self._stand_in.leaves(observation.cues(Seat.PLAYER))
        return counter_states(self._scenario, observation, leaves)

    def _play(self, actions: Ints) -> tuple[Step, Floats]:
        before = self._env.observe(Seat.AGENT).healths
        step, _ = super()._play(actions)
        return step, (self._env.observe(Seat.AGENT).healths - before) @ self._worths
