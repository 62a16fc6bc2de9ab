"""What each of the player's actions would do. Each is played on a copy, with no luck.

The ally's announced move, and then the rest of the turn, are played on the same copy.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

from ai.records import new_table
from game.boss.env import action_names
from game.boss.records import turns
from game.boss.records.events import events_of
from game.boss.rules.effects import carry_out
from game.boss.rules.heroes import Obstacle, aimed_at, obstacle, pursue
from game.boss.rules.structs import ALLY, MOST_EVENTS, PLAYER, Event, Fight, Rules
from game.boss.rules.turn import finish_turn, is_decided, is_won
from game.boss.scenario import BossScenario
from game.core.env import Seat
from game.core.rules.engine import INTERPRETED, copied


@dataclass(frozen=True)
class Aftermath:
    """What follows both heroes' actions: drains, the hazard and the foes' moves."""

    damage: tuple[tuple[int, int], ...]  # Each unit that is hurt, and how much.
    healths: tuple[int, ...]  # By unit, when the turn is over.
    wins: bool
    loses: bool


class LiveFrame(turns.Frame):
    """A frame of a fight that is being played. A replay leaves the slot out, as `vars` does."""

    __slots__ = ("aftermath",)
    aftermath: Callable[[str], Aftermath]  # Of a legal action. It is worked out when asked for.


class Previews:
    def __init__(self, scenario: BossScenario, rules: Rules) -> None:
        self._scenario, self._rules = scenario, rules
        self._tiles = list(map(scenario.arena.position, range(rules.tile_count)))
        self._events = INTERPRETED.hold(new_table(Event, MOST_EVENTS))  # Every copy reports here.

    def options(self, fight: Fight, announced: int) -> dict[str, turns.Option]:
        """`announced` is the ally's action, or NONE."""
        names = action_names(self._scenario, Seat.PLAYER)
        usual = self._ally_preview(self._copy(fight), announced)
        options = {name: self._option(fight, n, announced, usual) for n, name in enumerate(names)}
        return options | {"wait": replace(options["wait"], then=usual)}

    def aftermath(self, fight: Fight, announced: int) -> Callable[[str], Aftermath]:
        return partial(self._aftermath, self._copy(fight), announced)

    def _option(
        self, fight: Fight, action: int, announced: int, usual: turns.AllyPreview
    ) -> turns.Option:
        rules, here = self._rules, fight.units[PLAYER].tile
        is_ability = action < rules.ability_count
        reach = self._within(here, rules.abilities[action].range) if is_ability else ()
        if refusal := _refusal(self._scenario, rules, fight, action):
            return turns.Option(refusal, reach)
        copy = self._copy(fight)
        own = self._play(copy, PLAYER, action)
        there = copy.units[PLAYER].tile
        destination = None if is_ability and there == here else self._tiles[there]
        ally_preview = self._ally_preview(copy, announced)
        then = None if ally_preview == usual else ally_preview
        option = turns.Option(None, reach, own.damage, own.healing, destination, own.combo, then)
        return replace(option, shoves=own.shoves, shields=own.shields, blocked=own.blocked)

    def _aftermath(self, fight: Fight, announced: int, name: str) -> Aftermath:
        copy = self._copy(fight)
        self._play(copy, PLAYER, action_names(self._scenario, Seat.PLAYER).index(name))
        self._ally_preview(copy, announced)
        copy.event_count, damage = 0, Counter[int]()
        finish_turn(self._rules, copy)
        for event in events_of(self._scenario, copy):
            if isinstance(event, turns.Hit):
                damage[event.target] += event.amount
        healths, wins = tuple(int(unit.health) for unit in copy.units), bool(is_won(copy))
        return Aftermath(tuple((+damage).items()), healths, wins, bool(copy.over) and not wins)

    def _copy(self, fight: Fight) -> Fight:
        units = [copied(unit) for unit in fight.units[: self._rules.unit_count]]
        return copied(fight, units=units, events=self._events)

    def _ally_preview(self, copy: Fight, announced: int) -> turns.AllyPreview:
        if is_decided(copy) or not 0 <= announced < self._rules.ability_count:
            return turns.AllyPreview()
        return self._play(copy, ALLY, pursue(self._rules, copy, ALLY, announced))

    def _play(self, copy: Fight, hero: int, action: int) -> turns.AllyPreview:
        """Carry out either hero's action on the copy, and sum up its events."""
        copy.event_count, old_target = 0, copy.units[hero].target
        carry_out(self._rules, copy, hero, action, 1)
        damage, healing, blocked = Counter[int](), Counter[int](), Counter[int]()
        shoves, shields = [], []
        destination, combo, bonus, last = None, None, 0, None
        for event in events_of(self._scenario, copy):
            match event:
                case turns.Hit(target=unit, amount=amount):
                    damage[unit] += amount
                    blocked[unit] += event.blocked
                    bonus += amount if isinstance(last, turns.Combo) else 0
                case turns.Healed(target=unit, amount=amount) | turns.Rose(unit, health=amount):
                    healing[unit] += amount
                case turns.Combo(name=name):
                    combo = name
                case turns.Moved(end=end):
                    destination = end
                case turns.Shoved():
                    shoves.append(event)
                case turns.Shielded(target=unit, amount=amount):
                    shields.append((unit, amount))
            last = event
        target = copy.units[hero].target
        new_target = None if target == old_target else int(target)
        return turns.AllyPreview(
            tuple((+damage).items()),
            tuple(healing.items()),
            destination,
            combo,
            bonus,
            new_target,
            tuple(shoves),
            tuple(shields),
            tuple((+blocked).items()),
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
