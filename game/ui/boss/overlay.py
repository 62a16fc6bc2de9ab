"""The ally's mind: how it reads the player, and why it makes its next move."""

from collections.abc import Sequence
from math import ceil

from game.boss.records.turns import AbilityCard, BossRecord, Frame, Plan, Stage
from game.ui import palette, widgets
from game.ui.boss.cast import ALLY, style_colour
from game.ui.boss.voice import heeds_belief, knew_better
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import OVERLAY, Box, Column
from game.ui.mind import heading, labelled_bar, note_list, open_panel
from game.ui.view import Remark

_WHY_HEIGHT = 196
_MOST_ROWS = 10


def draw_overlay(canvas: Canvas, record: BossRecord, remarks: Sequence[Remark], full: bool) -> None:
    stage, frames, frame = record.stage, record.frames, record.frame
    name = stage.units[ALLY].name
    upper = OVERLAY._replace(height=OVERLAY.height - _WHY_HEIGHT - 4)
    column = open_panel(canvas, upper, name, record)
    if frame.reading.tap:
        _reading(canvas, column, record, remarks, full)
    else:
        canvas.paragraph(
            "It shows no reading of you.", column.rest.inset(0, 6), colour=palette.MUTED
        )

    lower = Box(OVERLAY.x, OVERLAY.bottom - _WHY_HEIGHT, OVERLAY.width, _WHY_HEIGHT)
    widgets.panel(canvas, lower)
    column = Column(lower.inset(8, 6))
    which, frame = ("last", frames[-2]) if record.over else ("next", frame)
    canvas.text(f"Its {which} move, and why", column.take(18), 14, palette.AGENT)
    if not frame.units[ALLY].health:
        canvas.paragraph(f"{name} is down, and cannot act.", column.rest.inset(0, 6))
    else:
        _working(canvas, column, frame.plan)
        _choice(canvas, column.rest, frame)


def _reading(
    canvas: Canvas, column: Column, record: BossRecord, remarks: Sequence[Remark], full: bool
) -> None:
    (_table if full else _tap)(canvas, column, record.stage, record.frame)
    _belief(canvas, column, record.frame, heeds_belief(record))
    if full:
        column.take(5)
        widgets.belief_chart(canvas, column.rest, [each.reading.belief for each in record.frames])
    else:
        heading(canvas, column, "What it has noticed")
        note_list(canvas, column, [(remark.turn, remark.note) for remark in remarks])


def _tap(canvas: Canvas, column: Column, stage: Stage, frame: Frame) -> None:
    heading(canvas, column, "Your recent moves", "TAP weights")
    rows = ceil(len(stage.abilities) / 2)
    boxes = column.take(min(rows * 19, 112)).grid(2, rows, gap=2)
    for card, box in zip(stage.abilities, boxes, strict=False):
        _tap_bar(canvas, box._replace(width=box.width - 5), stage, card, frame)


def _tap_bar(canvas: Canvas, box: Box, stage: Stage, card: AbilityCard, frame: Frame) -> None:
    weight, colour = frame.reading.tap[card.name], style_colour(stage, card.style)
    canvas.icon(card.name, (box.x + 8, box.centre[1]), min(16, box.height))
    bar = Box(box.x + 19, box.y, box.width - 19, box.height)
    labelled_bar(canvas, bar, card.name, f"{weight:.0%}", weight, colour)


def _table(canvas: Canvas, column: Column, stage: Stage, frame: Frame) -> None:
    """Beside the player's use of each ability, the ally's own numbers for it."""
    plan, tap = frame.plan, frame.reading.tap

    def numbers(row: Box, value: str, weight: str, colour: palette.Colour) -> None:
        canvas.text(value, Box(row.right - 88, row.y, 44, row.height), 10, colour, RIGHT)
        canvas.text(weight, Box(row.right - 42, row.y, 42, row.height), 10, colour, RIGHT)

    numbers(column.rest._replace(y=column.rest.y + 4, height=15), "value", "weight", palette.MUTED)
    heading(canvas, column, "Your recent moves (TAP)")
    ranked = sorted(stage.abilities, key=lambda c: (c.name != plan.action, -tap[c.name]))
    pitch = min(13, 120 / min(len(ranked), _MOST_ROWS))
    for card in (card for card in stage.abilities if card in ranked[:_MOST_ROWS]):
        row = column.take(pitch)._replace(height=pitch - 1)
        _tap_bar(canvas, row._replace(width=row.width - 92), stage, card, frame)
        value, weight = plan.values.get(card.name), plan.online_weights.get(card.name)
        colour = palette.AGENT if card.name == plan.action else palette.MUTED
        shown = "–" if value is None else f"{value:.1f}", "–" if weight is None else f"{weight:.2f}"
        numbers(row, *shown, colour)


def _belief(canvas: Canvas, column: Column, frame: Frame, is_used: bool) -> None:
    title = "Your style: not sure" if frame.reading.styleless > 0.5 else "Your style"
    heading(canvas, column, title, "belief" if is_used else "belief (no use shown)")
    belief = frame.reading.belief
    across = 1 if len(belief) <= 3 else 2
    rows = max(1, ceil(len(belief) / across))
    boxes = column.take(rows * 14).grid(across, rows, gap=3)
    for index, ((style, share), box) in enumerate(zip(belief.items(), boxes, strict=False)):
        box = box._replace(width=box.width - 6 * (across - 1))
        canvas.text(style, box._replace(width=50), 11, palette.series(index))
        bar = Box(box.x + 53, box.y + 1, box.width - 86, box.height - 2)
        widgets.meter(canvas, bar, share, palette.series(index))
        canvas.text(f"{share:.0%}", box, 11, palette.BRIGHT, RIGHT)


def _working(canvas: Canvas, column: Column, plan: Plan) -> None:
    if not plan.mdp_actions:
        words = "It gives no reasons for its moves."
        canvas.paragraph(words, column.take(80).inset(0, 6), colour=palette.MUTED)
        return
    heading(canvas, column, "Good for the fight", "MDP set")
    _chips(canvas, column.take(21), plan.mdp_actions, plan)
    heading(canvas, column, "Good with you", "POMDP set")
    if not plan.pomdp_actions:
        canvas.text("No opinion.", column.take(21), 11, palette.MUTED)
        heading(canvas, column, "It goes by the fight alone")
        return
    _chips(canvas, column.take(21), plan.pomdp_actions, plan)
    if plan.met:
        heading(canvas, column, "They agree: the best in both", "intersection")
    else:
        heading(canvas, column, "They differ: the best of either", "union")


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


def _choice(canvas: Canvas, room: Box, frame: Frame) -> None:
    plan = frame.plan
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
    if plan.pomdp_actions and plan.uninformed == plan.action:
        canvas.text("the same without knowing you", flag, 10, palette.FAINT, CENTRE)
    elif knew_better(frame):
        canvas.fill(flag, palette.NAMED["plum"], radius=4)
        words = flag.inset(4, 0)
        canvas.text(f"without knowing you: {plan.uninformed}", words, 12, palette.INSIGHT, CENTRE)
