"""A turn of a board fight as lines of text."""

from collections.abc import Iterable, Iterator

from game.board.records.turns import Event, Frame, Stage, Turn, body_of
from game.board.rules.grid import tile_at, tile_name
from game.board.rules.structs import ALLY
from game.core.memory.habits import leader

CAUSES = {
    "combo": "a combo",
    "thorns": "the ward",
    "collision": "a collision",
    "fire": "fire",
    "pit": "the fall",
    "explosion": "the explosion",
    "hex": "the hex",
    "rebound": "the rebound",
    "snare": "the snare",
    "goad": "a goaded foe",
    "drain": "the effort",
}
_LINES = {
    "walked": "{who}: to {where}",
    "forced": "{who}: moved to {where}",
    "used": "{who}: {name}",
    "hit": "{who}: -{amount}{cause}",
    "blocked": "{who}: blocks",
    "healed": "{who}: +{amount}",
    "shielded": "{who}: shielded",
    "marked": "{who}: set up for {name}",
    "fell": "{who}: down",
    "attacked": "{who}: strikes",
    "arrived": "{who}: arrives at {where}",
    "ignited": "Fire at {where}",
    "turned": "{who}: turned around",
    "frozen": "{who}: frozen",
    "guessed": "{who}: guesses {name}",
    "snared": "A snare at {where}",
    "exposed": "{who}: exposed",
    "goaded": "{who}: goaded",
    "sprung": "A set-up works at {where}",
    "changed": "{who}: changes form",
    "scored": "The objective: {amount}",
    "burst": "A foe bursts",
}


def narrate(stage: Stage, before: Frame, turn: Turn) -> list[str]:
    belief, use, reading = turn.after.reading.belief, turn.after.reading.use, []
    if use and (style := leader(belief)):
        verb = "was told" if use == "told" else "reads"
        reading = [f"  {stage.friends[ALLY].name} {verb}: {style} {belief[style]:.0%}"]
    lines = event_lines(stage, before, (*before.ally_events, *turn.events))
    return [f"Turn {before.turn}", *(f"  {line}" for line in lines), *reading]


def event_lines(stage: Stage, before: Frame, events: Iterable[Event]) -> Iterator[str]:
    names = {number: body.name for number, body in enumerate(stage.friends)}
    names |= {unit.number: body_of(stage, unit.number, unit.kind).name for unit in before.units}
    for event in events:
        if event.kind == "arrived":
            names[event.unit] = stage.foes[event.name].name
        column, row = event.tiles[-1] if event.tiles else (0, 0)
        yield _LINES[event.kind].format(
            who=names.get(event.unit, "A foe"),
            where=tile_name(tile_at(column, row)),
            name=event.name,
            amount=event.amount,
            cause=f" from {CAUSES[event.name]}" if event.name in CAUSES else "",
        )
