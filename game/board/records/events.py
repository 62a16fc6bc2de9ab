"""Reads the rules' board, and its log, as turn records."""

from collections.abc import Iterable
from typing import Any, cast

from game.board.records.turns import Event, EventKind, Tiles, Unit
from game.board.rules import structs
from game.board.rules.attacks import area_of
from game.board.rules.grid import FACING_STEPS, OFF, position, tiles_in
from game.board.rules.structs import ALLY, FIRST_FOE, KIND_BITS, PLAYER, UNITS, Board, Cause, Rules
from game.board.scenario import BoardScenario
from game.core.rules.engine import NONE


def positions(tiles: int) -> Tiles:
    return tuple(map(position, tiles_in(tiles)))


def units_of(scenario: BoardScenario, rules: Rules, board: Board) -> tuple[Unit, ...]:
    numbers = (number for number in range(UNITS) if board.units[number].tile != OFF)
    return tuple(_unit(scenario, rules, board, number) for number in numbers)


def without_newcomers(units: Iterable[Unit], events: Iterable[Event]) -> tuple[Unit, ...]:
    """For a preview, since nobody can know which foes arrive."""
    newcomers = {event.unit for event in events if event.kind == "arrived"}
    return tuple(unit for unit in units if unit.number not in newcomers)


def things_on(scenario: BoardScenario, rules: Rules, board: Board) -> dict[str, Any]:
    """The fields of a frame that a hero's step can change."""
    return {
        "units": units_of(scenario, rules, board),
        "fire": positions(board.fire),
        "snares": positions(board.snares),
        "treasures": positions(board.treasures),
        "progress": int(board.progress),
    }


def _unit(scenario: BoardScenario, rules: Rules, board: Board, number: int) -> Unit:
    unit = board.units[number]
    plain = number, position(unit.tile), int(unit.health), int(unit.most_health)
    if number < FIRST_FOE:
        return Unit(*plain)
    return Unit(
        *plain,
        kind=list(scenario.foes)[unit.kind],
        facing=FACING_STEPS[unit.facing],
        area=positions(area_of(rules, board, number)),
        damage=int(rules.kinds[unit.kind].damage),
        mark=None if unit.mark == NONE else scenario.styles[unit.mark],
        exposed=bool(board.exposed >> number & 1),
        goaded=bool(board.goaded >> number & 1),
    )


def events_of(scenario: BoardScenario, board: Board) -> tuple[Event, ...]:
    return tuple(_event(scenario, *row) for row in board.events[: board.event_count].tolist())


def _event(scenario: BoardScenario, code: int, unit: int, first: int, second: int) -> Event:
    kind = cast(EventKind, structs.Event(code).name.lower())
    match kind:
        case "walked" | "forced":
            return Event(kind, unit, tiles=(position(first), position(second)))
        case "used" if second >= UNITS:
            return Event(
                kind, unit, scenario.ability_names[first], unit, (position(second - UNITS),)
            )
        case "used":
            return Event(kind, unit, scenario.ability_names[first], second)
        case "hit":
            return Event(kind, unit, Cause(second).name.lower(), first)
        case "marked":
            return Event(kind, unit, scenario.styles[first])
        case "fell" | "sprung":
            return Event(kind, unit, tiles=(position(first),))
        case "attacked" | "ignited" | "snared" | "burst":
            return Event(kind, unit, tiles=positions(first))
        case "arrived" | "changed":
            health, foe = divmod(second, 1 << KIND_BITS)
            return Event(kind, unit, list(scenario.foes)[foe], health, (position(first),))
        case "guessed":
            return Event(kind, unit, "right" if second else "wrong", tiles=positions(first))
    return Event(kind, unit, amount=first)


def unit_key(number: int) -> str:
    """What the JSON calls a unit."""
    if number >= FIRST_FOE:
        return f"foe{number}"
    return {PLAYER: "player", ALLY: "ally"}.get(number, f"defended{number - ALLY}")
