"""The open rival: a CDMS that acts only on the profile match that she shows.

With a match she plays her best reply to the class that it expects, on a fixed share of turns.
Otherwise she plays the equilibrium. She has no other forecast.

Between duels she keeps only her latest profile, since each one is a new way to bait her.
"""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Floats, Ints
from ai.cdms.matching import EVEN
from ai.cdms.patterns import FILED_LENGTH, PatternCDMS
from ai.chance import pick
from game.core.agent import Agent, Memory, in_order, required
from game.core.env import Feedback
from game.core.rules.engine import NONE
from game.duel.agents.draws import Draws
from game.duel.agents.memory import RivalMemory
from game.duel.agents.profiles import alert_record, new_monitor
from game.duel.agents.systems import RivalSetup
from game.duel.env import DuelObservation
from game.duel.equilibrium import StageGame
from game.duel.model import EQUILIBRIUM
from game.duel.records import turns

_THRESHOLD = 0.9  # Unless the scenario gives one.
_MOST_PROFILES = 4  # Besides the stock ones. The overlay has room for no more.
_DECAY = 0.95  # Per turn, of her count of each class.


class OpenRival(Agent[DuelObservation, turns.Reasons]):
    def __init__(self, setup: RivalSetup) -> None:
        scenario, count = setup.scenario, setup.count
        self._scenario, self._styles, online = scenario, scenario.styles, scenario.online
        self._equilibrium, self._draws = required(setup.model.equilibrium), Draws("rival", setup)
        self._classes = np.array(scenario.action_styles)
        self._systems = [f"answer-{style}" for style in self._styles]
        self._threshold = _THRESHOLD if online.threshold is None else online.threshold
        self._prior = in_order(self._styles, scenario.knows) if any(scenario.knows.values()) else []
        self._cdmses = [self._new_cdms() for _ in range(count)]
        self._counts = np.zeros((count, len(self._styles)))
        self._recalled = Memory()
        self._alerts: list[turns.Alert | None] = [None] * count
        # For each duel's coming turn, once she has chosen.
        self._answers, self._uses_answer = np.full(count, NONE), np.zeros(count, dtype=bool)
        self._chances = np.zeros((count, len(scenario.actions)))

    @property
    def stock_weights(self) -> dict[str, dict[str, float]]:
        return {profile.name: profile.weights for profile in self._new_cdms().patterns}

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._draws.begin(seeds, fights)
        self._answers[fights], self._chances[fights] = NONE, 0
        for duel in fights.tolist():
            self._cdmses[duel].keep_latest(1)
            self._cdmses[duel].begin(self._prior)
            self._alerts[duel] = None

    def act(self, observation: DuelObservation) -> Ints:
        actions, duels = np.zeros(len(self._cdmses), np.int64), np.flatnonzero(observation.playing)
        if not len(duels):
            return actions
        stage_game = self._equilibrium.stage_game(observation, duels)
        each = (self._cdmses[duel] for duel in duels.tolist())
        expected = np.array([c.expects(c.profile) if c.profile else NONE for c in each])
        answers = np.where(expected == NONE, NONE, self._best_replies(stage_game, expected))
        shares = (answers != NONE) * self._scenario.online.answer_share
        for_system, for_action = self._draws.of_turn(observation, duels, 2)
        uses_answer = for_system < shares
        actions[duels] = np.where(uses_answer, answers, pick(stage_game.strategy, for_action))
        self._answers[duels], self._uses_answer[duels] = answers, uses_answer
        self._chances[duels] = mixed(stage_game.strategy, answers, shares)
        return actions

    def observe(self, feedback: Feedback) -> None:
        duels = np.flatnonzero(feedback.played)
        moves, gains = self._classes[feedback.other_actions[duels]], feedback.rewards[duels]
        self._answers[duels] = NONE
        self._counts[duels] *= _DECAY
        self._counts[duels, moves] += 1
        for duel, move, gain in zip(duels.tolist(), moves.tolist(), gains.tolist(), strict=True):
            cdms = self._cdmses[duel]
            self._alerts[duel] = alert_record(cdms.manager, cdms.observe(move, gain))

    def reasons(self, fights: Ints) -> Sequence[turns.Reasons]:
        return [self._reasons(duel) for duel in fights.tolist()]

    def memory(self) -> Memory:
        """It includes what the other rivals saw, since the newest memory replaces all of theirs."""
        cdms, patterns = self._cdmses[0], {}
        for profile in cdms.manager.profiles[-1:]:
            moves = " ".join(self._named(cdms.patterns[profile]))
            patterns[moves] = self._styles[cdms.expects(profile)]
        counts = zip(self._styles, self._counts[0].round(4).tolist(), strict=True)
        classes = {style: count for style, count in counts if count}
        return Memory(self._recalled.player | {"classes": classes, "patterns": patterns})

    def recall(self, memory: Memory, fights: Ints) -> None:
        known, number = RivalMemory.of(memory), self._styles.index
        patterns = [
            (tuple(map(number, names)), number(next_move))
            for moves, next_move in known.patterns.items()
            if len(names := moves.split()) == FILED_LENGTH
            and {*names, next_move} <= {*self._styles}
        ]
        self._recalled, self._counts[fights] = memory, in_order(self._styles, known.classes)
        for duel in fights.tolist():
            self._cdmses[duel] = cdms = self._new_cdms()
            for pattern in patterns[-1:]:
                cdms.file(*pattern)
            cdms.begin(self._prior)

    def _new_cdms(self) -> PatternCDMS:
        monitor = new_monitor(self._scenario)
        most = min(_MOST_PROFILES, self._scenario.online.most_profiles)
        return PatternCDMS(self._styles, self._systems, monitor, self._threshold, most)

    def _best_replies(self, stage_game: StageGame, expected: Ints) -> Ints:
        """Her best reply to the player's legal cards of the expected class, or NONE if none is."""
        cards = (self._classes == expected[:, None]) & stage_game.foe_legal
        values = (stage_game.payoffs * cards[:, None]).sum(axis=2)
        best = np.where(stage_game.legal, values, -np.inf).argmax(axis=1)
        return np.where(cards.any(axis=1), best, NONE)

    def _named(self, moves: Sequence[int]) -> tuple[str, ...]:
        return tuple(self._styles[move] for move in moves)

    def _reasons(self, duel: int) -> turns.Reasons:
        cdms, actions, answer = (
            self._cdmses[duel],
            list(self._scenario.actions),
            self._answers[duel],
        )
        profile, filed = cdms.profile, cdms.manager.profiles
        reading = turns.Reading(
            dict(zip(self._styles, cdms.shares.tolist(), strict=True)),
            {each.name: match for each, match in cdms.matches.items() if each in filed},
            self._threshold,
            profile.name if profile else None,
            dict(profile.weights) if profile else {EQUILIBRIUM: EVEN},
            self._systems[cdms.expects(profile)] if profile else EQUILIBRIUM,
            float(cdms.monitor.performance),
            belief={},
            matches={each.name: match for each, match in cdms.matches.items()},
            trust=self._scenario.online.answer_share,
            patterns={
                each.name: turns.Pattern(self._named(moves), self._styles[cdms.expects(each)])
                for each, moves in cdms.patterns.items()
            },
            recent=self._named(cdms.moves),
            known=dict(self._scenario.knows) if self._prior else {},
            answer=None if answer == NONE else actions[answer],
        )
        return turns.Reasons(
            reading,
            reading.expected,
            self._alerts[duel],
            {each.name: dict(each.weights) for each in filed},
            chances=dict(zip(actions, self._chances[duel].tolist(), strict=True)),
            drawn=reading.system if self._uses_answer[duel] else EQUILIBRIUM,
        )


def mixed(strategies: Floats, answers: Ints, shares: Floats) -> Floats:
    """[duel, action]: her chances, if she plays each answer on that share of turns."""
    is_answer = np.arange(strategies.shape[1]) == answers[:, None]
    chances: Floats = shares[:, None] * is_answer + (1 - shares[:, None]) * strategies
    return chances
