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

from ai.arrays import Flags, Floats, Ints
from ai.cdms.stand_in import Moves, StandIn
from ai.chance import derive_seed, derive_seeds, pick
from ai.mdp.action_values import ActionValues
from ai.mdp.builder import Outcome
from game.core.engine import Engine
from game.core.progress import Progress, run_jobs
from game.core.training import Trained, train
from game.duel.agents.rivals import LEARNER, RIVALS
from game.duel.counters.counter import Counter, counter_states
from game.duel.counters.cues import questions, read_cues
from game.duel.counters.recorded import in_latest_style
from game.duel.env import Duels
from game.duel.match import DuelMatch
from game.duel.model import DuelModel, system_names
from game.duel.rules.bots import BOT
from game.duel.scenario import DuelScenario
from game.duel.training.trials import System, choices, smoothing

MOST_COUNTERS = 3  # Past this, the oldest is dropped.

_FOLDS = 3
_STEPS = 200_000  # For each policy.
_BATCH = 1000
_TRIALS = 40  # Duels for each contender in each fold.
_TURNS = 40  # Of a usual duel, for the progress bar.
# What a point of damage dealt is worth, beside a point of health kept. The score is the winner's
# health, so it pays to be patient with a player who can be held off. Each is tried.
_APPETITES = (1.0, 0.55, 0.3)


@dataclass(frozen=True)
class Verdict:
    """Margins are means over the simulated duels, whose seeds every contender shares."""

    counter: Counter
    trained: Sequence[Trained]
    duels: list[Moves]  # Those that it was learned from.
    margin: float  # Of the rival with the counter.
    win_rate: float
    best: str  # The present best: the rival as it is, or one of its systems alone.
    best_margin: float
    rival_margin: float  # Of the rival as it is.
    doubt: float  # The half-width of the 95% interval of `margin - best_margin`.

    @property
    def adopted(self) -> bool:
        return self.margin > self.best_margin


def with_counter(model: DuelModel, counter: Counter) -> DuelModel:
    return replace(model, counters=(*model.counters, counter)[-MOST_COUNTERS:])


class _Opponents:
    """A stand-in in the player's place, in each duel of a batch."""

    def __init__(self, stand_in: StandIn, duels: Duels, seed: int) -> None:
        self.duels, self._stand_in = duels, stand_in
        self._random = np.random.default_rng(seed)
        self._nobody = np.zeros(1, BOT)

    def leaves(self) -> Ints:
        return self._stand_in.leaves(read_cues(self.duels))

    def actions(self, leaves: Ints) -> Ints:
        chances = self._stand_in.chances(leaves, self.duels.player_legal())
        return pick(chances, self._random.random(len(chances)))

    def step(self, leaves: Ints, rival_actions: Ints) -> None:
        self.duels.step(self._nobody, self.actions(leaves), rival_actions)


class _Sparring:
    """The builder's `Simulator`. As in the main build, a duel's end is only a cut."""

    def __init__(
        self, scenario: DuelScenario, stand_in: StandIn, appetite: float, seed: int
    ) -> None:
        self.actions = len(scenario.actions)
        self._worths = np.array([-appetite, 1.0])  # Of each side's health.
        self._duels = Duels(scenario, _BATCH, Engine(compiled=True), scripted=False)
        self._opponents = _Opponents(stand_in, self._duels, seed)
        self._leaves: Ints
        self._restart()

    def observe(self) -> tuple[Ints, Flags]:
        return counter_states(self._duels, self._leaves), self._duels.sight.legal.copy()

    def step(self, actions: Ints) -> Outcome:
        before = self._duels.sight.healths.copy()
        self._opponents.step(self._leaves, actions)
        gains = (self._duels.sight.healths - before) @ self._worths
        self._leaves = self._opponents.leaves()
        arrivals = counter_states(self._duels, self._leaves)
        if self._duels.over.any():
            self._restart()
        return Outcome(arrivals, gains, np.zeros(len(actions), dtype=bool))

    def _restart(self) -> None:
        which = np.flatnonzero(self._duels.over)
        self._duels.begin(np.zeros_like(which), which)
        self._leaves = self._opponents.leaves()


@dataclass(frozen=True)
class Tutor:
    scenario: DuelScenario
    model: DuelModel  # With any counters adopted before.
    memory: dict[str, Any]  # What the rival knows of the player.
    seed: int
    progress: Progress
    effort: float = 1.0  # Below 1 it learns and tests less, for a quick look.

    def learn(self, number: int, recorded: Sequence[Moves], jobs: int = 1) -> Verdict:
        """`recorded` has at least three duels, the oldest first."""
        asked = questions(self.scenario)
        self.progress.stage = "Fitting a stand-in"
        training = (_FOLDS + 1) * len(_APPETITES) * self._steps
        self.progress.total = training + 2 * _FOLDS * self._trial_work
        duels = in_latest_style(asked, recorded)

        def fit(parts: Sequence[int], hints: Collection[int] = ()) -> StandIn:
            own = [moves for n, moves in enumerate(duels) if n % _FOLDS in parts]
            return StandIn.fit(asked, Moves.joined(own), hints)

        folds = range(_FOLDS)
        teachers = [*(fit([n for n in folds if n != fold]) for fold in folds), fit(folds)]
        # One duel is too little to find the right questions among dozens, so a judge is told which
        # to try. Whether they matter, and every answer, it takes from its own duels alone.
        judges = [fit([fold], teachers[fold].asks.tolist()) for fold in folds]

        # A token lesson, so that the compiler's minute does not look like a stalled bar.
        self.progress.stage = "Starting the simulator (slow the first time)"
        replace(self, effort=0, progress=self.progress.part())._train(teachers[-1], 0)

        self.progress.stage = "Learning a counter"
        lessons = [partial(self._train, stand_in, n) for n, stand_in in enumerate(teachers)]
        ranked = run_jobs(lessons, jobs, self.progress)
        *tested, counter = map(partial(Counter, number), teachers, (r[0].values for r in ranked))
        trained = [each for policies in ranked for each in policies]

        self.progress.stage = "Testing it on the other duels"
        trials = [self._contest(*each) for each in zip(folds, tested, judges, strict=True)]
        margins = {who: np.concatenate([trial[who] for trial in trials]) for who in trials[0]}
        own = margins.pop(counter.name)
        best = max(margins, key=lambda who: margins[who].mean())
        doubt = 1.96 * (own - margins[best]).std(ddof=1) / np.sqrt(len(own))
        return Verdict(
            counter,
            trained,
            duels,
            margin=float(own.mean()),
            win_rate=float((own > 0).mean()),
            best=best,
            best_margin=float(margins[best].mean()),
            rival_margin=float(margins[LEARNER].mean()),
            doubt=float(doubt),
        )

    @property
    def _steps(self) -> int:
        return max(10 * _BATCH, round(_STEPS * self.effort))

    @property
    def _trials(self) -> int:
        return max(2, round(_TRIALS * self.effort))

    @property
    def _trial_work(self) -> int:
        """In the builder's steps: a turn of the whole rival takes as long as some 60."""
        return 60 * _TURNS * self._trials

    def _train(self, stand_in: StandIn, fold: int) -> list[Trained]:
        """A policy for each appetite, the best against this stand-in first."""
        seed = derive_seed("learn", self.seed, fold)

        def merit(values: ActionValues) -> float:
            counter = Counter(0, stand_in, values)
            return float(self._alone(counter, stand_in, seed + 1, 8 * self._trials).mean())

        discount, borrowing = self.scenario.learning.discount, smoothing(self.scenario)
        simulators = (_Sparring(self.scenario, stand_in, each, seed) for each in _APPETITES)
        trained = [
            train(simulator, self._steps, discount, borrowing, merit, seed, self.progress)
            for simulator in simulators
        ]
        return sorted(trained, key=lambda each: -merit(each.values))

    def _contest(self, fold: int, counter: Counter, judge: StandIn) -> dict[str, Floats]:
        seed = derive_seed("learn", self.seed, "test", fold)
        stock: list[System] = [*range(len(self.scenario.scripts)), *self.model.policies.values()]
        systems: dict[str, System | Counter] = dict(
            zip(system_names(self.scenario), stock, strict=True)
        )
        systems |= {earlier.name: earlier for earlier in self.model.counters}
        return {
            counter.name: self._whole(with_counter(self.model, counter), judge, seed),
            LEARNER: self._whole(self.model, judge, seed),
            **{name: self._alone(s, judge, seed, self._trials) for name, s in systems.items()},
        }

    def _alone(self, system: System | Counter, stand_in: StandIn, seed: int, count: int) -> Floats:
        duels = Duels(self.scenario, count, Engine(compiled=True), isinstance(system, int))
        duels.begin(derive_seeds(count, seed))
        opponents = _Opponents(stand_in, duels, seed)
        while not duels.over.all():
            self.progress.advance(0)  # Lets a cancelled run stop.
            if isinstance(system, Counter):
                actions = system.actions(duels)
            else:
                actions = choices(system, duels.sight)
            opponents.step(opponents.leaves(), actions)
        return duels.margins.astype(np.float64)

    def _whole(self, model: DuelModel, stand_in: StandIn, seed: int) -> Floats:
        engine = Engine(compiled=True)
        match = DuelMatch(self.scenario, model, RIVALS[LEARNER], self._trials, engine)
        match.recall(self.memory)
        match.begin(derive_seeds(self._trials, seed))
        opponents, left = _Opponents(stand_in, match.duels, seed), self._trial_work
        while not match.over.all():
            match.step_each(opponents.actions(opponents.leaves()))
            self.progress.advance(done := min(left, self._trial_work // _TURNS))
            left -= done
        self.progress.advance(left)
        return match.results()[1]
