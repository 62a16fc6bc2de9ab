"""The `simple` overlay, which tells the same story in every mode: I saw, I expect, so I.

A mode builds a `Story` from its records and hands it to `draw_story`:

    Story(
        "Cog", "robot", "implant-plus (improved)",
        saw=Seen("Your recent moves", [Bar("slash", 0.6, colour, "slash", rise=0.1), ...]),
        expect=Claim("You will keep fighting up close.", belief),
        move=Move("snowblast", "It sets up your slash.", instead="fireball"),
    )

A part that the agent did not give is left None, and nothing is claimed for it. One that the player
may not see yet is a `Hidden`.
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
_BAR_PITCH, _HEADING = 21, 24
_EXPECT_HEIGHT, _MOVE_HEIGHT = 88, 150
_LEAST_CHART, _LEAST_WHY = 44, 50


@dataclass(frozen=True)
class Bar:
    name: str
    share: float  # From 0 to 1.
    colour: Colour
    icon: str = ""
    rise: float = 0.0  # The part of the share that the player's last move added. It is lit.
    about: str = ""  # Its explanation.


@dataclass(frozen=True)
class Seen:
    caption: str  # What the bars measure, in a few words.
    bars: Sequence[Bar]  # Of too many, the longest are drawn, and any that rose.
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


@dataclass(frozen=True)
class Hidden:
    words: str  # Such as "Secret until you have chosen."


@dataclass(frozen=True)
class Story:
    speaker: str
    face: str  # The speaker's sheet in assets/sprites.
    agent: str  # As `mind.agent_label` gives it.
    saw: Seen | None = None
    expect: Claim | Hidden | None = None
    move: Move | Hidden | None = None
    headings: tuple[str, str, str] = ("I saw", "I expect", "So I")


def draw_story(canvas: Canvas, story: Story) -> None:
    widgets.panel(canvas, OVERLAY)
    column = Column(OVERLAY.inset(9, 7))
    draw_speaker(canvas, column.take(38), story.speaker, story.face, story.agent)
    saw = column.take(column.rest.height - _EXPECT_HEIGHT - _MOVE_HEIGHT)
    expect, move = column.take(_EXPECT_HEIGHT), column.rest
    first, second, third = story.headings
    _draw_seen(canvas, headed(canvas, saw, first, story.saw.caption if story.saw else ""), story)
    draw_expectation(canvas, headed(canvas, expect, second), story.expect)
    note = story.move.note if isinstance(story.move, Move) else ""
    draw_move(canvas, headed(canvas, move, third, note), story.move)


def draw_speaker(canvas: Canvas, box: Box, speaker: str, face: str, agent: str) -> None:
    """The top of the overlay, at either level."""
    canvas.sprite(sprites.looping(face, "idle", 0), (box.x + 16, box.y + 16), canvas.zoom(2))
    words = Column(Box(box.x + 40, box.y, box.width - 40, box.height))
    canvas.text(f"{speaker}'s mind", words.take(19), 16, palette.BRIGHT)
    canvas.text(agent, words.take(14), 11, palette.MUTED)
    canvas.explain(box, f"What {speaker} holds and does, as its agent reports it: {agent}.")


def headed(canvas: Canvas, box: Box, heading: str, caption: str = "") -> Box:
    """Returns the room under the heading."""
    column = Column(box)
    canvas.fill(column.take(1), palette.RAISED)
    row = column.take(_HEADING)
    rest = canvas.text(heading.upper(), row, 14, palette.AGENT)
    canvas.text(caption, rest, 11, palette.MUTED, RIGHT)
    return column.rest


def _draw_seen(canvas: Canvas, box: Box, story: Story) -> None:
    if (seen := story.saw) is None:
        canvas.paragraph("It shows no record of your moves.", box, 13, palette.MUTED)
        return
    canvas.explain(box, seen.about)
    column = Column(box)
    if seen.summary:
        widgets.fitted_paragraph(canvas, seen.summary, column.take(40), 15, palette.BRIGHT)
    room = min(MOST_BARS, int(column.rest.height / _BAR_PITCH))
    kept = sorted(seen.bars, key=lambda bar: (bar.rise <= 0, -bar.share))[:room]
    for bar in (bar for bar in seen.bars if bar in kept):
        _draw_bar(canvas, column.take(_BAR_PITCH).inset(0, 1.5), bar)
    if seen.findings:
        column.take(3)
        widgets.fitted_paragraph(canvas, seen.findings, column.rest.inset(0, 2), 13, palette.GOLD)
    elif seen.history and column.rest.height >= _LEAST_CHART + 14:
        canvas.text(seen.history_caption, column.take(16), 11, palette.MUTED)
        widgets.belief_chart(canvas, column.take(column.rest.height - 6), seen.history)


def _draw_bar(canvas: Canvas, row: Box, bar: Bar) -> None:
    canvas.explain(row, bar.about)
    indent, has_risen = 20 if bar.icon else 0, bar.rise > 0
    if bar.icon:
        canvas.icon(bar.icon, (row.x + 8, row.centre[1]))
    tone = palette.GOLD if has_risen else palette.TEXT if bar.share >= 0.05 else palette.MUTED
    canvas.text(bar.name, Box(row.x + indent, row.y, 86 - indent, row.height), 12, tone)
    track = Box(row.x + 88, row.y + 3, row.width - 134, row.height - 6)
    widgets.meter(canvas, track, bar.share, bar.colour)
    if has_risen:
        end = track.width * min(1, bar.share)
        gain = min(end, max(2, track.width * bar.rise))
        canvas.fill(Box(track.x + end - gain, track.y, gain, track.height), palette.BRIGHT)
        x, y = track.right + 7, row.centre[1]
        canvas.polygon([(x - 4, y + 3), (x + 4, y + 3), (x, y - 4)], palette.GOLD)
    canvas.text(f"{bar.share:.0%}", Box(row.right - 34, row.y, 34, row.height), 12, tone, RIGHT)


def draw_expectation(canvas: Canvas, box: Box, expect: str | Hidden | None) -> None:
    if isinstance(expect, Hidden):
        _draw_hidden(canvas, box, expect)
    elif expect is None:
        canvas.paragraph("It makes no forecast of you.", box, 13, palette.MUTED)
    else:
        widgets.fitted_paragraph(canvas, expect, box, 15, palette.BRIGHT)
        canvas.explain(box, "What it makes of all that it has seen of you.")


def draw_move(canvas: Canvas, box: Box, move: Move | Hidden | None) -> None:
    if isinstance(move, Hidden):
        _draw_hidden(canvas, box, move)
        return
    if move is None:
        canvas.paragraph("It has no move to show.", box, 13, palette.MUTED)
        return
    column = Column(box)
    plate = column.take(40)
    canvas.fill(plate, palette.BACKGROUND, radius=5)
    canvas.outline(plate, palette.AGENT, 1.5, radius=5)
    canvas.icon(move.action, (plate.x + 22, plate.centre[1]), 24)
    canvas.text(move.action, Box(plate.x + 44, plate.y, plate.width - 50, 40), 20, palette.BRIGHT)
    canvas.explain(plate, "The move that it chose.")
    column.take(4)
    why = column.take(max(column.rest.height - 26, _LEAST_WHY))
    widgets.fitted_paragraph(canvas, move.why, why, 13, palette.TEXT)
    if move.instead is None:
        return
    flag = column.rest.inset(0, 1)
    canvas.explain(flag, "What it would choose here if it had no record of you at all.")
    if move.instead == move.action:
        canvas.text("Without knowing you: the same move", flag, 12, palette.MUTED, CENTRE)
    else:
        canvas.fill(flag, palette.NAMED["plum"], radius=5)
        words = f"Without knowing you: {move.instead}"
        canvas.text(words, flag.inset(4, 0), 13, palette.INSIGHT, CENTRE)


def _draw_hidden(canvas: Canvas, box: Box, hidden: Hidden) -> None:
    plate = box._replace(height=min(box.height - 6, 96))
    canvas.fill(plate, palette.BACKGROUND, radius=5)
    canvas.text("?", plate._replace(width=40), 26, palette.FAINT, CENTRE)
    words = Box(plate.x + 40, plate.y + 9, plate.width - 46, plate.height - 12)
    widgets.fitted_paragraph(canvas, hidden.words, words, 13, palette.TEXT)
