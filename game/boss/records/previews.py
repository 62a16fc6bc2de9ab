"""What each of the player's actions would do. Each is played on a copy, with no luck."""

from collections import Counter
from itertools import compress

from ai.records import new_table
from game.boss.env import action_names
from game.boss.records import turns
from game.boss.records.events import events_of
from game.boss.rules.effects import carry_out
from game.boss.rules.heroes import Obstacle, aimed_at, obstacle
from game.boss.rules.structs import MOST_EVENTS, PLAYER, Event, Fight, Rules
from game.boss.scenario import BossScenario
from game.core.engine import INTERPRETED, copied
from game.core.env import Seat


class Previews:
    def __init__(self, scenario: BossScenario, rules: Rules) -> None:
        self._scenario, self._rules = scenario, rules
        self._tiles = list(map(scenario.arena.position, range(rules.tile_count)))
        self._events = INTERPRETED.hold(new_table(Event, MOST_EVENTS))  # Every copy reports here.

    def options(self, fight: Fight) -> dict[str, turns.Option]:
        names = action_names(self._scenario, Seat.PLAYER)
        return {name: self._option(fight, action) for action, name in enumerate(names)}

    def _option(self, fight: Fight, action: int) -> turns.Option:
        rules, here = self._rules, fight.units[PLAYER].tile
        is_ability = action < rules.ability_count
        reach = self._within(here, rules.abilities[action].range) if is_ability else ()
        if refusal := _refusal(self._scenario, rules, fight, action):
            return turns.Option(refusal, reach)
        # A step changes only the hero, so the other units need no copy.
        changed = rules.unit_count if is_ability else PLAYER + 1
        units = [*map(copied, fight.units[:changed]), *fight.units[changed:]]
        copy = copied(fight, units=units, events=self._events, event_count=0)
        carry_out(rules, copy, PLAYER, action, 1)
        damage, healing, combo = Counter[int](), Counter[int](), None
        for event in events_of(self._scenario, copy):
            match event:
                case turns.Hit(target=unit, amount=amount):
                    damage[unit] += amount
                case turns.Healed(target=unit, amount=amount) | turns.Rose(unit, health=amount):
                    healing[unit] += amount
                case turns.Combo(name=name):
                    combo = name
        there = copy.units[PLAYER].tile
        destination = None if is_ability and there == here else self._tiles[there]
        return turns.Option(
            None, reach, tuple(damage.items()), tuple(healing.items()), destination, combo
        )

    def _within(self, tile: int, most: int) -> tuple[turns.Tile, ...]:
        distances = self._rules.reach[tile, : self._rules.tile_count]
        return tuple(compress(self._tiles, (distances <= most).tolist()))


def _refusal(scenario: BossScenario, rules: Rules, fight: Fight, action: int) -> str | None:
    match obstacle(rules, fight, PLAYER, action):
        case Obstacle.OUT_OF_RANGE:
            aim = aimed_at(rules, fight, PLAYER, rules.abilities[action])
            return f"{scenario.units[aim].name} is out of range or out of sight."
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
