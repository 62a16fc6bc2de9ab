"""Translates the rules' records into turn records."""

from collections.abc import Mapping

from ai.arrays import Record
from game.boss.records import turns
from game.boss.rules.combat import has_status, is_set_up, scaled_damage
from game.boss.rules.foes import foe_damage
from game.boss.rules.heroes import Obstacle, aimed_at, is_caught, obstacle
from game.boss.rules.movement import is_threatened, refuge
from game.boss.rules.structs import BOSS, FIRST_MOVE, PLAYER, WAIT, Aim, Happening
from game.boss.scenario import MOVES, Ability, BossScenario, Status
from game.core.engine import NONE


def stage(scenario: BossScenario) -> turns.Stage:
    arena = scenario.arena
    return turns.Stage(
        scenario.name,
        (arena.width, len(arena.rows)),
        tuple(map(arena.position, arena.pillars)),
        tuple(turns.Body(unit.name, unit.health) for unit in scenario.units),
        tuple(
            turns.AbilityCard(name, ability.style, ability.about, _numbers(ability), ability.aim)
            for name, ability in scenario.abilities.items()
        ),
        scenario.styles,
        scenario.turn_limit,
        scenario.boss.fury_from,
        tuple(_status_card(name, status) for name, status in scenario.statuses.items()),
        scenario.look,
    )


def _numbers(ability: Ability) -> str:
    facts = {
        f"{ability.damage} damage": ability.damage,
        f"heals {ability.heal}": ability.heal,
        f"{ability.double:.0%} to double": ability.double,
        f"range {ability.range}": ability.range,
        f"area {ability.area}": ability.area,
        f"costs {ability.cost} health": ability.cost,
        f"leaves {ability.status}": ability.status,
        f"moves {ability.dash}": ability.dash,
        "changes target": ability.retarget,
        f"cooldown {ability.cooldown}": ability.cooldown,
    }
    return _listed(facts)


def _status_card(name: str, status: Status) -> turns.StatusCard:
    facts = {
        f"lasts {status.turns} turn{'s' * (status.turns > 1)}": True,
        f"deals {status.deals:.0%}": status.deals != 1,
        f"takes {status.takes:.0%}": status.takes != 1,
        f"drains {status.drain} a turn": status.drain,
    }
    combo = ""
    if finisher := status.finisher:
        combo = f"{finisher.name}: {finisher.damage} damage, by the other hero's {finisher.style}."
    return turns.StatusCard(name, combo, _listed(facts))


def _listed(facts: Mapping[str, object]) -> str:
    return ", ".join(fact for fact, applies in facts.items() if applies)


def action_numbers(scenario: BossScenario) -> dict[str, int]:
    numbers = {name: index for index, name in enumerate(scenario.abilities)}
    return numbers | {name: FIRST_MOVE + n for n, name in enumerate(MOVES)} | {"wait": WAIT}


class View:
    """One fight, read through its scenario's names."""

    def __init__(self, scenario: BossScenario, rules: Record, fight: Record) -> None:
        self._scenario, self._rules, self._fight = scenario, rules, fight
        self._position = scenario.arena.position
        self._width = scenario.arena.width
        self._statuses = list(scenario.statuses)
        self._attacks = list(scenario.boss.attacks)

    def frame(self, reading: turns.Reading, plan: turns.Plan) -> turns.Frame:
        return turns.Frame(
            int(self._fight.turn),
            self._scenario.boss.phases[self._fight.phase].name,
            tuple(self._unit(unit) for unit in range(self._rules.unit_count)),
            self._threat(),
            {name: self._option(n) for name, n in action_numbers(self._scenario).items()},
            reading,
            plan,
        )

    def events(self) -> tuple[turns.Event, ...]:
        events, cause = [], None
        for record in self._fight.events[: self._fight.event_count]:
            if record.kind == Happening.DRAINED:
                cause = self._statuses[record.subject]
            else:
                events.append(self._event(record, cause))
                cause = None
        return tuple(events)

    def _unit(self, index: int) -> turns.Unit:
        fight, unit = self._fight, self._fight.units[index]
        waits = zip(self._scenario.abilities, unit.ready_on - fight.turn, strict=False)
        return turns.Unit(
            self._position(unit.tile),
            int(unit.health),
            int(unit.target),
            tuple(name for n, name in enumerate(self._statuses) if has_status(fight, index, n)),
            {name: int(wait) for name, wait in waits if wait > 0},
        )

    def _threat(self) -> turns.Threat | None:
        rules, fight = self._rules, self._fight
        if fight.warning == NONE:
            return None
        damage = foe_damage(rules, fight, BOSS, PLAYER, rules.attacks[fight.warning].damage)
        tiles = [tile for tile in range(rules.tile_count) if is_threatened(rules, fight, tile)]
        return turns.Threat(self._attacks[fight.warning], damage, tuple(map(self._position, tiles)))

    def _option(self, action: int) -> turns.Option:
        rules, fight = self._rules, self._fight
        refusal, here = self._refusal(action), fight.units[PLAYER].tile
        if action >= FIRST_MOVE:
            tile = here if action == WAIT else rules.neighbours[here, action - FIRST_MOVE]
            return turns.Option(refusal, destination=self._position(tile))
        ability = rules.abilities[action]
        in_range = (rules.reach[here, : rules.tile_count] <= ability.range).nonzero()[0]
        reach = tuple((tile % self._width, tile // self._width) for tile in in_range.tolist())
        if refusal:
            return turns.Option(refusal, reach)
        aim = int(aimed_at(rules, fight, PLAYER, ability))
        damage, healing, touched = {}, {}, [aim]
        if ability.aim <= Aim.AROUND:
            units = range(rules.unit_count)
            touched = [
                unit for unit in units if is_caught(rules, fight, PLAYER, ability, aim, unit)
            ]
            damage = {u: scaled_damage(rules, fight, PLAYER, u, ability.damage) for u in touched}
        elif ability.heal:
            health = fight.units[aim].health
            missing = rules.bodies[aim].health - health
            healing = {aim: int(min(missing, ability.heal if health else rules.revive_health))}
        combo = None
        for unit in touched:
            for number, status in enumerate(self._scenario.statuses.values()):
                fits = rules.statuses[number].finisher == ability.style
                if status.finisher and fits and is_set_up(rules, fight, PLAYER, unit, number):
                    victim = unit if unit >= BOSS else int(fight.units[unit].target)
                    damage[victim] = damage.get(victim, 0) + status.finisher.damage
                    combo = status.finisher.name
        landing = (
            self._position(refuge(rules, fight, PLAYER, ability.dash)) if ability.dash else None
        )
        return turns.Option(
            None, reach, tuple(damage.items()), tuple(healing.items()), landing, combo
        )

    def _refusal(self, action: int) -> str | None:
        rules, fight = self._rules, self._fight
        match obstacle(rules, fight, PLAYER, action):
            case Obstacle.OUT_OF_RANGE:
                aim = aimed_at(rules, fight, PLAYER, rules.abilities[action])
                return f"{self._scenario.units[aim].name} is out of range or out of sight."
            case Obstacle.COOLING_DOWN:
                wait = int(fight.units[PLAYER].ready_on[action] - fight.turn)
                return f"Ready in {wait} turn{'s' * (wait > 1)}."
            case Obstacle.TOO_WEAK:
                return "You have too little health."
            case Obstacle.NOBODY_HURT:
                return "Nobody is hurt."
            case Obstacle.NO_OTHER_FOE:
                return "There is no other foe."
            case Obstacle.WAY_BLOCKED:
                return "The way is blocked."
            case Obstacle.FALLEN:
                return "You have fallen."
        return None

    def _event(self, event: Record, cause: str | None) -> turns.Event:
        actor, target = int(event.actor), int(event.target)
        amount, subject = int(event.amount), int(event.subject)
        match Happening(event.kind):
            case Happening.USED:
                return turns.Used(actor, target, list(self._scenario.abilities)[subject])
            case Happening.MOVED:
                return turns.Moved(actor, self._position(subject), self._position(target))
            case Happening.HIT:
                return turns.Hit(actor, target, amount, doubled=subject > 1, status=cause)
            case Happening.HEALED:
                return turns.Healed(actor, target, amount)
            case Happening.MARKED:
                return turns.Marked(actor, target, self._statuses[subject])
            case Happening.COMBO:
                finisher = self._scenario.statuses[self._statuses[subject]].finisher
                assert finisher is not None
                return turns.Combo(actor, target, finisher.name, self._statuses[subject])
            case Happening.FELL:
                return turns.Fell(target)
            case Happening.ROSE:
                return turns.Rose(target, self._position(subject), amount)
            case Happening.ATTACKED:
                return turns.Attacked(actor, target)
            case Happening.WARNED:
                return turns.Warned(self._attacks[subject])
            case Happening.STRUCK:
                return turns.Struck(self._attacks[subject])
            case _:
                return turns.Enraged(self._scenario.boss.phases[subject].name)
