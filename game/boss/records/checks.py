"""Reading a recorded fight: whether its parts fit together, and bringing an old one up to date."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from game.boss.records import turns
from game.core.records.fight import are_shares, require

_MOST = 64  # Of tiles in a row, units, abilities or classes: more than any scenario has.
_STEPS = {"north", "east", "south", "west", "wait"}


def check(record: turns.BossRecord) -> None:
    stage = record.stage
    counts = (*stage.size, len(stage.units) - 2, len(stage.abilities), len(stage.styles))
    require(all(1 <= count <= _MOST for count in counts), "the stage has a size out of range")
    require(all(body.health > 0 for body in stage.units), "a unit has no health")
    _check_tiles(stage, stage.pillars)
    for frame in record.frames:
        _check_frame(stage, frame)
    for turn in record.turns:
        for event in turn.events:
            _check_event(stage, vars(event))


def _check_frame(stage: turns.Stage, frame: turns.Frame) -> None:
    abilities, reading, plan = {card.name for card in stage.abilities}, frame.reading, frame.plan
    require(len(frame.units) == len(stage.units), "a turn has other units than the stage")
    for unit, body in zip(frame.units, stage.units, strict=True):
        require(0 <= unit.health <= body.health, "a unit's health is out of range")
        require(unit.shield >= 0, "a shield is negative")
        _check_units(stage, [unit.target])
        _check_tiles(stage, [unit.tile])
    _check_tiles(stage, frame.threat.tiles if frame.threat else ())
    _check_tiles(stage, frame.hazard.tiles if frame.hazard else ())
    require(frame.options.keys() == abilities | _STEPS, "a turn has other actions than the stage")
    for option in frame.options.values():
        _check_tiles(stage, option.reach)
        for result in (option, option.then or turns.AllyPreview()):
            _check_tiles(stage, [result.destination or (0, 0)])
            changes = (*result.damage, *result.healing, *result.shields, *result.blocked)
            _check_units(stage, (unit for unit, _ in changes))
            for shove in result.shoves:
                _check_event(stage, vars(shove))
    require(set(reading.tap) in (abilities, set()), "the TAP has other abilities than the stage")
    require(set(reading.belief) in (set(stage.styles), set()), "a belief is over other classes")
    shares = (*reading.tap.values(), *reading.belief.values(), reading.styleless)
    require(are_shares(shares), "a weight or a belief is out of range")
    chosen = {*plan.mdp_actions, *plan.pomdp_actions, *plan.candidates}
    require(chosen <= abilities, "the ally weighs an ability that does not exist")


def _check_event(stage: turns.Stage, event: dict[str, Any]) -> None:
    _check_units(stage, (event[key] for key in ("actor", "target", "unit") if key in event))
    _check_tiles(stage, (event[key] for key in ("start", "end", "tile") if key in event))
    require(event.get("amount", 0) >= 0, "an amount is negative")


def _check_units(stage: turns.Stage, units: Iterable[int]) -> None:
    require(all(0 <= unit < len(stage.units) for unit in units), "a unit does not exist")


def _check_tiles(stage: turns.Stage, tiles: Iterable[turns.Tile]) -> None:
    width, height = stage.size
    require(all(0 <= x < width and 0 <= y < height for x, y in tiles), "a tile is off the map")


def upgrade(record: turns.BossRecord) -> turns.BossRecord:
    """Version 0.1 showed that an ally used the TAP only by giving it a POMDP set."""
    if record.frame.reading.use or not any(frame.plan.pomdp_actions for frame in record.frames):
        return record
    frames = [replace(f, reading=replace(f.reading, use="tap")) for f in record.frames]
    played = [replace(t, after=f) for t, f in zip(record.turns, frames[1:], strict=True)]
    return replace(record, frames=frames, turns=played)
