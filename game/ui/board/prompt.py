"""The line under the cards: all that the previewed action would cause."""

from collections import Counter
from collections.abc import Callable

from game.board.records.choices import WAITING, Preview
from game.board.records.turns import Stage, body_of
from game.board.rules.structs import FIRST_DEFENDED, FIRST_FOE, PLAYER
from game.ui.board.planning import Planning
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.drawing.palette import Colour
from game.ui.input import keys
from game.ui.input.intents import Command

_SIZE, _SMALLEST = 13, 12


def draw_prompt(canvas: Canvas, line: Box, stage: Stage, planning: Planning) -> None:
    words, colour = prompt(stage, planning, lambda it: canvas.measure(it, _SMALLEST) <= line.width)
    canvas.text(words, line, _SIZE, colour)
    canvas.explain(line, prompt(stage, planning)[0])


def prompt(
    stage: Stage, planning: Planning, fits: Callable[[str], bool] = lambda _: True
) -> tuple[str, Colour]:
    """To fit, it drops its advice, and then the last of the changes, which matter least."""
    if planning.refusal:
        return planning.refusal, palette.WARM
    planned, preview = planning.planned, planning.preview
    if planning.ability and planned.ability == WAITING:
        return planning.why_not(planning.ability, planned.tile), palette.WARM
    end = keys.label(Command.WAIT)
    if planned.ability != WAITING:
        opening = f"After {planned.ability} and the strikes:"
        closing = f"{keys.label(Command.CONFIRM)} or click: do it. Tab: next target."
    elif planning.choices.taken:
        opening = "If you end the turn now:"
        closing = "You have an ability left." if planning.uses_left else f"{end}: end it."
    elif planned.tile == planning.start:
        opening, closing = "If you do nothing:", "Move on the blue tiles, then pick a card."
        closing = "Move, or pick a card." if stage.uses > 1 else closing
    else:
        opening, closing = "If you wait here:", "Pick a card, or click a foe."
    is_hurt = any(e.kind == "hit" and e.unit < FIRST_FOE for e in planning.coming)
    colour = palette.DANGER if preview.loses else palette.WARM if is_hurt else palette.BRIGHT
    ending = "You still win! " if preview.wins and is_hurt else _ending(preview)
    opening, parts = f"{opening} {ending}", _changes(stage, planning)
    whole = f"{opening}{', '.join(parts)}."
    shorter = [
        f"{opening}{', '.join(parts[:kept])}, and more." for kept in range(len(parts) - 1, 0, -1)
    ]
    lines = [f"{whole} {closing}", whole, *shorter]
    return next(filter(fits, lines), lines[-1]), colour


def _ending(preview: Preview) -> str:
    if preview.excess:
        return f"You lose, unless you stop {preview.excess} more! "
    if preview.loses:
        return "Time runs out, and you lose! " if preview.is_out_of_time else "You lose! "
    return "You win! " if preview.wins else ""


def _changes(stage: Stage, planning: Planning) -> list[str]:
    after, events = {unit.number: unit.health for unit in planning.preview.struck}, planning.coming
    parts = ["the set-up works" for event in events if event.kind == "sprung"][:1]
    changed = {event.unit for event in events if event.kind == "changed"}
    hit = {event.unit for event in events if event.kind == "hit"}
    if stage.shared and any(FIRST_DEFENDED <= unit < FIRST_FOE for unit in hit):
        hit.add(FIRST_DEFENDED)
    for unit in planning.frame.units:
        if stage.shared and FIRST_DEFENDED < unit.number < FIRST_FOE:
            continue
        name, left = body_of(stage, unit.number, unit.kind).name, after.get(unit.number, 0)
        if unit.number in changed:
            parts.append(f"{name} is beaten into another form")
        elif left == 0:
            parts.append("you fall" if unit.number == PLAYER else f"{name} falls")
        elif left != unit.health:
            parts.append(f"{name} {left - unit.health:+}")
        elif unit.number in hit:
            parts.append(f"{name} healed as much as hurt")
    parts += [
        "the rival parries" for e in events if e.kind == "blocked" and _is_parry(planning, e.unit)
    ][:1]
    exposed = {unit.number for unit in planning.frame.units if unit.exposed}
    if not planning.preview.springs and any(e.kind == "fell" and e.unit in exposed for e in events):
        parts.append("no set-up (the first blow must just fall short)")
    parts += ["a foe is summoned" for event in events if event.kind == "arrived"][:1]
    counts = Counter(parts or ["nobody is hurt"])
    first, *rest = (part + f" (×{count})" * (count > 1) for part, count in counts.items())
    return [first[0].upper() + first[1:] if _ending(planning.preview) else first, *rest]


def _is_parry(planning: Planning, unit: int) -> bool:
    is_foreseen = any(e.kind == "guessed" and e.name == "right" for e in planning.preview.events)
    return is_foreseen and unit == FIRST_FOE
