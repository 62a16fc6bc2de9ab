"""What the ally makes of a fight: its MDP state, its reward, and the context of the player's move.

All of it is visible on the screen. The state is a number in mixed radix, with the features that
matter most first, so that dividing it gives the coarser states that rare ones fall back on. Its
features follow from the scenario: a status or a cooldown added in YAML becomes a digit.
"""

import math
from collections.abc import Iterator

import numpy as np

from ai.arrays import Flags, Ints, Record
from ai.compiling import jitable
from game.boss.rules.combat import has_status, is_set_up
from game.boss.rules.movement import distance, is_threatened
from game.boss.rules.structs import ALLY, BOSS, HEROES, PLAYER
from game.boss.rules.turn import is_won, team_health
from game.boss.scenario import BossScenario
from game.core.engine import NONE

FALLEN = 0  # The one state of a fallen ally; no other has a health band of 0.
_HEALTH_BANDS = (0.25, 0.6)
_NEAR = 3
# Each level of the fallback keeps the features before one of these.
_LEVELS_END_AT = ("ally_health", "cooling", "player_adjacent")


def features(scenario: BossScenario) -> Iterator[tuple[str, int]]:
    """The name and radix of each digit that `state` writes, in its order."""
    yield "threatened", 2
    yield "distance", 3
    yield "helpers", 3
    for name, status in scenario.statuses.items():
        yield f"status.{name}", 4 if status.finisher else 2
    yield "ally_health", 4
    yield "player_health", 4
    yield "same_target", 2
    yield "player_threatened", 2
    yield "cooling", 2 ** sum(ability.cooldown > 0 for ability in scenario.abilities.values())
    yield "player_adjacent", 2
    yield "hunted", 2
    yield "wind_up_next", 2
    yield "phase", len(scenario.boss.phases)
    yield "fury", 2


@jitable
def _health_band(rules: Record, fight: Record, unit: int) -> int:
    share = fight.units[unit].health / rules.bodies[unit].health
    return int(share > 0) + int(share > _HEALTH_BANDS[0]) + int(share > _HEALTH_BANDS[1])


@jitable
def _helpers(rules: Record, fight: Record) -> int:
    """0 with none alive, 1 with one alive, and 2 when the ally is after it."""
    alive = 0
    for helper in range(BOSS + 1, rules.unit_count):
        alive |= int(fight.units[helper].health > 0)
    return alive + int(fight.units[ALLY].target != BOSS)


@jitable
def _bearer(rules: Record, fight: Record, hero: int, status: int) -> int:
    """The unit on which a hero would finish a status."""
    if rules.statuses[status].on_foes:
        return fight.units[hero].target
    return ALLY if hero == PLAYER else PLAYER


@jitable
def awaits(rules: Record, fight: Record, hero: int, status: int) -> bool:
    """Whether a mark is showing that this hero can finish."""
    return is_set_up(rules, fight, hero, _bearer(rules, fight, hero, status), status)


@jitable
def state(rules: Record, fight: Record) -> int:
    ally, player = fight.units[ALLY], fight.units[PLAYER]
    if ally.health == 0:
        return FALLEN
    reach = distance(rules, fight, ALLY, ally.target)
    key = int(is_threatened(rules, fight, ally.tile))
    key = key * 3 + int(reach > 1) + int(reach > _NEAR)
    key = key * 3 + _helpers(rules, fight)
    for status in range(rules.status_count):
        if rules.statuses[status].finisher != NONE:
            key = key * 2 + int(awaits(rules, fight, ALLY, status))
            key = key * 2 + int(awaits(rules, fight, PLAYER, status))
        else:
            bearer = ally.target if rules.statuses[status].on_foes else ALLY
            key = key * 2 + int(has_status(fight, bearer, status))
    key = key * 4 + _health_band(rules, fight, ALLY)
    key = key * 4 + _health_band(rules, fight, PLAYER)
    key = key * 2 + int(ally.target == player.target)
    key = key * 2 + int(is_threatened(rules, fight, player.tile))
    for ability in range(rules.ability_count):
        if rules.abilities[ability].cooldown > 0:
            key = key * 2 + int(ally.ready_on[ability] > fight.turn)
    adjacent = distance(rules, fight, PLAYER, player.target) <= 1
    key = key * 2 + int(adjacent and rules.sees_player_reach > 0)
    key = key * 2 + int(fight.units[BOSS].target == ALLY)
    key = key * 2 + int(fight.calm == 0 and fight.warning == NONE)
    key = key * rules.phase_count + fight.phase
    return key * 2 + int(fight.turn >= rules.fury_from)


def decode(scenario: BossScenario, states: Ints) -> dict[str, Ints]:
    digits = {}
    for name, radix in reversed(list(features(scenario))):
        states, digits[name] = np.divmod(states, radix)
    return digits


def grains(scenario: BossScenario) -> list[int]:
    names, radices = zip(*features(scenario), strict=True)
    return [math.prod(radices[names.index(first) :]) for first in _LEVELS_END_AT]


def context_names(scenario: BossScenario) -> list[str]:
    """In the order of `context`'s numbers."""
    classes = ("nothing", *scenario.styles)
    return [f"{invited} invited, {shut} unavailable" for invited in classes for shut in classes]


def invitations(scenario: BossScenario) -> Flags:
    """[context, ability]: whether a showing mark asks for that ability's class."""
    classes = ("", *scenario.styles)
    abilities = scenario.abilities.values()
    return np.array(
        [[a.style == invited for a in abilities] for invited in classes for _ in classes]
    )


def context_count(scenario: BossScenario) -> int:
    return len(context_names(scenario))


@jitable
def context(rules: Record, fight: Record) -> int:
    """Which class a showing mark invites, and which class the player has no use of.

    A finisher that was asked for says little about the player, and neither does skipping a heal
    when nobody is hurt.
    """
    invited = NONE
    for status in range(rules.status_count):
        if awaits(rules, fight, PLAYER, status):
            invited = rules.statuses[status].finisher
    shut = NONE
    for style in range(rules.style_count):
        if not fight.player_usable & rules.style_abilities[style]:
            shut = style
    return (invited + 1) * (rules.style_count + 1) + shut + 1


@jitable
def standing(rules: Record, fight: Record) -> float:
    """How well the fight is going. A turn's reward is the change in this."""
    boss = fight.units[BOSS].health
    helpers = max(0, team_health(rules, fight)[1] - boss)
    worth = -boss - rules.helper_worth * helpers - rules.turn_cost * fight.turn
    for hero in HEROES:
        lost = rules.bodies[hero].health - fight.units[hero].health
        # The first point lost counts half of `health_worth`, and the last one and a half times it.
        worth -= rules.health_worth * lost * (1 + lost / rules.bodies[hero].health) / 2
    if fight.over and not is_won(fight):
        worth -= rules.loss_penalty * (1 + fight.units[BOSS].health / rules.bodies[BOSS].health)
    return worth
