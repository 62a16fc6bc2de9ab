"""The improved rival: a CDMS whose profiles are matched live, with two more decision systems.

On each turn it forecasts the player's move, and works out a way to exploit that. This is the best
system of the profile that matches, if the forecast bears that system's move out, and otherwise
`reply`. It exploits as often as doing so would lately have paid, and otherwise plays `equilibrium`.
A counter that was learned against this player overrules all this for as long as it is trusted.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.cdms.matching import MatchingCDMS
from ai.chance import pick
from ai.opponent.replies import TrackRecord, TrustSettings, move_values, soft_reply
from game.core.agent import Agent, Memory, by_name, required
from game.core.env import Feedback
from game.core.rules.engine import NONE
from game.duel.agents.counter_trust import CounterTrust
from game.duel.agents.draws import Draws
from game.duel.agents.forecasts import MoveForecasts
from game.duel.agents.levels import HARD, Level
from game.duel.agents.memory import RivalMemory, profiles_memory, recall_profiles
from game.duel.agents.overtrust import Overtrust
from game.duel.agents.profiles import alert_record, new_monitor, profile_reasons
from game.duel.agents.systems import DecisionSystems, RivalSetup, World
from game.duel.env import DuelObservation
from game.duel.equilibrium import StageGame
from game.duel.model import EQUILIBRIUM, REPLY
from game.duel.records import turns

_RECORD_DECAY = 0.95  # Per turn, of what exploiting has earned.
_TRUST_SCALE = 0.5  # The logistic function's scale, in units of `payoff_scale`.


class _LatestMoves:
    """The working behind each duel's latest move, which the rival learns from and reports."""

    def __init__(self, duels: int, actions: int) -> None:
        self.system = [EQUILIBRIUM] * duels  # The one that made the move.
        self.trust = np.zeros(duels)  # The chance that it would exploit its forecast.
        self.blind_action = np.full(duels, NONE)  # The equilibrium's, until the turn is played.
        self.payoffs = np.zeros((duels, actions, actions))
        self.legal = np.zeros((duels, actions), dtype=bool)
        # The chances of the player's moves: as it acted on them, and before any overtrust.
        self.forecast, self.plain_forecast = np.zeros((2, duels, actions))
        # The chances of its own: in the equilibrium, when it exploits, and in all.
        self.safe, self.exploit, self.chances = np.zeros((3, duels, actions))


class ImprovedRival(Agent[DuelObservation, turns.Reasons]):
    def __init__(self, setup: RivalSetup, level: Level = HARD) -> None:
        scenario, model, count = setup.scenario, setup.model, setup.count
        self._scenario, self._level = scenario, level
        self._equilibrium, self._draws = required(model.equilibrium), Draws("rival", setup)
        self._systems = DecisionSystems(setup, model.counters)
        self._counters = CounterTrust(model.counters, count, len(scenario.actions))

        online, stock = scenario.online, model.stock_profiles(scenario)
        drift = online.steady_drift if level.is_steady else online.drift
        self._cdmses = [
            MatchingCDMS(new_monitor(scenario), stock, drift, online.most_profiles)
            for _ in range(count)
        ]

        scale = self._equilibrium.payoff_scale
        self._forecaster = MoveForecasts(scenario, count, scale)
        self._overtrust = Overtrust(scenario, count, level.patience)
        midpoint = level.trust_midpoint * scale
        trust = TrustSettings([_RECORD_DECAY], [midpoint], [_TRUST_SCALE * scale])
        self._record = TrackRecord(count, np.zeros(1), trust)

        self._latest = _LatestMoves(count, len(scenario.actions))
        self._alerts: list[turns.Alert | None] = [None] * count

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._draws.begin(seeds, fights)
        self._forecaster.begin(fights)
        self._overtrust.begin(fights)
        latest = self._latest
        latest.trust[fights], latest.forecast[fights], latest.chances[fights] = 0, 0, 0
        latest.blind_action[fights] = NONE
        for duel in fights.tolist():
            self._cdmses[duel].begin()
            self._alerts[duel] = None
            latest.system[duel] = self._counters.in_charge(duel) or EQUILIBRIUM

    def act(self, observation: DuelObservation) -> Ints:
        actions = np.zeros(len(self._cdmses), np.int64)
        worlds = dict(self._systems.worlds(observation))
        if not len(duels := np.flatnonzero(observation.playing)):
            return actions
        stage_game = self._equilibrium.stage_game(observation, duels)
        forecast, overtrusts = self._forecast(observation, duels, stage_game)
        exploit, systems = self._exploiting(stage_game, forecast, worlds)
        safe, trust = stage_game.strategy, np.where(overtrusts, 1, self._record.shares(duels)[:, 0])
        for_system, for_action = self._draws.of_turn(observation, duels, 2)
        exploits = for_system < trust
        actions[duels] = pick(np.where(exploits[:, None], exploit, safe), for_action)

        latest = self._latest
        latest.legal[duels], latest.payoffs[duels] = stage_game.legal, stage_game.payoffs
        latest.forecast[duels], latest.trust[duels] = forecast, trust
        latest.safe[duels], latest.exploit[duels] = safe, exploit
        latest.chances[duels] = trust[:, None] * exploit + (1 - trust[:, None]) * safe
        latest.blind_action[duels] = pick(safe, for_action)
        for duel, system, is_used in zip(worlds, systems, exploits.tolist(), strict=True):
            latest.system[duel] = system if is_used else EQUILIBRIUM
            if worlds[duel].advice:
                actions[duel] = self._overruled(duel, worlds[duel], actions[duel])
        return actions

    def observe(self, feedback: Feedback) -> None:
        if not len(duels := np.flatnonzero(feedback.played)):
            return
        latest, theirs = self._latest, feedback.other_actions[duels]
        latest.blind_action[duels] = NONE
        payoffs = latest.payoffs[duels, :, theirs]
        self._record.learn(duels, latest.exploit[duels, None], latest.safe[duels], payoffs)
        self._forecaster.learn(duels, feedback.own_actions[duels], theirs)
        self._overtrust.learn(duels, theirs)
        classes, gains = self._scenario.action_styles, feedback.rewards.tolist()
        for duel, move in zip(duels.tolist(), theirs.tolist(), strict=True):
            cdms, ended = self._cdmses[duel], bool(feedback.ended[duel])
            alert = cdms.observe(latest.system[duel], classes[move], gains[duel], ended)
            self._alerts[duel] = alert_record(cdms.manager, alert)
            if alert and not ended:  # It is losing, so its forecasts must earn their trust again.
                self._record.earned[duel] = self._record.earned[duel].clip(max=0)
            self._counters.learn(duel, move, latest.plain_forecast[duel, move])

    def reasons(self, fights: Ints) -> Sequence[turns.Reasons]:
        return [self._reasons(duel) for duel in fights.tolist()]

    def memory(self) -> Memory:
        profiles = profiles_memory(self._scenario, self._cdmses[0].manager)
        habits, scores = self._forecaster.memory()
        trust, earned = self._counters.memory(), self._record.earned[0].item()
        return Memory(
            profiles.player | {"habits": habits, "scores": scores},
            profiles.own | {"trust": trust, "earned": earned},
        )

    def recall(self, memory: Memory, fights: Ints) -> None:
        known = RivalMemory.of(memory)
        self._forecaster.recall(fights, known)
        self._counters.recall(fights, known.trust)
        self._record.earned[fights] = known.earned
        for duel in fights.tolist():
            recall_profiles(self._scenario, self._cdmses[duel].manager, known)
            self._cdmses[duel].begin()

    def assume(self, features: Floats) -> None:
        """Take the player to have shown these features, so that the workshop can ask what if."""
        for cdms in self._cdmses:
            cdms.assume(features)

    def _forecast(
        self, observation: DuelObservation, duels: Ints, stage_game: StageGame
    ) -> tuple[Floats, Flags]:
        """The forecasts that it acts on, and the duels in which overtrust has changed them."""
        profiles = np.array([self._cdmses[duel].nearest.features for duel in duels.tolist()])
        forecast = self._forecaster.predict(observation, duels, stage_game, profiles)
        self._latest.plain_forecast[duels] = forecast
        own_health, foe_health = observation.healths[duels].T
        is_careless = foe_health - own_health < self._level.wary_at * self._scenario.health
        return self._overtrust.bend(duels, forecast, is_careless)

    def _exploiting(
        self, stage_game: StageGame, forecast: Floats, worlds: dict[int, World]
    ) -> tuple[Floats, list[str]]:
        """For each duel, the strategy that exploits the forecast, and the system that gives it."""
        payoff_scale, policies = self._equilibrium.payoff_scale, self._systems.all
        values = np.where(stage_game.legal, move_values(stage_game.payoffs, forecast), -np.inf)
        named = [self._cdmses[duel].system or REPLY for duel in worlds]
        pairs = zip(named, worlds.values(), strict=True)
        advised = np.array([policies[s](world) if s in policies else NONE for s, world in pairs])
        is_good = values >= values.max(axis=1, keepdims=True) - self._level.tolerance * payoff_scale
        borne_out = is_good & (np.arange(values.shape[1]) == advised[:, None])
        follows = borne_out.any(axis=1)
        reply = soft_reply(values, self._level.temperature * payoff_scale)
        systems = [s if does else REPLY for s, does in zip(named, follows.tolist(), strict=True)]
        return np.where(follows[:, None], borne_out, reply), systems

    def _overruled(self, duel: int, world: World, action: int) -> int:
        """The action of the counter in charge, or the given one if no counter is trusted."""
        if not (overruling := self._counters.overruling(duel, world.advice)):
            return action
        latest, (name, advice) = self._latest, overruling
        latest.system[duel], latest.trust[duel], latest.forecast[duel] = name, 1, advice.forecast
        latest.chances[duel] = np.arange(len(advice.forecast)) == advice.action
        return advice.action

    def _reasons(self, duel: int) -> turns.Reasons:
        cdms, scenario, latest = self._cdmses[duel], self._scenario, self._latest
        reasons = profile_reasons(scenario, cdms, latest.system[duel], self._alerts[duel])
        reading = replace(
            reasons.reading,
            matches=cdms.matches,
            counters=self._counters.confidences(duel),
            trust=float(latest.trust[duel]),
        )
        if not (forecast := latest.forecast[duel]).any():  # It has not moved yet.
            return replace(reasons, reading=reading)
        if latest.blind_action[duel] != NONE:
            blind_action = list(scenario.actions)[latest.blind_action[duel]]
            reasons = replace(reasons, plan=self._plan(duel), blind_action=blind_action)
        return replace(
            reasons,
            reading=reading,
            expected=scenario.styles[np.bincount(scenario.action_styles, forecast).argmax()],
            forecast=dict(zip(scenario.actions, forecast.tolist(), strict=True)),
            chances=dict(zip(scenario.actions, latest.chances[duel].tolist(), strict=True)),
        )

    def _plan(self, duel: int) -> turns.Plan:
        latest, actions = self._latest, list(self._scenario.actions)
        system, forecast, safe = latest.system[duel], latest.forecast[duel], latest.safe[duel]
        expected = int(forecast.argmax())
        basis = self._forecaster.basis(duel, expected)
        chances = safe if system == EQUILIBRIUM else latest.exploit[duel]
        if self._counters.in_charge(duel):
            basis, chances = "counter", latest.chances[duel]
        elif forecast[expected] > 2 * latest.plain_forecast[duel, expected]:
            basis = "habit"  # Overtrust gave it most of its chance.
        values = move_values(latest.payoffs[duel], forecast)
        gains = zip(actions, (values - values @ safe).round(1).tolist(), strict=True)
        return turns.Plan(
            system,
            basis,
            float(latest.trust[duel]),
            by_name(actions, chances.round(3)),
            dict(compress(gains, latest.legal[duel])),
            round(self._forecaster.count(duel, basis, expected), 4),
        )
