"""The `full` overlay: the ally's numbers, in the boxes of the IMPLANT paper's Figure 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from game.ally.reasons import Plan
from game.core.players.own_class import names_a_class
from game.core.records.fight import AnyRecord
from game.ui.ally.story import ability_colour, shown_frames
from game.ui.ally.voice import change_of
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.drawing.palette import Colour
from game.ui.fight.mind import agent_label, arrow, framed, labelled_bar
from game.ui.fight.story import draw_speaker

_GAP = 10  # Between two boxes, for the arrow.
_LANE = 12  # Beside them, for the arrows that pass by.
_ROWS = 5  # In the integrator's table.
_PITCH = 15  # From one bar to the next.
_FEW_ABILITIES = 4  # Only so many of the TAP's are shown, where a belief needs the room.
_MDP, _POMDP = palette.WARM, palette.INSIGHT
_NO_POMDP = "POMDP: none", "It has no model of you."


@dataclass(frozen=True)
class Working:
    """What the diagram adds for an ally that searches."""

    beliefs: Mapping[str, Mapping[str, float]]  # Tables of chances, by their headings.
    options: Mapping[str, str]  # By ability: the best way of using it, in words.
    simulations: int
    expects: str


def draw_diagram(
    canvas: Canvas, record: AnyRecord, name: str, is_down: bool, working: Working | None = None
) -> None:
    frame = shown_frames(record)[-1]
    widgets.panel(canvas, OVERLAY)
    column, plan = Column(OVERLAY.inset(7, 7)), frame.plan
    draw_speaker(canvas, column.take(36), name, "robot", agent_label(record))
    boxes = []
    for height in (18, 170, 46, 108, 54) if working else (18, 158, 52, 110, 58):
        boxes.append(column.take(height))
        column.take(_GAP)
    world, abstract, policies, integrator, action = boxes
    mdp, pomdp = policies.inset(_LANE / 2, 0)._replace(x=policies.x).grid(2, gap=6)
    abstract, integrator = abstract.inset(_LANE, 0), integrator._replace(width=pomdp.right - mdp.x)
    action = action._replace(width=integrator.width)

    about = "The fight. The ally takes a state and an observation of you from it, and a reward."
    framed(canvas, world, "Game world", f"turn {frame.turn}", palette.TEXT, about)
    arrow(canvas, [(world.x + 5, world.bottom), (world.x + 5, mdp.y)], _MDP)
    for upper, lower in ((world, abstract), (abstract, pomdp), (pomdp, integrator)):
        arrow(canvas, [(pomdp.centre[0], upper.bottom), (pomdp.centre[0], lower.y)], _POMDP)
    arrow(canvas, [(mdp.centre[0], mdp.bottom), (mdp.centre[0], integrator.y)], _MDP)
    middle, lane = action.centre[0], world.right - 5
    arrow(canvas, [(middle, integrator.bottom), (middle, action.y)], palette.AGENT)
    level = action.centre[1]
    arrow(canvas, [(action.right, level), (lane, level), (lane, world.bottom)], palette.AGENT)

    _abstract(canvas, abstract, record, working)
    sets = (mdp, _MDP, plan.mdp_actions), (pomdp, _POMDP, plan.pomdp_actions)
    for (box, colour, names), (title, about) in zip(sets, _policy_boxes(frame), strict=True):
        _set(canvas, framed(canvas, box, title, "", colour, about), names)
    _integrator(canvas, integrator, plan, working)
    _action(canvas, action, frame, is_down, working.expects if working else "")


def _policy_boxes(frame: Any) -> list[tuple[str, str]]:
    """The title and the explanation of the MDP's box and of the POMDP's."""
    source, use = frame.plan.source, frame.reading.use
    if source == "network":
        both = "One value network stands in for both of the paper's policies."
        tap = "the TAP of the style that it was told" if use == "told" else "your TAP"
        blind = f"{both} The MDP's set is its best moves when it is given a blank TAP."
        informed = f"{both} The POMDP's set is its best moves given {tap}."
        return [("Network, no TAP", blind), ("Network, TAP", informed) if use else _NO_POMDP]
    if source == "search":
        how = "It plays out the replies to each move, and a network values the board that follows."
        blind = f"{how} These are best beside a stranger."
        informed = f"{how} These are best beside the player that it believes you are."
        return [("MDP set", blind), ("POMDP set", informed) if use else _NO_POMDP]
    kind = "policy" if source == "tables" else "set"
    blind = "The moves that are best for the state of the fight, with no model of you."
    informed = "The moves that are best given its record of you."
    return [(f"MDP {kind}", blind), (f"POMDP {kind}", informed)]


def _abstract(canvas: Canvas, box: Box, record: AnyRecord, working: Working | None) -> None:
    frames = shown_frames(record)
    frame = frames[-1]
    reading, use = frame.reading, frame.reading.use
    about = (
        "The TAP weighs each of your abilities, and recent ones most. The belief sums it up as "
        "the chance of each style, and the chart shows how that has moved."
    )
    if frame.plan.source == "network":
        about += " The network plays by the TAP, and solves no POMDP."
    if working:
        about = (
            "The TAP weighs each of your abilities. Below it is the belief: the chance that you "
            "carry each relic, and that you notice each kind of play."
        )
    if names_a_class(record.agent):  # It is given both, and only its author knows which it uses.
        use = "tap"
    note = "TAP weights" if use in ("tap", "favourite") else "TAP, unused"
    column = Column(framed(canvas, box, "POMDP abstract", note, _POMDP, about))
    if not (reading.tap and reading.belief):
        canvas.paragraph("It gives none.", column.rest, 11, palette.MUTED)
        return
    names = list(reading.tap)
    if working:
        heaviest = sorted(names, key=lambda name: -reading.tap[name])[:_FEW_ABILITIES]
        names = [name for name in names if name in heaviest]
    rows = ceil(len(names) / 2)
    cells = column.take(min(rows * _PITCH, 88)).grid(2, rows, gap=1)
    for name, cell in zip(names, cells, strict=False):
        colour = ability_colour(record.stage, name) if use else palette.FAINT
        weight = reading.tap[name]
        labelled_bar(canvas, cell.inset(1, 0), name, f"{weight:.2f}", weight, colour)
    if working:
        _beliefs(canvas, column, working, _POMDP if use else palette.FAINT)
        return
    style = max(reading.belief, key=reading.belief.__getitem__)
    row = column.take(18)
    rest = canvas.text("Belief" if use in ("tap", "told") else "Belief, unused", row, 11, _POMDP)
    canvas.text(f"{style} {reading.belief[style]:.0%}", rest, 11, palette.BRIGHT, RIGHT)
    beliefs = [each.reading.belief for each in frames if each.reading.belief]
    widgets.belief_chart(canvas, column.take(column.rest.height - 3), beliefs)


def _beliefs(canvas: Canvas, column: Column, working: Working, colour: Colour) -> None:
    for heading, chances in working.beliefs.items():
        canvas.text(heading, column.take(_PITCH), 10, colour)
        rows = max(1, ceil(len(chances) / 2))
        cells = column.take(rows * _PITCH).grid(2, rows, gap=1)
        for (name, chance), cell in zip(chances.items(), cells, strict=False):
            labelled_bar(canvas, cell.inset(1, 0), name, f"{chance:.0%}", chance, colour, size=9)


def _set(canvas: Canvas, box: Box, names: Sequence[str]) -> None:
    words = f"{{ {', '.join(names)} }}" if names else "gives no set"
    size = 12 if len(names) <= 2 else 10
    canvas.paragraph(words, box, size, palette.BRIGHT if names else palette.MUTED)
    canvas.explain(box, f"Its best moves: {', '.join(names)}." if len(names) > 3 else "")


def _integrator(canvas: Canvas, box: Box, plan: Plan, working: Working | None) -> None:
    about = (
        "The candidates are the moves in both sets, or in either if the sets share none. It takes "
        "the one whose value plus online weight is highest. Rewards move the weights."
    )
    note = "" if not plan.pomdp_actions else "intersection" if plan.met else "union"
    room = framed(canvas, box, "Action Integrator", note, palette.AGENT, about)
    if not plan.values:
        canvas.paragraph("It gives no values for its moves.", room, 11, palette.MUTED)
        return
    heads, *rows = room._replace(height=room.height - 2).grid(1, _ROWS + 1)
    first = f"of {working.simulations:,} simulations" if working else "candidates are lit"
    _table_row(canvas, heads, (first, "value", "weight"), palette.MUTED)
    ranked = sorted(
        plan.values, key=lambda n: (n != plan.action, n not in plan.candidates, -plan.values[n])
    )
    for name, row in zip(ranked, rows, strict=False):
        if name in plan.candidates:
            canvas.tint(row.inset(-2, 0.5), palette.AGENT, 0.2)
        words = working.options.get(name, name) if working else name
        cells = words, f"{plan.values[name]:.1f}", f"{plan.online_weights.get(name, 0):+.2f}"
        _table_row(canvas, row, cells, palette.BRIGHT if name in plan.candidates else palette.MUTED)


def _table_row(canvas: Canvas, row: Box, cells: tuple[str, str, str], colour: Colour) -> None:
    canvas.text(cells[0], row._replace(width=row.width - 82), 11, colour)
    for text, left in zip(cells[1:], (row.right - 82, row.right - 38), strict=True):
        canvas.text(text, Box(left, row.y, 38, row.height), 11, colour, RIGHT)


def _action(canvas: Canvas, box: Box, frame: Any, is_down: bool, expects: str) -> None:
    plan = frame.plan
    note = "exploring" if plan.explored else "walks into range first" if plan.must_walk else expects
    about = "The move that it makes. The reward that follows reinforces that move's weight."
    room = framed(canvas, box, "Action", note, palette.AGENT, about)
    upper, lower = room._replace(height=room.height - 2).grid(1, 2)
    if is_down:
        canvas.text("None: it is down.", upper, 12, palette.MUTED, CENTRE)
        return
    canvas.icon(plan.action, (upper.x + 8, upper.centre[1]))
    canvas.text(plan.action, upper.inset(22, 0), 16, palette.BRIGHT)
    if change_of(frame):
        canvas.text(f"Without knowing you: {plan.uninformed}", lower, 12, palette.INSIGHT)
    elif frame.reading.use and not plan.explored:
        canvas.text("Without knowing you: the same move", lower, 11, palette.MUTED)
