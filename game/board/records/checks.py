"""Whether the parts of a record that was read from a file fit together."""

from collections.abc import Iterable

from game.board.loadouts import EFFECTS
from game.board.moves import end_of
from game.board.records.insight import Insight
from game.board.records.turns import BoardRecord, Event, Frame, Stage
from game.board.rules.grid import COLUMNS, ROWS
from game.board.rules.structs import FIRST_FOE, UNITS
from game.core.records.fight import Tile, are_shares, require

_LEAST_TILES = {"walked": 2, "forced": 2, "fell": 1, "arrived": 1, "changed": 1, "sprung": 1}


def read_record(record: BoardRecord) -> BoardRecord:
    stage = record.stage
    require(0 < stage.size[0] <= COLUMNS and 0 < stage.size[1] <= ROWS, "the board's size is wrong")
    require(2 <= len(stage.friends) <= FIRST_FOE and stage.styles, "the stage is incomplete")
    _check_tiles(stage, (*stage.pillars, *stage.pits, *filter(None, [stage.exit])))
    for played, frame in enumerate(record.frames):
        _check_frame(stage, frame)
        _check_events(stage, frame.ally_events)
        if frame.insight:
            _check_insight(stage, frame.insight, played)
    for turn in record.turns:
        _check_events(stage, turn.events)
    return record


def _check_tiles(stage: Stage, tiles: Iterable[Tile]) -> None:
    columns, rows = stage.size
    require(all(0 <= x < columns and 0 <= y < rows for x, y in tiles), "a tile is off the board")


def _check_frame(stage: Stage, frame: Frame) -> None:
    for unit in frame.units:
        is_foe = FIRST_FOE <= unit.number < UNITS and unit.kind in stage.foes
        is_friend = 0 <= unit.number < len(stage.friends) and not unit.kind
        require(is_foe or is_friend, "a unit is unknown")
        require(0 < unit.health <= unit.most_health, "a unit's health is out of range")
        require(unit.mark in (None, *stage.styles), "a class is unknown")
        _check_tiles(stage, (unit.tile, *unit.area))
    _check_tiles(
        stage, (*frame.fire, *frame.snares, *frame.treasures, *filter(None, [frame.arrival]))
    )
    names, reading = {card.name for card in stage.abilities}, frame.reading
    require(frame.held.keys() | reading.tap.keys() <= names, "an ability is unknown")
    require(set(frame.relics) <= stage.relics.keys(), "a relic is unknown")
    require(list(reading.belief) in ([], list(stage.styles)), "a belief is of other classes")
    matches = frame.rival.matches.values() if frame.rival else ()
    shares = *reading.tap.values(), *reading.belief.values(), *matches
    require(are_shares(shares), "a share is out of range")


def _check_insight(stage: Stage, insight: Insight, turns_played: int) -> None:
    require(insight.relics.keys() <= stage.relics.keys(), "a relic is unknown")
    chances = *insight.relics.values(), *insight.notices.values()
    require(
        are_shares([*chances, *(e.chance for e in insight.expected)]), "a share is out of range"
    )
    for clue in insight.clues:
        require(clue.relic in ("", *insight.relics), "a relic is unknown")
        require(clue.effect in ("grants", *EFFECTS), "a relic's effect is unknown")
        require(0 < clue.turn <= turns_played, "a clue is of a turn that has not been played")
    moves = [*(each.move for each in insight.expected), *(each.move for each in insight.options)]
    steps = [
        step for move in (*moves, insight.finish.move if insight.finish else ()) for step in move
    ]
    names = {None, *(card.name for card in stage.abilities)}
    require(all(step.ability in names for step in steps), "an ability is unknown")
    require(all(map(end_of, moves)), "a move has no tile")
    _check_tiles(stage, (step.target for step in steps if isinstance(step.target, tuple)))
    payoff = (insight.payoff.foe, insight.payoff.friend) if insight.payoff else ()
    units = *payoff, *(step.target for step in steps if isinstance(step.target, int))
    require(all(0 <= number < UNITS for number in units), "a unit is unknown")


def _check_events(stage: Stage, events: Iterable[Event]) -> None:
    for event in events:
        require(0 <= event.unit < UNITS, "a unit is unknown")
        require(event.kind != "used" or 0 <= event.amount < UNITS, "a target is unknown")
        require(
            event.kind not in ("arrived", "changed") or event.name in stage.foes, "a foe is unknown"
        )
        require(len(event.tiles) >= _LEAST_TILES.get(event.kind, 0), "an event has no place")
        _check_tiles(stage, event.tiles)
