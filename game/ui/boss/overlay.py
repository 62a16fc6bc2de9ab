"""The ally's mind: how it reads the player, and why it makes its next move."""

from collections.abc import Sequence
from math import ceil

from game.boss.turns import Frame, Plan, Stage
from game.ui import palette, widgets
from game.ui.boss.cast import ALLY
from game.ui.boss.words import ALLIES, BELIEF_NOTES
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import OVERLAY, Box, Column

_WHY_HEIGHT = 196
_SHORT_NAME = 16


def draw_overlay(
    canvas: Canvas, stage: Stage, agent: str, frames: Sequence[Frame], over: bool
) -> None:
    frame, name = frames[-1], stage.units[ALLY].name
    upper = OVERLAY._replace(height=OVERLAY.height - _WHY_HEIGHT - 4)
    widgets.panel(canvas, upper)
    column = Column(upper.inset(8, 6))
    canvas.text(
        f"How {name} reads you" if len(name) <= _SHORT_NAME else "How it reads you",
        column.take(18),
        14,
        palette.AGENT,
    )
    label = f"{agent} ({ALLIES[agent].label})" if agent in ALLIES else agent
    canvas.text(label, column.take(14), 11, palette.MUTED)
    _tap(canvas, column, stage, frame)
    _belief(canvas, column, frames, BELIEF_NOTES.get(agent))

    lower = Box(OVERLAY.x, OVERLAY.bottom - _WHY_HEIGHT, OVERLAY.width, _WHY_HEIGHT)
    widgets.panel(canvas, lower)
    column = Column(lower.inset(8, 6))
    which, frame = ("last", frames[-2]) if over else ("next", frame)
    canvas.text(f"Its {which} move, and why", column.take(18), 14, palette.AGENT)
    if not frame.units[ALLY].health:
        canvas.paragraph(f"{name} is down, and cannot act.", column.rest.inset(0, 6))
    else:
        _working(canvas, column, frame.plan)
        _choice(canvas, column.rest, frame.plan)


def knew_better(plan: Plan) -> bool:
    """Whether the player model changed the ally's choice."""
    return bool(plan.pomdp_actions) and plan.uninformed != plan.action


def _heading(canvas: Canvas, column: Column, words: str, term: str) -> None:
    column.take(4)
    box = column.take(15)
    rest = canvas.text(words, box, 11, palette.BRIGHT)
    canvas.text(term, rest, 10, palette.MUTED, RIGHT)


def _tap(canvas: Canvas, column: Column, stage: Stage, frame: Frame) -> None:
    _heading(canvas, column, "Your recent moves", "TAP weights")
    rows = ceil(len(stage.abilities) / 2)
    boxes = column.take(min(rows * 19, 112)).grid(2, rows, gap=2)
    for card, box in zip(stage.abilities, boxes, strict=False):
        weight = frame.reading.tap[card.name]
        canvas.icon(card.name, (box.x + 8, box.centre[1]), min(16, box.height))
        bar = Box(box.x + 19, box.y, box.width - 24, box.height)
        canvas.fill(bar, palette.BACKGROUND)
        if card.style in stage.styles:
            colour = palette.series(stage.styles.index(card.style))
        else:
            colour = palette.MUTED
        canvas.tint(bar._replace(width=bar.width * weight), colour, 0.45)
        canvas.fill(Box(bar.x, bar.bottom - 2, bar.width * weight, 2), colour)
        tone = palette.BRIGHT if weight >= 0.05 else palette.MUTED
        canvas.text(card.name, Box(bar.x + 3, bar.y, bar.width - 32, bar.height), 10, tone)
        canvas.text(f"{weight:.0%}", bar.inset(2, 0), 10, tone, RIGHT)


def _belief(canvas: Canvas, column: Column, frames: Sequence[Frame], note: str | None) -> None:
    _heading(canvas, column, "Your style", f"belief ({note})" if note else "belief")
    belief = frames[-1].reading.belief
    across = 1 if len(belief) <= 3 else 2
    rows = max(1, ceil(len(belief) / across))
    boxes = column.take(rows * 14).grid(across, rows, gap=3)
    for index, ((style, share), box) in enumerate(zip(belief.items(), boxes, strict=False)):
        box = box._replace(width=box.width - 6 * (across - 1))
        canvas.text(style, box._replace(width=50), 11, palette.series(index))
        bar = Box(box.x + 53, box.y + 1, box.width - 86, box.height - 2)
        widgets.meter(canvas, bar, share, palette.series(index))
        canvas.text(f"{share:.0%}", box, 11, palette.BRIGHT, RIGHT)
    column.take(6)
    widgets.belief_chart(canvas, column.rest, [frame.reading.belief for frame in frames])


def _working(canvas: Canvas, column: Column, plan: Plan) -> None:
    if not plan.mdp_actions:
        words = "It weighs nothing up: it has no model of the fight, and none of you."
        canvas.paragraph(words, column.take(80).inset(0, 6), colour=palette.MUTED)
        return
    _heading(canvas, column, "Good for the fight", "MDP set")
    _chips(canvas, column.take(21), plan.mdp_actions, plan)
    _heading(canvas, column, "Good with you", "POMDP set")
    if not plan.pomdp_actions:
        canvas.text("No opinion.", column.take(21), 11, palette.MUTED)
        _heading(canvas, column, "It goes by the fight alone", "")
        return
    _chips(canvas, column.take(21), plan.pomdp_actions, plan)
    if plan.met:
        _heading(canvas, column, "They agree (framed)", "intersection")
    else:
        _heading(canvas, column, "They differ: any will do", "union")


def _chips(canvas: Canvas, box: Box, names: Sequence[str], plan: Plan) -> None:
    """A set of actions, with the candidates framed. A large set has room only for icons."""
    widths = [canvas.measure(name, 10) + 28 for name in names]
    named = sum(widths) <= box.width
    if not named:
        widths = [min(26, box.width / len(names))] * len(names)
    x = box.x
    for name, width in zip(names, widths, strict=True):
        chip = Box(x, box.y, width - 2, box.height)
        canvas.fill(chip, palette.RAISED, radius=3)
        if name in plan.candidates:
            canvas.outline(chip, palette.AGENT, radius=3)
        canvas.icon(name, (x + 11, chip.centre[1]) if named else chip.centre, min(16, width - 3))
        if named:
            canvas.text(name, Box(x + 22, box.y, width - 24, box.height), 10)
        x += width


def _choice(canvas: Canvas, room: Box, plan: Plan) -> None:
    box = Box(room.x, room.y + 4, room.width, 38)
    canvas.fill(box, palette.BACKGROUND, radius=4)
    canvas.outline(box, palette.AGENT, radius=4)
    canvas.icon(plan.action, (box.x + 20, box.centre[1]), 24)
    words = Box(box.x + 40, box.y, box.width - 46, box.height)
    note = "walks into range first" if plan.must_walk else "exploring" if plan.explored else ""
    if note:
        canvas.text(note, words._replace(y=box.y + 22, height=13), 10, palette.MUTED)
        words = words._replace(y=box.y + 2, height=21)
    canvas.text(plan.action, words, 16, palette.BRIGHT)
    flag = Box(box.x, box.bottom + 3, box.width, 20)
    if plan.pomdp_actions and not knew_better(plan):
        canvas.text("the same without knowing you", flag, 10, palette.FAINT, CENTRE)
    elif knew_better(plan):
        canvas.fill(flag, palette.NAMED["plum"], radius=4)
        words = flag.inset(4, 0)
        canvas.text(f"without knowing you: {plan.uninformed}", words, 12, palette.INSIGHT, CENTRE)
