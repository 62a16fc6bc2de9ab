"""The part of a mode's look that is the ally's: a few words, and its instruments for the tour."""

from functools import partial

from game.ally.reasons import Plan, Reading, knew_better
from game.core.records.fight import AnyRecord
from game.ui.ally.story import ability_colour, shown_frames, style_colour
from game.ui.ally.verdict import outcome
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Column
from game.ui.fight.look import Look
from game.ui.fight.mind import Instrument, bars, heading, sentence

# The headings of the two sets, by what gave them.
_SETS = {
    "tables": ("MDP: good for the fight", "POMDP: good beside you"),
    "network": ("Network: good for the fight", "With the TAP: good beside you"),
    "search": ("MDP: good beside a stranger", "POMDP: good beside you"),
}


def _move(canvas: Canvas, column: Column, record: AnyRecord, size: int) -> None:
    frame = shown_frames(record)[-1]
    plan = frame.plan
    heading(canvas, column, "Your ally's move", size)
    row = column.take(3 * size)
    canvas.icon(plan.action, (row.x + size, row.centre[1]), 2 * size)
    canvas.text(plan.action, row.inset(2.6 * size, 0), 1.6 * size, palette.BRIGHT)
    if card := next((each for each in record.stage.abilities if each.name == plan.action), None):
        sentence(canvas, column, card.about, size, palette.TEXT)
    sentence(canvas, column, _without_knowing(frame.reading, plan), size, palette.INSIGHT)


def _without_knowing(reading: Reading, plan: Plan) -> str:
    if plan.explored:
        return "It is trying this at random."
    if not reading.use:
        return "It would pick this beside anyone."
    if knew_better(reading, plan):
        return f"Without knowing you: {plan.uninformed}."
    if plan.uninformed == plan.action and any(reading.tap.values()):
        return f"Without knowing you: {plan.action} too."
    return "It has seen no ability of yours yet."


def _tap(canvas: Canvas, column: Column, record: AnyRecord, size: int) -> None:
    heading(canvas, column, "Your TAP", size)
    bars(canvas, column, record.frame.reading.tap, partial(ability_colour, record.stage), size)


def draw_belief(canvas: Canvas, column: Column, record: AnyRecord, size: int, title: str) -> None:
    heading(canvas, column, title, size)
    if belief := record.frame.reading.belief:
        bars(canvas, column, belief, lambda style: style_colour(record.stage, style), size)
        heading(canvas, column, "Turn by turn", size)
        beliefs = [frame.reading.belief for frame in record.frames if frame.reading.belief]
        widgets.belief_chart(canvas, column.take(min(column.rest.height, 8 * size)), beliefs)


def _integrator(canvas: Canvas, column: Column, record: AnyRecord, size: int) -> None:
    plan = shown_frames(record)[-1].plan
    blind, informed = _SETS[plan.source or "tables"]
    kept = "On both lists" if plan.met else "None shared, so all of them"
    for title, names, colour in (
        (blind, plan.mdp_actions, palette.WARM),
        (informed, plan.pomdp_actions, palette.INSIGHT),
        (kept if plan.pomdp_actions else "So it has only these", plan.candidates, palette.AGENT),
    ):
        canvas.text(title, column.take(1.5 * size), size, colour)
        sentence(canvas, column, ", ".join(names) or "none that it can use now", size)
    how = "It tries one at random" if plan.explored else "It takes the best"
    canvas.text(f"{how}: {plan.action}", column.take(2 * size), size + 1, palette.GOLD)
    if plan.values and plan.candidates[1:]:
        earnings = (f"{name} {plan.values.get(name, 0):.1f}" for name in plan.candidates)
        sentence(canvas, column, f"Expected to earn: {', '.join(earnings)}", size, palette.TEXT)


INSTRUMENTS: dict[str, Instrument] = {
    "move": _move,
    "tap": _tap,
    "belief": partial(draw_belief, title="Its belief about your style"),
    "integrator": _integrator,
}

ally_look = partial(
    Look,
    score_line="You and your ally have won {wins} of {played}.",
    portrait="robot",
    outcome=outcome,
    teacher="implant-plus",
    instruments=INSTRUMENTS,
)
