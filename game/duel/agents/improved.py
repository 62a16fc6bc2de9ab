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

from ai.arrays import Floats, Ints
from ai.cdms.matching import MatchingCDMS
from ai.cdms.specialist import Specialist, in_charge
from ai.chance import pick
from ai.opponent.replies import TrackRecord, TrustSettings, move_values, soft_reply
from game.core.agent import Agent, Memory, by_name, required
from game.core.env import Feedback
from game.core.rules.engine import NONE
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
_TRUST_WIDTH = 0.5  # The logistic function's scale, in units of `payoff_scale`.


class ImprovedRival(Agent[DuelObservation, turns.Reasons]):
    def __init__(self, setup: RivalSetup, level: Level = HARD) -> None:
        scenario, count, moves = setup.scenario, setup.count, len(setup.scenario.actions)
        self._scenario, self._level, self._counters = scenario, level, setup.model.counters
        self._equilibrium = required(setup.model.equilibrium)
        self._stock_profiles = setup.model.stock_profiles(scenario)
        self._systems, self._draws = DecisionSystems(setup, self._counters), Draws("rival", setup)
        payoff_scale = self._equilibrium.payoff_scale
        self._forecaster = MoveForecasts(scenario, count, payoff_scale)
        self._overtrust = Overtrust(scenario, count, level.patience)
        trust = TrustSettings(
            [_RECORD_DECAY], [level.bar * payoff_scale], [_TRUST_WIDTH * payoff_scale]
        )
        self._record = TrackRecord(count, np.zeros(1), trust)
        self._each = [self._new_cdms() for _ in range(count)]
        self._specialists = [self._new_specialists({}) for _ in range(count)]
        # Of each duel's latest move.
        self._alerts: list[turns.Alert | None] = [None] * count
        self._used, self._trust = [EQUILIBRIUM] * count, np.zeros(count)
        self._payoffs = np.zeros((count, moves, moves))
        self._safe, self._exploit, self._chances, self._forecast = np.zeros((4, count, moves))
        self._legal = np.zeros((count, moves), dtype=bool)
        self._blind = np.full(count, NONE)  # The equilibrium's move, until the turn is played.
        # Its own, as it was before any overtrust, and then each counter's.
        self._forecasts = np.zeros((count, 1 + len(self._counters), moves))

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._draws.begin(seeds, fights)
        self._forecaster.begin(fights)
        self._overtrust.begin(fights)
        self._trust[fights], self._forecast[fights], self._chances[fights] = 0, 0, 0
        self._blind[fights] = NONE
        for duel in fights.tolist():
            self._each[duel].begin()
            specialist = in_charge(self._specialists[duel])
            self._alerts[duel] = None
            self._used[duel] = specialist.name if specialist else EQUILIBRIUM

    def act(self, observation: DuelObservation) -> Ints:
        actions, worlds = (
            np.zeros(len(self._each), np.int64),
            dict(self._systems.worlds(observation)),
        )
        if not len(duels := np.flatnonzero(observation.playing)):
            return actions
        stage_game = self._equilibrium.stage_game(observation, duels)
        profiles = np.array([self._each[duel].nearest.features for duel in worlds])
        forecast = self._forecaster.predict(observation, duels, stage_game, profiles)
        self._forecasts[duels, 0] = forecast
        own_health, foe_health = observation.healths[duels].T
        is_careless = foe_health - own_health < self._level.wary_at * self._scenario.health
        forecast, overtrusts = self._overtrust.bend(duels, forecast, is_careless)
        exploit, systems = self._exploiting(stage_game, forecast, worlds)
        trust = np.where(overtrusts, 1, self._record.shares(duels)[:, 0])

        for_system, for_action = self._draws.of_turn(observation, duels, 2)
        exploits = for_system < trust
        actions[duels] = pick(np.where(exploits[:, None], exploit, stage_game.strategy), for_action)
        self._blind[duels] = pick(stage_game.strategy, for_action)
        self._legal[duels] = stage_game.legal
        self._payoffs[duels], self._safe[duels] = stage_game.payoffs, stage_game.strategy
        self._exploit[duels], self._forecast[duels], self._trust[duels] = exploit, forecast, trust
        self._chances[duels] = trust[:, None] * exploit + (1 - trust[:, None]) * stage_game.strategy
        for duel, system, is_used in zip(worlds, systems, exploits.tolist(), strict=True):
            self._used[duel] = system if is_used else EQUILIBRIUM
            if self._counters:
                actions[duel] = self._overruled(duel, worlds[duel], actions[duel])
        return actions

    def observe(self, feedback: Feedback) -> None:
        if not len(duels := np.flatnonzero(feedback.played)):
            return
        theirs, self._blind[duels] = feedback.other_actions[duels], NONE
        payoffs = self._payoffs[duels, :, theirs]
        self._record.learn(duels, self._exploit[duels, None], self._safe[duels], payoffs)
        self._forecaster.learn(duels, feedback.own_actions[duels], theirs)
        self._overtrust.learn(duels, theirs)
        classes, gains = self._scenario.action_styles, feedback.rewards.tolist()
        for duel, move in zip(duels.tolist(), theirs.tolist(), strict=True):
            cdms, ended = self._each[duel], bool(feedback.ended[duel])
            performance, created = cdms.monitor.performance + gains[duel], cdms.manager.created
            alert = cdms.observe(self._used[duel], classes[move], gains[duel], ended)
            self._alerts[duel] = alert_record(cdms.manager, performance, created) if alert else None
            if alert and not ended:  # It is losing, so its forecasts must earn their trust again.
                self._record.earned[duel] = self._record.earned[duel].clip(max=0)
            for number, specialist in enumerate(self._specialists[duel], 1):
                specialist.weigh(
                    self._forecasts[duel, number, move], self._forecasts[duel, 0, move]
                )

    def reasons(self, fights: Ints) -> Sequence[turns.Reasons]:
        return [self._reasons(duel) for duel in fights.tolist()]

    def memory(self) -> Memory:
        profiles = profiles_memory(self._scenario, self._each[0].manager)
        habits, scores = self._forecaster.memory()
        trust = {each.name: each.trust for each in self._specialists[0]}
        return Memory(
            profiles.player | {"habits": habits, "scores": scores},
            profiles.own | {"trust": trust, "earned": self._record.earned[0].item()},
        )

    def recall(self, memory: Memory, fights: Ints) -> None:
        known = RivalMemory.of(memory)
        self._forecaster.recall(fights, known)
        self._record.earned[fights] = known.earned
        for duel in fights.tolist():
            recall_profiles(self._scenario, self._each[duel].manager, known)
            self._each[duel].begin()
            self._specialists[duel] = self._new_specialists(known.trust)

    def assume(self, features: Floats) -> None:
        for cdms in self._each:
            cdms.assume(features)

    def _new_cdms(self) -> MatchingCDMS:
        online = self._scenario.online
        drift = online.steady_drift if self._level.is_steady else online.drift
        return MatchingCDMS(
            new_monitor(self._scenario), self._stock_profiles, drift, online.most_profiles
        )

    def _new_specialists(self, trust: dict[str, float]) -> list[Specialist]:
        specialists = [Specialist(counter.name) for counter in self._counters]
        return [replace(each, trust=trust.get(each.name, each.trust)) for each in specialists]

    def _exploiting(
        self, stage_game: StageGame, forecast: Floats, worlds: dict[int, World]
    ) -> tuple[Floats, list[str]]:
        """For each duel, the strategy that exploits the forecast, and the system that gives it."""
        payoff_scale, policies = self._equilibrium.payoff_scale, self._systems.all
        values = np.where(stage_game.legal, move_values(stage_game.payoffs, forecast), -np.inf)
        named = [self._each[duel].system or REPLY for duel in worlds]
        pairs = zip(named, worlds.values(), strict=True)
        advised = np.array([policies[s](world) if s in policies else NONE for s, world in pairs])
        is_good = values >= values.max(axis=1, keepdims=True) - self._level.tolerance * payoff_scale
        borne_out = is_good & (np.arange(values.shape[1]) == advised[:, None])
        follows = borne_out.any(axis=1)
        reply = soft_reply(values, self._level.temperature * payoff_scale)
        systems = [s if does else REPLY for s, does in zip(named, follows.tolist(), strict=True)]
        return np.where(follows[:, None], borne_out, reply), systems

    def _overruled(self, duel: int, world: World, action: int) -> int:
        """The action of the counter in charge, if there is one."""
        self._forecasts[duel, 1:] = [each.forecast for each in world.advice]
        if not (specialist := in_charge(self._specialists[duel])):
            return action
        advice = world.advice[self._specialists[duel].index(specialist)]
        self._used[duel], self._trust[duel], self._forecast[duel] = (
            specialist.name,
            1,
            advice.forecast,
        )
        self._chances[duel] = np.arange(len(advice.forecast)) == advice.action
        return advice.action

    def _reasons(self, duel: int) -> turns.Reasons:
        cdms, scenario, forecast = self._each[duel], self._scenario, self._forecast[duel]
        reasons = profile_reasons(scenario, cdms, self._used[duel], self._alerts[duel])
        fits = {each.name: each.confidence for each in self._specialists[duel]}
        trust = float(self._trust[duel])
        reading = replace(reasons.reading, matches=cdms.matches, counters=fits, trust=trust)
        if not forecast.any():  # It has not moved yet.
            return replace(reasons, reading=reading)
        if self._blind[duel] != NONE:
            blind_action = list(scenario.actions)[self._blind[duel]]
            reasons = replace(reasons, plan=self._plan(duel), blind_action=blind_action)
        return replace(
            reasons,
            reading=reading,
            expected=scenario.styles[np.bincount(scenario.action_styles, forecast).argmax()],
            forecast=dict(zip(scenario.actions, forecast.tolist(), strict=True)),
            chances=dict(zip(scenario.actions, self._chances[duel].tolist(), strict=True)),
        )

    def _plan(self, duel: int) -> turns.Plan:
        system, forecast, safe = self._used[duel], self._forecast[duel], self._safe[duel]
        expected = int(forecast.argmax())
        basis = self._forecaster.basis(duel, expected)
        chances = safe if system == EQUILIBRIUM else self._exploit[duel]
        if in_charge(self._specialists[duel]):
            basis, chances = "counter", self._chances[duel]
        elif forecast[expected] > 2 * self._forecasts[duel, 0, expected]:
            basis = "habit"  # Overtrust gave it most of its chance.
        values, actions = move_values(self._payoffs[duel], forecast), list(self._scenario.actions)
        gains = zip(actions, (values - values @ safe).round(1).tolist(), strict=True)
        return turns.Plan(
            system,
            basis,
            float(self._trust[duel]),
            by_name(actions, chances.round(3)),
            dict(compress(gains, self._legal[duel])),
            round(self._forecaster.count(duel, basis, expected), 4),
        )
