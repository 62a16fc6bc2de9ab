"""The CDMS study: what easy, normal and hard mean, for bots and for a player who baits."""

from functools import partial

import numpy as np

from ai.arrays import Ints
from ai.chance import derive_seed
from game.core.agent import Agent
from game.core.session import AnySession
from game.core.setup import DIFFICULTIES
from game.duel.agents.systems import Setup
from game.duel.env import DuelObservation
from game.duel.model import system_names
from game.duel.training.trials import harmful_styles
from game.lab.duel.bench import DuelBench
from game.lab.statistics import wins_text

_READ_CHANCE = 0.3  # The chance, each turn, that the baiter reads the overlay.
_KEEP_CHANCE = 0.7  # The chance that it keeps to its plan, and does not act at random.
_NO_PLAN = -1


class Baiter(Agent[DuelObservation, None]):
    """Now and then reads which system is in use, and takes up the style that beats it."""

    def __init__(self, seed: int, session: AnySession, setup: Setup) -> None:
        scenario, harmful = setup.scenario, harmful_styles(setup.scenario)
        self._session, self._random = session, np.random.default_rng(seed)
        rates = np.where(harmful[:, None], setup.model.rates, np.inf)
        self._answers = dict(zip(system_names(scenario), rates.argmin(axis=0), strict=True))
        self._harmful, self._classes = np.flatnonzero(harmful), np.array(scenario.action_styles)
        self._plans = np.full(setup.count, _NO_PLAN)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._plans[fights] = _NO_PLAN

    def act(self, observation: DuelObservation) -> Ints:
        random, count = self._random, len(self._plans)
        reads = (random.random(count) < _READ_CHANCE) | (self._plans == _NO_PLAN)
        systems = [r.reading.system if r else "" for r in self._session.reasons(np.arange(count))]
        # No style beats a rival that answers move by move, so any will do.
        answers = [self._answers.get(system, random.choice(self._harmful)) for system in systems]
        self._plans = np.where(reads, answers, self._plans)
        keeps = random.random((count, 1)) < _KEEP_CHANCE
        preferences = random.random((count, len(self._classes)))
        preferences += keeps & (self._classes == self._plans[:, None])
        return (preferences * observation.legal).argmax(axis=1)


def difficulty(bench: DuelBench) -> None:
    rows, wins, bots = [], {}, bench.roster.main
    baiter = partial(Baiter, derive_seed("baiter", bench.seed))
    listed = {spec.make: spec for spec in bench.agents()}
    for level in DIFFICULTIES:
        at, rival = (
            bench.under(level),
            listed[bench.game.mode.agent(None, bench.scenario, level).make],
        )
        played = [*(at.play(rival, bot) for bot in bots), at.play_onlooker(rival, "baiter", baiter)]
        wins[level] = [np.mean(each.scores < 0) for each in played]
        rows.append([f"{level}: {rival.name}", *(wins_text(each.scores < 0) for each in played)])
    bench.study.table(
        "Difficulty",
        f"The player's wins in a first duel. The baiter reads the overlay on {_READ_CHANCE:.0%} of "
        "turns, takes up the style that beats the system in use, and keeps to it "
        f"{_KEEP_CHANCE:.0%} of the time.",
        ["level", *bots, "baiter"],
        rows,
    )
    *habits, baited = wins["normal"]
    if not habits:
        bench.study.note("The target for normal difficulty needs a bot that fits this scenario.")
        return
    bench.study.target(
        "Normal difficulty",
        "a player who baits and switches wins 55% to 70%, and one with a single habit loses",
        f"{baited:.0%}; at most {max(habits):.0%}",
        0.55 <= baited <= 0.7 and max(habits) < 0.5,
    )
