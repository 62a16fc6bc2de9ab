"""The rival's instruments, for the tour."""

from heapq import nlargest

from game.core.records.claims import Claim, ProfileInUse
from game.duel.model import EQUILIBRIUM
from game.duel.records.turns import DuelRecord, Frame
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Column
from game.ui.duel.exchange import likeliest
from game.ui.duel.profiles import matches_of, profile_name
from game.ui.fight.mind import Instrument, bars, heading, sentence

_MOST_BARS = 4


def _profiles(canvas: Canvas, column: Column, record: DuelRecord, size: int) -> None:
    stage, reading = record.stage, record.frame.reading
    heading(canvas, column, "How well each profile fits you", size)
    matches = matches_of(reading)
    closest = nlargest(_MOST_BARS, matches, key=matches.__getitem__)
    shares = {profile_name(stage, name): matches[name] for name in closest}
    current = profile_name(stage, reading.profile) if reading.profile else None

    def colour_of(name: str) -> palette.Colour:
        return palette.WARM if name == current else palette.PLAYER

    box = bars(canvas, column, shares, colour_of, size, "{:.2f}")
    if shares and reading.threshold is not None:
        line = box.x + box.width * reading.threshold
        for edge in range(len(shares) + 1):  # Ticks, since a whole line would cross the numbers.
            y = box.y - 1.5 + (box.height + 3) * edge / len(shares)
            canvas.line([(line, y - 4), (line, y + 4)], palette.GOLD, 2)
        column.take(6)
        sentence(canvas, column, f"Threshold: {reading.threshold:.2f}", size, palette.GOLD)
    if reading.answer:
        sentence(canvas, column, _open_plan(record.frame), size)
    elif current and reading.weights:
        best = likeliest(reading.weights)
        sentence(
            canvas, column, f"Match: {current}. The system that does best against it: {best}.", size
        )
    else:
        sentence(canvas, column, "No profile matches yet.", size)


def _open_plan(frame: Frame) -> Claim:
    """The plan of a rival who shows her answer before the player chooses."""
    reading = frame.reading
    words = f"She expects {reading.expected}, so she will {reading.answer}"
    return Claim(f"{words} ({reading.trust:.0%}).", ProfileInUse(reading.profile, frame.turn))


def _forecast(canvas: Canvas, column: Column, record: DuelRecord, size: int) -> None:
    heading(canvas, column, "What it expected of you", size)
    if not record.turns:
        sentence(canvas, column, "Secret until you have chosen.", size, palette.MUTED)
        return
    turn = record.turns[-1]
    yours, its = turn.deeds
    likely = nlargest(_MOST_BARS, turn.forecast, key=turn.forecast.__getitem__)
    shares = {name: turn.forecast[name] for name in likely}
    bars(canvas, column, shares, lambda _: palette.PLAYER, size)
    column.take(size / 2)
    how = "But it drew at random:" if turn.system == EQUILIBRIUM else "So it chose"
    sentence(canvas, column, f"{how} {its.action}. You chose {yours.action}.", size)
    tone = palette.GOOD if yours.dealt > its.dealt else palette.WARM
    sentence(canvas, column, f"You dealt {yours.dealt}, and took {its.dealt}.", size, tone)


INSTRUMENTS: dict[str, Instrument] = {"profiles": _profiles, "forecast": _forecast}
