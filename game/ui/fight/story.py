"""The `simple` overlay, which tells the same story in every mode: I saw, I expect, so I.

A mode builds a `Story` from its records and hands it to `draw_story`:

    Story(
        "Cog", "robot", "your ally",
        saw=Seen("Your recent moves", [Bar("slash", 0.6, colour, "slash", leads=True), ...]),
        expect=Claim("You will keep fighting up close.", belief),
        move=Move("snowblast", "It sets up your slash.", instead="fireball"),
    )

A part that the agent did not give is left None, and nothing is claimed for it. One that the player
may not see yet is a `Hidden`. The speaker tells it all in the first person, and leaves agents' ids
and the papers' terms to the `full` overlay.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.core.records.claims import Claim
from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.drawing.palette import Colour

MOST_BARS = 6
ALLY_ROLE, RIVAL_ROLE = "your ally", "your rival"
LEAD_PITCH, BAR_PITCH = 32, 17
_HEADING = 24
_EXPECT_HEIGHT, _MOVE_HEIGHT = 100, 150
_LEAST_CHART = 44


@dataclass(frozen=True)
class Bar:
    name: str
    share: float  # From 0 to 1.
    colour: Colour
    icon: str = ""
    rise: float = 0.0  # The part of the share that the player's last move added. It is lit.
    about: str = ""  # Its explanation.
    leads: bool = False  # The one that matters. It stands out, and the others recede.


@dataclass(frozen=True)
class Seen:
    caption: str  # What the bars measure, in a few words.
    bars: Sequence[Bar]  # Of too many, the longest are drawn, and any that leads or rose.
    about: str = ""
    # Each name's share on every turn so far, charted under the bars where there is room.
    history: Sequence[Mapping[str, float]] = ()
    history_caption: str = ""
    summary: Claim | None = None  # What it makes of the bars, in a sentence above them.
    findings: Claim | None = None  # What it has worked out. This takes the place of the chart.


@dataclass(frozen=True)
class Move:
    action: str  # Also the name of its icon.
    why: str = ""  # One short sentence: a `Claim`, if it says anything about the player.
    # What it would do without knowing the player: None if it does not say, and it may be `action`.
    instead: str | None = None
    note: str = ""  # Beside the action, such as "next" or "last turn".
    about: str = ""  # The rules behind `why`, as its explanation.


@dataclass(frozen=True)
class Hidden:
    words: str  # Such as "Secret until you have chosen."


@dataclass(frozen=True)
class Story:
    speaker: str
    face: str  # The speaker's sheet in assets/sprites.
    role: str  # Under the name.
    saw: Seen | None = None
    expect: Claim | Hidden | None = None
    move: Move | Hidden | None = None
    headings: tuple[str, str, str] = ("I saw", "I expect", "So I")


def draw_story(canvas: Canvas, story: Story) -> None:
    widgets.panel(canvas, OVERLAY)
    column = Column(OVERLAY.inset(9, 7))
    draw_speaker(canvas, column.take(38), story.speaker, story.face, story.role)
    saw = column.take(column.rest.height - _EXPECT_HEIGHT - _MOVE_HEIGHT)
    expect, move = column.take(_EXPECT_HEIGHT), column.rest
    first, second, third = story.headings
    _draw_seen(canvas, headed(canvas, saw, first, story.saw.caption if story.saw else ""), story)
    _draw_expectation(canvas, headed(canvas, expect, second), story.expect)
    note = story.move.note if isinstance(story.move, Move) else ""
    _draw_move(canvas, headed(canvas, move, third, note), story.move)


def draw_speaker(canvas: Canvas, box: Box, speaker: str, face: str, role: str) -> None:
    """The top of the overlay. At `full`, the `role` is the agent's id."""
    canvas.sprite(sprites.looping(face, "idle", 0), (box.x + 16, box.y + 16), canvas.zoom(2))
    words = Column(Box(box.x + 40, box.y, box.width - 40, box.height))
    canvas.text(f"{speaker}'s mind", words.take(19), 16, palette.BRIGHT)
    canvas.text(role, words.take(14), 11, palette.MUTED)
    canvas.explain(box, f"What {speaker}, {role}, is thinking.")


def headed(
    canvas: Canvas, box: Box, heading: str, caption: str = "", colour: Colour = palette.AGENT
) -> Box:
    """Returns the room under the heading."""
    column = Column(box)
    canvas.fill(column.take(1), palette.RAISED)
    row = column.take(_HEADING)
    rest = canvas.text(heading.upper(), row, 14, colour)
    canvas.text(caption, rest, 11, palette.MUTED, RIGHT)
    return column.rest


def _draw_seen(canvas: Canvas, box: Box, story: Story) -> None:
    if (seen := story.saw) is None:
        canvas.paragraph("I show no record of your moves.", box, 13, palette.MUTED)
        return
    canvas.explain(box, seen.about)
    column = Column(box)
    if seen.summary:
        widgets.fitted_paragraph(canvas, seen.summary, column.take(40), 15, palette.BRIGHT)
    draw_bars(canvas, column, seen.bars)
    if seen.findings:
        column.take(6)
        widgets.fitted_paragraph(canvas, seen.findings, column.rest.inset(0, 2), 14, palette.GOLD)
    elif seen.history and column.rest.height >= _LEAST_CHART + 14:
        canvas.text(seen.history_caption, column.take(16), 11, palette.MUTED)
        widgets.belief_chart(canvas, column.take(column.rest.height - 6), seen.history)


def draw_bars(canvas: Canvas, column: Column, bars: Sequence[Bar], line: float = 0) -> None:
    """As many as there is room for. A `line` marks the share from which the speaker acts."""
    room = min(MOST_BARS, 1 + int((column.rest.height - LEAD_PITCH) / BAR_PITCH))
    kept = sorted(bars, key=lambda bar: (not bar.leads, bar.rise <= 0, -bar.share))[:room]
    for bar in (bar for bar in bars if bar in kept):
        row = column.take(LEAD_PITCH if bar.leads else BAR_PITCH)
        _draw_bar(canvas, row.inset(0, 1.5 if bar.leads else 0), bar, line)


def draw_spotlight(canvas: Canvas, row: Box) -> None:
    """Behind the row that matters: a lit plate, and a pointer at its edge."""
    canvas.fill(row, palette.RAISED, radius=5)
    canvas.outline(row, palette.GOLD, 1.5, radius=5)
    x, y = row.x - 6, row.centre[1]
    canvas.polygon([(x, y - 6), (x + 8, y), (x, y + 6)], palette.GOLD)


def _draw_bar(canvas: Canvas, row: Box, bar: Bar, line: float) -> None:
    canvas.explain(row, bar.about)
    if bar.leads:
        draw_spotlight(canvas, row)
    size, tone, thickness = (15, palette.BRIGHT, 14) if bar.leads else (11, palette.MUTED, 5)
    indent, y = 26 if bar.icon else 7, row.centre[1]
    if bar.icon:
        canvas.icon(bar.icon, (row.x + 14, y), 16 if bar.leads else 12)
    canvas.text(bar.name, Box(row.x + indent, row.y, 112 - indent, row.height), size, tone)
    track = Box(row.x + 114, y - thickness / 2, row.width - 166, thickness)
    widgets.meter(canvas, track, bar.share, bar.colour)
    if bar.rise > 0:
        end = track.width * min(1, bar.share)
        gain = min(end, max(2, track.width * bar.rise))
        canvas.fill(Box(track.x + end - gain, track.y, gain, track.height), palette.BRIGHT)
        x = track.right + 7
        canvas.polygon([(x - 4, y + 3), (x + 4, y + 3), (x, y - 4)], tone)
    if not bar.leads:
        canvas.tint(track, palette.PANEL, 0.4)
    if line:
        x = track.x + track.width * line
        canvas.line([(x, track.y - 3), (x, track.bottom + 3)], palette.GOLD, 1.5)
    canvas.text(f"{bar.share:.0%}", Box(row.right - 41, row.y, 37, row.height), size, tone, RIGHT)


def _draw_expectation(canvas: Canvas, box: Box, expect: str | Hidden | None) -> None:
    if isinstance(expect, Hidden):
        draw_hidden(canvas, box, expect)
    elif expect is None:
        canvas.paragraph("I make no forecast of you.", box, 13, palette.MUTED)
    else:
        widgets.fitted_paragraph(canvas, expect, box.inset(0, 2), 15, palette.BRIGHT)
        canvas.explain(box, "What I make of all that I have seen of you.")


def _draw_move(canvas: Canvas, box: Box, move: Move | Hidden | None) -> None:
    if isinstance(move, Hidden):
        draw_hidden(canvas, box, move)
        return
    if move is None:
        canvas.paragraph("I have no move to show.", box, 13, palette.MUTED)
        return
    column = Column(box)
    draw_plate(canvas, plate := column.take(40), move.action, move.action, palette.AGENT)
    canvas.explain(plate, move.about or "The move that I chose.")
    column.take(5)
    is_changed = move.instead not in (None, move.action)
    why = column.take(column.rest.height - 26 * is_changed)
    widgets.fitted_paragraph(canvas, move.why, why, 15, palette.TEXT)
    canvas.explain(why, move.about)
    if is_changed:
        flag = column.rest.inset(0, 1)
        canvas.explain(flag, "What I would choose here if I had no record of you at all.")
        canvas.fill(flag, palette.NAMED["plum"], radius=5)
        words = f"Without knowing you: {move.instead}"
        canvas.text(words, flag.inset(4, 0), 13, palette.INSIGHT, CENTRE)


def draw_plate(canvas: Canvas, plate: Box, icon: str, name: str, edge: Colour) -> None:
    """A move or a class, writ large."""
    canvas.fill(plate, palette.BACKGROUND, radius=5)
    canvas.outline(plate, edge, 1.5, radius=5)
    canvas.icon(icon, (plate.x + 22, plate.centre[1]), 24)
    words = Box(plate.x + 42, plate.y, plate.width - 46, plate.height)
    canvas.text(name, words, 20, palette.BRIGHT)


def draw_hidden(canvas: Canvas, box: Box, hidden: Hidden) -> None:
    plate = box._replace(height=min(box.height - 6, 96))
    canvas.fill(plate, palette.BACKGROUND, radius=5)
    canvas.text("?", plate._replace(width=40), 26, palette.FAINT, CENTRE)
    words = Box(plate.x + 40, plate.y + 9, plate.width - 46, plate.height - 12)
    widgets.fitted_paragraph(canvas, hidden.words, words, 13, palette.TEXT)
