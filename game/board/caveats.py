"""The parts of a valid board scenario that cannot work as they were meant to."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from game.board.map import compile_grid, tiles_marked
from game.board.rules.grid import TILES, tile_name, tiles_in
from game.board.rules.structs import MOST_FOES
from game.storage.schema import Caveat

_MOST_USEFUL_STEPS = 20_000_000
_BONUSES = ("power", "if_still", "if_running", "if_beside_ally", "if_threatened")
_UNWINNABLE = "this fight cannot be won"


def caveats(scenario: Any) -> Iterator[Caveat]:
    """`scenario` is a `BoardScenario`. It is not typed as one because its module imports this."""
    yield from _unwinnable(scenario)
    yield from _idle_abilities(scenario)
    start, walk = tiles_in(tiles_marked(scenario.map, "P"))[0], compile_grid(scenario.map).walk
    for entry in tiles_in(tiles_marked(scenario.map, "X")):
        if walk[start, entry] >= TILES:
            yield ("map",), f"nobody can walk between P and the X at {tile_name(entry)}"
    waves, foes = scenario.waves, scenario.foes
    used = {*waves.first, *waves.then}
    used |= {name for foe in foes.values() for name in (foe.attack.summon, foe.becomes)}
    for name in (name for name in foes if name not in used):
        yield ("foes", name), "this foe is in no wave, and nothing summons it"
    yield from _idle_marks(scenario)
    if "D" not in scenario.map and scenario.defend != scenario.standard.defend:
        yield ("defend",), "the map has no D, so there is nothing to defend"
    if (steps := scenario.learning.steps) > _MOST_USEFUL_STEPS:
        cause = f"a build of {steps:,} steps may never finish; a few hundred thousand are enough"
        yield ("learning", "steps"), cause


def _idle_marks(scenario: Any) -> Iterator[Caveat]:
    text, objective = scenario.map, scenario.objective
    if "E" in text and scenario.goal != "escort":
        yield ("map",), "E is plain floor without `goal: escort`"
    if "$" in text and not objective:
        yield ("map",), "$ is plain floor without an `objective`"
    if objective and "$" in text and (objective.foe or objective.by != "any"):
        yield ("objective",), "the map has a $, so only treasures count"
    elif objective and objective.by == "pit" and "~" not in text:
        yield ("objective", "by"), "this cannot be done, as the map has no pit"
    if scenario.goal == "escort":
        walk, (exit_,) = compile_grid(text).walk, tiles_in(tiles_marked(text, "E"))
        steps = max(walk[tile, exit_] for tile in tiles_in(tiles_marked(text, "D")))
        if steps > scenario.turn_limit:
            yield ("turn_limit",), "the escort cannot reach the exit in so few turns"


def _idle_abilities(scenario: Any) -> Iterator[Caveat]:
    for name, ability in scenario.own_abilities.items():
        place = "abilities", name
        if name not in scenario.abilities:
            yield place, "neither hero has this ability, and no relic grants it"
        elif not ability.range and ability.aim not in ("friend", "self"):
            yield (*place, "range"), "this ability reaches no foe: the closest is 1 tile away"
        elif ability.sets_up and name not in scenario.ally.abilities:
            yield (*place, "sets_up"), "a mark lasts for one turn, so only the ally's can be used"
        elif ability.rests and name not in scenario.player_abilities:
            yield (*place, "rests"), "only the player's abilities rest"
        elif ability.drains and name not in scenario.player_abilities:
            yield (*place, "drains"), "only the player pays health for an ability"


def _unwinnable(scenario: Any) -> Iterator[Caveat]:
    waves, foes, limit = scenario.waves, scenario.foes, scenario.turn_limit
    if scenario.goal != "clear":
        return
    arrivals = [*waves.first, *waves.later]
    has_leader = any(foes[name].leader for name in arrivals)
    can_summon_leader = any(foes[f.attack.summon].leader for f in foes.values() if f.attack.summon)
    if can_summon_leader:
        return
    # A foe arrives at the end of a turn, and brings others only to make up the fewest.
    turns = 1 + ceil(len(waves.later) / waves.fewest)
    if has_leader:
        turns = 1 if any(foes[name].leader for name in waves.first) else 2
    if turns > limit:
        last = "the leader" if has_leader else "the last foe"
        yield ("turn_limit",), f"{_UNWINNABLE}: {last} cannot be on the board before turn {turns}"
        return
    if "~" in scenario.map or scenario.sets_up_moves or scenario.player.uses > 1:
        # A pit kills whatever its health, and the bound below is for one plain blow a turn.
        return
    needed = [name for name in arrivals if foes[name].leader or not has_leader]
    name = (min if has_leader else max)(needed, key=lambda each: foes[each].health)
    most = limit * _most_damage(scenario)
    for level, scale in scenario.difficulties:
        if most < (health := int(foes[name].health * scenario.foe_health * scale)):
            cause = f"this foe has {health:,} health, and takes at most {most:,} by the turn limit"
            yield ("foes", name, "health"), f"{_UNWINNABLE} on {level}: {cause}"
            return


def _most_damage(scenario: Any) -> int:
    """An upper bound on what one foe can take in a turn, from a player who has every relic once."""
    numbers, relics = scenario.numbers, scenario.relics.values()
    power = sum(getattr(relic, key) for relic in relics for key in _BONUSES)
    power += numbers.reforged * len(scenario.weapons)
    blow = max(each.damage or each.thorns or 0 for each in scenario.abilities.values())
    from_foes = numbers.friendly_fire * max(foe.attack.damage for foe in scenario.foes.values())
    from_each_foe = from_foes + 2 * numbers.hazard + sum(relic.explodes for relic in relics)
    rebound = scenario.rival.rebound if scenario.rival else 0
    return int(blow + (blow + power) * numbers.combo + MOST_FOES * from_each_foe + rebound)
