"""The boss fight as a `Match`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.belief import Told
from game.boss.agents import memory
from game.boss.agents.allies import Ally, Kit
from game.boss.agents.own import OwnAlly
from game.boss.env import Fights
from game.boss.model import BossModel
from game.boss.records import turns
from game.boss.records.recorder import View, action_numbers, stage
from game.boss.rules.bots import BOT
from game.boss.rules.heroes import Obstacle, obstacle
from game.boss.rules.structs import ALLY, FIRST_MOVE, WAIT
from game.boss.scenario import BossScenario
from game.boss.team import Team
from game.core.bot_file import Bot, seated
from game.core.engine import BOT_DECIDES, NONE, Engine


class BossMatch:
    def __init__(
        self,
        scenario: BossScenario,
        model: BossModel,
        make_ally: Callable[[Kit], Ally],
        count: int,
        engine: Engine,
    ) -> None:
        self.stage = stage(scenario)
        self._scenario, self._count = scenario, count
        self._abilities = list(scenario.abilities)
        self._told = Told(np.zeros(len(scenario.styles)))
        self._fights = Fights(scenario, count, engine)
        self.team = Team(self._fights, make_ally(Kit(scenario, model, count, self._told)))
        self.seat(None)

    @property
    def over(self) -> Flags:
        return self._fights.over

    def seat(self, bot: Bot | None) -> None:
        records, self._told.given = seated(bot, BOT, len(self._scenario.styles), self._count)
        self._bots = self._fights.engine.hold(records)

    def begin(self, seeds: Ints) -> None:
        self.team.begin(seeds)
        self._turn = 0

    def step(self, action: str | None = None) -> None:
        self._turn += 1
        self._decision = self.team.plan
        number = action_numbers(self._scenario)[action] if action else BOT_DECIDES
        self._player_actions = self.team.step(self._bots, number)

    def results(self) -> tuple[Flags, Floats, Ints]:
        return self._fights.results()

    def traces(self, which: Ints) -> list[dict[str, Any]]:
        decision, ally = self._decision, self.team.ally
        taps, beliefs = ally.tap.weights.tolist(), ally.belief.tolist()
        return [
            {
                "turn": self._turn,
                "player_action": self._action_name(self._player_actions[index]),
                "agent_action": self._action_name(decision.actions[index]),
                "mdp_actions": self._names(decision.mdp_actions[index]),
                "pomdp_actions": self._names(decision.pomdp_actions[index]),
                "candidates": self._names(decision.candidates[index]),
                "tap": dict(zip(self._abilities, taps[index], strict=True)),
                "belief": dict(zip(self._scenario.styles, beliefs[index], strict=True)),
            }
            for index in which
        ]

    def summary(self, index: int) -> dict[str, Any]:
        return {}

    def memory(self) -> dict[str, Any]:
        ally = self.team.ally
        own = ally.agents[0].memory() if isinstance(ally, OwnAlly) else {}
        return memory.memorise(self._scenario, ally) | own

    def recall(self, stored: dict[str, Any]) -> None:
        memory.recall(self._scenario, self.team.ally, stored)
        if isinstance(ally := self.team.ally, OwnAlly):
            ally.agents[0].recall(stored)

    def frame(self) -> turns.Frame:
        ally = self.team.ally
        reading = turns.Reading(
            dict(zip(self._abilities, ally.tap.weights[0].tolist(), strict=True)),
            dict(zip(self._scenario.styles, ally.belief[0].tolist(), strict=True)),
            float(ally.reader.hypotheses(ally.tap)[0, -1]),
        )
        return self._view().frame(reading, self._plan())

    def turn(self) -> turns.Turn:
        action = self._action_name(self._player_actions[0])
        return turns.Turn(action, self._view().events(), self.frame())

    def _view(self) -> View:
        return View(self._scenario, self._fights.rules[0], self._fights.fights[0])

    def _plan(self) -> turns.Plan:
        plan, fights = self.team.plan, self._fights
        action = int(plan.actions[0])
        hindrance = obstacle(fights.rules[0], fights.fights[0], ALLY, max(action, 0))
        values = dict(zip(self._abilities, plan.values[0].tolist(), strict=True))
        weights = self.team.ally.integrator.weights[0].tolist()
        return turns.Plan(
            self._action_name(action),
            action != NONE and hindrance == Obstacle.OUT_OF_RANGE,
            self._names(plan.mdp_actions[0]),
            self._names(plan.pomdp_actions[0]),
            self._names(plan.candidates[0]),
            bool(plan.met[0]),
            bool(plan.explored[0]),
            self._action_name(plan.uninformed[0]),
            {name: values[name] for name in self._names(fights.sight.legal[0])},
            dict(zip(self._abilities, weights, strict=True)),
        )

    def _action_name(self, action: int) -> str:
        if action in (NONE, WAIT):
            return "wait"
        return "walk" if action >= FIRST_MOVE else self._abilities[action]

    def _names(self, chosen: Flags) -> tuple[str, ...]:
        return tuple(name for name, on in zip(self._abilities, chosen.tolist(), strict=True) if on)
