"""Lines vary with the record, and never by chance, so that a replay says what the fight said."""

from collections.abc import Sequence

from game.core.records.fight import AnyRecord


def varied(lines: Sequence[str], record: AnyRecord, count: int = 0) -> str:
    """They take turns as `count` grows, and another fight starts at another line."""
    return lines[(count + record.played + len(record.stage.title)) % len(lines)]
