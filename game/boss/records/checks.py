"""Reading a recorded fight: whether its parts fit together, and bringing an old one up to date."""

from collections.abc import Iterable
from dataclasses import replace

from game.boss.records import turns
from game.core.records.fight import Tile, are_shares, require

_MOST = 64  # Of tiles in a row, units, abilities or classes: more than any scenario has.
_STEPS = {"north", "east", "south", "west", "wait"}


def read_record(record: turns.BossRecord) -> turns.BossRecord:
    stage = record.stage
    counts = (*stage.size, len(stage.units) - 2, len(stage.abilities), len(stage.styles))
    require(all(1 <= count <= _MOST for count in counts), "the stage has a size out of range")
    require(all(body.health > 0 for body in stage.units), "a unit has no health")
    # The tiles and the units that it names are gathered, so that each is looked at once.
    tiles, units = set(stage.pillars), set[int]()
    for frame in record.frames:
        _check_frame(stage, frame)
        _gather_frame(frame, tiles, units)
    for turn in record.turns:
        _gather_events(turn.events, tiles, units)
    width, height = stage.size
    require(all(0 <= x < width and 0 <= y < height for x, y in tiles), "a tile is off the map")
    require(all(0 <= unit < len(stage.units) for unit in units), "a unit does not exist")
    return _upgraded(record)


def _check_frame(stage: turns.Stage, frame: turns.Frame) -> None:
    abilities, reading, plan = {card.name for card in stage.abilities}, frame.reading, frame.plan
    require(len(frame.units) == len(stage.units), "a turn has other units than the stage")
    for unit, body in zip(frame.units, stage.units, strict=True):
        require(0 <= unit.health <= body.health, "a unit's health is out of range")
        require(unit.shield >= 0, "a shield is negative")
    require(frame.options.keys() == abilities | _STEPS, "a turn has other actions than the stage")
    require(set(reading.tap) in (abilities, set()), "the TAP has other abilities than the stage")
    require(set(reading.belief) in (set(stage.styles), set()), "a belief is over other classes")
    shares = (*reading.tap.values(), *reading.belief.values(), reading.styleless)
    require(are_shares(shares), "a weight or a belief is out of range")
    chosen = {*plan.mdp_actions, *plan.pomdp_actions, *plan.candidates}
    require(chosen <= abilities, "the ally weighs an ability that does not exist")


def _gather_frame(frame: turns.Frame, tiles: set[Tile], units: set[int]) -> None:
    tiles.update(unit.tile for unit in frame.units)
    units.update(unit.target for unit in frame.units)
    tiles.update(*(each.tiles for each in (frame.threat, frame.hazard) if each))
    for option in frame.options.values():
        tiles.update(option.reach)
        for result in (option, option.then) if option.then else (option,):
            tiles.add(result.destination or (0, 0))
            for unit, _ in result.damage + result.healing + result.shields + result.blocked:
                units.add(unit)
            if result.shoves:
                _gather_events(result.shoves, tiles, units)


def _gather_events(events: Iterable[turns.Event], tiles: set[Tile], units: set[int]) -> None:
    for event in events:
        for key, value in vars(event).items():
            if key in ("actor", "target", "unit"):
                units.add(value)
            elif key in ("start", "end", "tile"):
                tiles.add(value)
            elif key == "amount":
                require(value >= 0, "an amount is negative")


def _upgraded(record: turns.BossRecord) -> turns.BossRecord:
    """Version 0.1 showed that an ally used the TAP only by giving it a POMDP set."""
    if record.frame.reading.use or not any(frame.plan.pomdp_actions for frame in record.frames):
        return record
    frames = [replace(f, reading=replace(f.reading, use="tap")) for f in record.frames]
    played = [replace(t, after=f) for t, f in zip(record.turns, frames[1:], strict=True)]
    return replace(record, frames=frames, turns=played)
