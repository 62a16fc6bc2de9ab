"""The allies. Each plays a batch of fights, and is shown nothing but a `Sight`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import pick, uniforms
from ai.implant.advisers import Adviser, StyleValues
from ai.implant.agent import Decision, ImplantAgent
from ai.implant.belief import PlayerModel, Reader, Told, shared_out
from ai.implant.integrator import ActionIntegrator, IntegratorSettings
from ai.implant.tap import NO_ACTION, TAP
from ai.mdp.action_values import ActionValues
from game.boss.agents.script import follow_script
from game.boss.model import BossModel
from game.boss.rules.features import context_count, invitations
from game.boss.scenario import BossScenario


class Ally(Protocol):
    tap: TAP
    reader: Reader
    integrator: ActionIntegrator

    @property
    def belief(self) -> Floats: ...

    def begin(self, seeds: Ints) -> None: ...

    def choose(self, states: Ints, legal: Flags) -> Decision: ...

    def observe(self, player_actions: Ints, contexts: Ints, rewards: Floats) -> None: ...


def player_model(scenario: BossScenario, likelihood: Floats) -> PlayerModel:
    """A finisher counts for less when a set-up asked for it, or the reading would be circular.

    Passing a set-up by counts for more.
    """
    online, invited = scenario.online, invitations(scenario)
    otherwise = np.where(invited.any(axis=1, keepdims=True), online.ignored_weight, 1.0)
    credence = np.where(invited, online.prompted_weight, otherwise)
    return PlayerModel(likelihood, online.no_style_prior, credence)


def _new_tap(scenario: BossScenario, count: int) -> TAP:
    actions, decay = len(scenario.abilities), scenario.learning.tap_decay
    return TAP(actions, decay, context_count(scenario), count)


def implant(
    scenario: BossScenario,
    count: int,
    world: ActionValues,
    tolerance: float | Floats,
    reader: Reader,
    adviser: Adviser | None,
) -> ImplantAgent:
    actions, online = len(scenario.abilities), scenario.online
    settings = IntegratorSettings(online.epsilon, online.step_size, online.weight_limit)
    integrator = ActionIntegrator(actions, settings, count)
    return ImplantAgent(world, tolerance, _new_tap(scenario, count), reader, adviser, integrator)


class Baseline:
    """An ally that follows a fixed rule. It keeps a TAP for the overlay, and never uses it."""

    def __init__(
        self,
        scenario: BossScenario,
        count: int,
        reader: Reader,
        rule: Callable[[Ints, Flags, Floats], Ints],
    ) -> None:
        self.tap = _new_tap(scenario, count)
        self.integrator = ActionIntegrator(len(scenario.abilities), agents=count)
        self.reader, self._rule = reader, rule

    @property
    def belief(self) -> Floats:
        return shared_out(self.reader.hypotheses(self.tap))

    def begin(self, seeds: Ints) -> None:
        self._seeds, self._turn = seeds, 0

    def choose(self, states: Ints, legal: Flags) -> Decision:
        actions = self._rule(states, legal, uniforms(self._seeds, self._turn))
        chosen = actions[:, None] == np.arange(legal.shape[1])
        nothing, never = np.zeros_like(legal), np.zeros(len(legal), dtype=bool)
        return Decision(
            actions, nothing, nothing, chosen, never, never, np.zeros(legal.shape), actions
        )

    def observe(self, player_actions: Ints, contexts: Ints, rewards: Floats) -> None:
        self.reader.record(self.tap, player_actions, contexts)
        self._turn += 1


def scripted(scenario: BossScenario, count: int, reader: Reader, scripts: Ints) -> Baseline:
    return Baseline(
        scenario, count, reader, lambda s, legal, _: follow_script(scenario, scripts, s, legal)
    )


def _at_random(states: Ints, legal: Flags, luck: Floats) -> Ints:
    return np.where(legal.any(axis=1), pick(legal, luck), NO_ACTION)


@dataclass(frozen=True)
class Kit:
    """What an ally is made from."""

    scenario: BossScenario
    model: BossModel
    count: int
    told: Told  # The bot's true style. Only the oracle may use it.

    @property
    def reader(self) -> PlayerModel:
        return player_model(self.scenario, self.model.likelihood)

    def implant(self, tuned_as: str, adviser: Adviser | None) -> ImplantAgent:
        tolerance = self.model.tolerances[tuned_as]
        return implant(
            self.scenario, self.count, self.model.pooled, tolerance, self.reader, adviser
        )

    def plus(self, reader: Reader) -> ImplantAgent:
        worlds = (*self.model.by_style, self.model.pooled)
        adviser = StyleValues(worlds, self.model.tolerances["implant-plus"])
        agent = self.implant("implant-plus", adviser)
        agent.reader = reader
        return agent


ALLIES: dict[str, Callable[[Kit], Ally]] = {
    "implant-plus": lambda kit: kit.plus(kit.reader),
    "implant-tap": lambda kit: kit.implant("implant-tap", kit.model.stances),
    "implant": lambda kit: kit.implant("implant", None),
    "oracle": lambda kit: kit.plus(kit.told),
    "scripted": lambda kit: scripted(kit.scenario, kit.count, kit.reader, kit.model.script),
    "random": lambda kit: Baseline(kit.scenario, kit.count, kit.reader, _at_random),
}
