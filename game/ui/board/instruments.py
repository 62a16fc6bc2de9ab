"""The ally's instruments on a board, for the tour."""

from functools import partial
from heapq import nlargest

from game.board.records.turns import BoardRecord
from game.ui.ally.look import INSTRUMENTS as ANY_FIGHT
from game.ui.ally.look import draw_belief
from game.ui.ally.story import ability_colour
from game.ui.board.deductions import BLIND_SPOTS, blind_spots, shown_notices
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Column
from game.ui.fight.mind import Instrument, bars, heading, sentence

_MOST_ABILITIES, _MOST_WEAPONS, _MOST_TRINKETS = 6, 6, 3
_NO_BELIEF = "This ally keeps no such belief."


def _tap(canvas: Canvas, column: Column, record: BoardRecord, size: int) -> None:
    """It has a weight for every weapon's abilities, and most of those stay at 0."""
    tap, held = record.frame.reading.tap, record.frame.held
    heaviest = nlargest(_MOST_ABILITIES, tap, key=tap.__getitem__)
    shares = {n: share for n, share in tap.items() if n in held or (share and n in heaviest)}
    heading(canvas, column, "Your TAP", size)
    bars(canvas, column, shares, partial(ability_colour, record.stage), size)
    if len(shares) < len(tap) and not any(tap[name] for name in tap.keys() - shares):
        _footnote(canvas, column, "Every other ability is at 0%.", size)


def _relics(canvas: Canvas, column: Column, record: BoardRecord, size: int) -> None:
    if not (insight := record.frame.insight):
        sentence(canvas, column, _NO_BELIEF, size, palette.MUTED)
        return
    cards, chances = record.stage.relics, dict.fromkeys(record.stage.relics, 0.0) | insight.relics
    sure = {cards[name].name for name in insight.deduced}

    def colour_of(name: str) -> palette.Colour:
        return palette.GOLD if name in sure else palette.PLAYER

    for title, is_weapon, most in (
        ("The chance of each weapon", True, _MOST_WEAPONS),
        ("The likeliest trinkets", False, _MOST_TRINKETS),
    ):
        names = [name for name, card in cards.items() if card.is_weapon == is_weapon]
        likeliest = nlargest(most, names, key=chances.__getitem__)
        heading(canvas, column, title, size)
        shares = {cards[name].name: chances[name] for name in names if name in likeliest}
        bars(canvas, column, shares, colour_of, size - 3)
        column.take(size / 3)


def _notices(canvas: Canvas, column: Column, record: BoardRecord, size: int) -> None:
    frame = record.frame
    if not (frame.insight and frame.insight.notices):
        sentence(canvas, column, _NO_BELIEF, size, palette.MUTED)
        return
    shares = shown_notices(frame)
    missed = {BLIND_SPOTS[kind][0] for kind in blind_spots(frame)}
    heading(canvas, column, "The chance that you notice", size)
    bars(canvas, column, shares, lambda n: palette.GOLD if n in missed else palette.PLAYER, size)
    _footnote(canvas, column, "A bar turns gold for a blind spot.", size)


def _footnote(canvas: Canvas, column: Column, words: str, size: int) -> None:
    column.take(size / 2)
    sentence(canvas, column, words, size - 2, palette.MUTED)


INSTRUMENTS: dict[str, Instrument] = ANY_FIGHT | {
    "tap": _tap,
    "belief": partial(draw_belief, title="The class of your weapon"),
    "relics": _relics,
    "notices": _notices,
}
