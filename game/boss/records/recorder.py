"""Turns the rules' records, and an ally's reasons, into turn records."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from game.ally.reasons import NO_REASONS, Plan, Reasons, traced
from game.boss.env import BossEnv
from game.boss.records import turns
from game.boss.records.events import events_of
from game.boss.records.previews import LiveFrame, Previews
from game.boss.records.stage import attack_effects, stage
from game.boss.rules.combat import has_status
from game.boss.rules.foes import foe_damage, next_attack, turns_on_prey
from game.boss.rules.heroes import Obstacle, obstacle
from game.boss.rules.movement import is_hazardous, is_threatened
from game.boss.rules.structs import ALLY, BOSS, PLAYER, Fight, wait_action
from game.core.records.fight import PlayedTurn, Recorder
from game.core.rules.engine import NONE


class BossRecorder(Recorder[Reasons]):
    def __init__(self, env: BossEnv, agent: str) -> None:
        self._env, self._scenario, self._rules = env, env.scenario, env.rules[0]
        self._abilities = list(env.scenario.abilities)
        self._unit_names = env.scenario.unit_keys
        self._position = env.scenario.arena.position

    @cached_property
    def stage(self) -> turns.Stage:
        return stage(self._scenario)

    def frame(self, fight: int, announced: int | None, reasons: Reasons | None) -> turns.Frame:
        record, reasons = self._env.fights[fight], reasons or NO_REASONS
        action = NONE if announced is None else announced
        plan = self._plan(action, reasons)
        out_of_range = tuple(
            self._name(ability)
            for ability in range(self._rules.ability_count)
            if obstacle(self._rules, record, ALLY, ability) == Obstacle.OUT_OF_RANGE
        )
        frame = LiveFrame(
            int(record.turn),
            self._scenario.boss.phases[record.phase].name,
            tuple(self._unit(record, unit) for unit in range(self._rules.unit_count)),
            self._threat(record),
            self._previews.options(record, action),
            reasons.reading,
            replace(plan, must_walk=plan.action in out_of_range, out_of_range=out_of_range),
            self._clock(record),
            self._hazard(record),
        )
        frame.aftermath = self._previews.aftermath(record, action)
        return frame

    def turn(self, played: PlayedTurn[Reasons], after: turns.Frame) -> turns.Turn:
        events = events_of(self._scenario, self._env.fights[played.fight])
        return turns.Turn(self._name(played.player_action), events, after)

    def trace(self, played: PlayedTurn[Reasons]) -> dict[str, Any]:
        plan = self._plan(played.agent_action, played.before or NO_REASONS)
        units = self._env.fights[played.fight].units
        healths = {name: int(units[n].health) for n, name in enumerate(self._unit_names)}
        return {
            "turn": int(self._env.turns[played.fight]),
            "player_action": self._name(played.player_action),
            "agent_action": plan.action,
            **traced(played, plan, healths),
        }

    @cached_property
    def _previews(self) -> Previews:
        return Previews(self._scenario, self._rules)

    def _plan(self, action: int, reasons: Reasons) -> Plan:
        name = self._name(action)
        candidates = (name,) if name in self._abilities else ()
        plan = reasons.plan or Plan(name, uninformed=name)
        return plan if plan.candidates else replace(plan, candidates=candidates)

    def _name(self, action: int) -> str:
        if 0 <= action < len(self._abilities):
            return self._abilities[action]
        return "wait" if action in (NONE, wait_action(self._rules)) else "walk"

    def _unit(self, fight: Fight, index: int) -> turns.Unit:
        unit, statuses = fight.units[index], enumerate(self._scenario.statuses)
        waits = zip(self._abilities, (unit.ready_on - fight.turn).tolist(), strict=False)
        return turns.Unit(
            self._position(unit.tile),
            int(unit.health),
            int(unit.target),
            tuple(name for number, name in statuses if has_status(fight, index, number)),
            {name: wait for name, wait in waits if wait > 0},
            int(unit.shield),
        )

    def _clock(self, fight: Fight) -> turns.Clock:
        is_announced = fight.warning != NONE
        attack = fight.warning if is_announced else next_attack(self._rules, fight)
        return turns.Clock(
            list(self._scenario.boss.attacks)[attack],
            1 if is_announced else int(fight.calm) + 2,
            int(turns_on_prey(self._rules, fight)),
        )

    def _threat(self, fight: Fight) -> turns.Threat | None:
        rules = self._rules
        if fight.warning == NONE:
            return None
        damage = foe_damage(rules, fight, BOSS, PLAYER, rules.attacks[fight.warning].damage)
        tiles = [tile for tile in range(rules.tile_count) if is_threatened(rules, fight, tile)]
        name = list(self._scenario.boss.attacks)[fight.warning]
        effects = attack_effects(self._scenario.boss.attacks[name])
        return turns.Threat(name, damage, tuple(map(self._position, tiles)), effects)

    def _hazard(self, fight: Fight) -> turns.Hazard | None:
        rules, left = self._rules, int(fight.hazard_until - fight.turn + 1)
        if left < 1:
            return None
        tiles = [tile for tile in range(rules.tile_count) if is_hazardous(rules, fight, tile)]
        name = list(self._scenario.boss.attacks)[fight.hazard]
        damage = int(rules.attacks[fight.hazard].hazard_damage)
        return turns.Hazard(name, damage, tuple(map(self._position, tiles)), left)
