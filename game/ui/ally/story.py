"""The parts of the ally's `Story` that are the same in any fight."""

from collections.abc import Iterable
from typing import Any

from game.core.records.fight import AnyRecord
from game.ui.drawing import palette
from game.ui.drawing.palette import Colour
from game.ui.fight.story import Bar, Hidden

ABOUT_TAP = (
    "I count the abilities that you use, and new moves count for more. The big bar is your "
    "favourite, and an arrow marks your last."
)
DOWN = Hidden("I am down. I am so sorry!")


def shown_frames(record: AnyRecord) -> list[Any]:
    """The frames up to the one to show. A finished fight has no next move, so it shows the last."""
    return record.frames[:-1] if record.over and record.turns else record.frames


def style_colour(stage: Any, style: str | None) -> Colour:
    return palette.series(stage.styles.index(style)) if style in stage.styles else palette.MUTED


def ability_colour(stage: Any, name: str) -> Colour:
    return style_colour(stage, next((c.style for c in stage.abilities if c.name == name), None))


def last_used(record: AnyRecord) -> str | None:
    """The player's move before the frame that is shown."""
    played = len(shown_frames(record)) - 1
    return record.turns[played - 1].player_action if played else None


def tap_bars(record: AnyRecord, abilities: Iterable[str]) -> list[Bar]:
    frames, last = shown_frames(record), last_used(record)
    tap, before = frames[-1].reading.tap, frames[max(0, len(frames) - 2)].reading.tap
    heaviest = max(tap, key=tap.__getitem__) if any(tap.values()) else None
    return [
        Bar(
            name,
            share := tap.get(name, 0),
            ability_colour(record.stage, name),
            name,
            # A bar that is already full cannot grow, but is still marked.
            max(1e-6, share - before.get(name, 0)) if name == last else 0,
            leads=name == heaviest,
        )
        for name in abilities
    ]
