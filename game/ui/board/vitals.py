"""Each figure's health, its state, and what the previewed turn would do to it."""

from collections.abc import Sequence

from game.board.records.choices import WAITING
from game.board.records.turns import Body, Frame, Stage, Unit
from game.board.rules.structs import ALLY, FIRST_DEFENDED, FIRST_FOE, PLAYER
from game.ui.ally.story import style_colour
from game.ui.board import badges
from game.ui.board.cast import colour_of, style_icon
from game.ui.board.figures import Shown
from game.ui.board.floor import explain_cell
from game.ui.board.planning import Planning
from game.ui.board.threats import Threat
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box, Point


def draw_vitals(
    dungeon: Dungeon,
    stage: Stage,
    figures: Sequence[Shown],
    threats: Sequence[Threat],
    planning: Planning | None,
) -> None:
    canvas = dungeon.canvas
    stunned = {e.unit for e in planning.preview.events if e.kind == "frozen"} if planning else ()
    for figure in (each for each in figures if each.health):
        cell = dungeon.cell(figure.place)
        _draw_health(canvas, badges.foot(cell), stage, figure, planning)
        if unit := figure.unit:
            _draw_states(canvas, cell, stage, unit)
            threat = next((each for each in threats if each.foe.number == unit.number), None)
            explain_cell(canvas, cell, _about(stage, figure.body, unit, threat))
        if figure.number in stunned:
            badges.token(canvas, badges.side(cell, is_left=False), "stunned", palette.GOLD)


def draw_covered_things(dungeon: Dungeon, frame: Frame, covered: Sequence[Point]) -> None:
    """A small chest or fire, beside whoever stands on it."""
    for name, tiles in ("chest", frame.treasures), ("fire", frame.fire):
        for tile in (each for each in tiles if each in covered):
            box = badges.side(dungeon.cell(tile), is_left=False, is_upper=True)
            dungeon.canvas.fill(box, palette.INK, radius=5)
            dungeon.canvas.sprite(sprites.looping("markers", name, 0), box.centre, dungeon.zoom / 4)


def draw_targets(dungeon: Dungeon, figures: Sequence[Shown], planning: Planning) -> None:
    places = {figure.number: figure.place for figure in figures}
    for target in planning.targets:
        is_chosen = planning.planned.target == target and planning.planned.ability != WAITING
        cell = dungeon.cell(places[target] if isinstance(target, int) else target)
        dungeon.canvas.outline(cell.inset(1, 1), palette.GOLD, 3 if is_chosen else 1, radius=5)


def _is_shared(stage: Stage, number: int) -> bool:
    return stage.shared and FIRST_DEFENDED <= number < FIRST_FOE


def _outcome(stage: Stage, figure: Shown, planning: Planning) -> tuple[int, str]:
    """The change in its health, and the word for it if that is the end of it."""
    own = [event for event in planning.coming if event.unit == figure.number]
    if any(event.kind == "changed" for event in own):
        return -figure.health, "BREAK"
    left = next((u.health for u in planning.preview.struck if u.number == figure.number), 0)
    change = left - figure.health
    if _is_shared(stage, figure.number):
        change = -sum(event.amount for event in own if event.kind == "hit")
    is_later = any(unit.number == figure.number for unit in planning.preview.acted)
    last_word = "FALLS" if figure.number < FIRST_FOE else "DIES" if is_later else "KILL"
    last_word = "SPRUNG" if any(event.kind == "sprung" for event in own) else last_word
    return change, last_word * (change < 0 and not left)


def _draw_health(
    canvas: Canvas, foot: Box, stage: Stage, figure: Shown, planning: Planning | None
) -> None:
    """Good news is dark on gold, and bad news is white on red, so they differ in any eyes."""
    change, last_word = _outcome(stage, figure, planning) if planning else (0, "")
    is_good = (change < 0) == (figure.number >= FIRST_FOE)
    face, ink = (palette.GOLD, palette.INK) if is_good else (palette.DANGER, palette.BRIGHT)
    if last_word and _is_shared(stage, figure.number):
        badges.chip(canvas, foot, last_word, face, ink)
        return
    if last_word:
        badges.chip(canvas, foot, "", face, ink)
        now = foot._replace(width=foot.height)
        badges.chip(canvas, now, str(figure.health), palette.INK, palette.BRIGHT)
        rest = Box(foot.x + foot.height, foot.y, foot.width - foot.height, foot.height)
        canvas.text(last_word, rest, foot.height * 0.88, ink, CENTRE)
        return
    words = f"{change:+}"
    width = canvas.measure(words, foot.height) + 5 if change else 0
    chip = foot._replace(x=foot.right - width, width=width)
    if _is_shared(stage, figure.number):  # That health is shown once, beside the board.
        chip = foot.inset(foot.width / 4, 0)
    else:
        plate, left = foot._replace(width=foot.width - width), figure.health + change
        colour = colour_of(figure.number)
        badges.health(canvas, plate, figure.health, left, figure.most_health, colour)
    if change:
        badges.chip(canvas, chip, words, face, ink)


def _draw_states(canvas: Canvas, cell: Box, stage: Stage, unit: Unit) -> None:
    lower, upper = badges.side(cell, is_left=True), badges.side(cell, is_left=True, is_upper=True)
    if unit.exposed or unit.goaded:
        badges.token(canvas, lower, "expose" if unit.exposed else "goad", palette.AGENT)
    elif unit.mark:
        colour = style_colour(stage, unit.mark)
        badges.token(canvas, upper, style_icon(stage, unit.mark), colour)
        badges.chip(
            canvas, lower.inset(0, lower.height / 8), f"×{stage.combo}", colour, palette.INK
        )


def _about(stage: Stage, body: Body, unit: Unit, threat: Threat | None) -> str:
    sentences = [f"{body.name}: {unit.health} of {unit.most_health} health.", body.about]
    if threat:
        blow = f", for {unit.damage}" * bool(unit.damage)
        sentences.append(f"Strikes {threat.ordinal} when your turn ends{blow}.")
    elif unit.number >= FIRST_FOE:
        sentences.append("Will not strike this turn.")
    elif unit.number != ALLY:
        sentences.append(
            "You lose if you fall." if unit.number == PLAYER else "You lose if it falls."
        )
    if _is_shared(stage, unit.number):
        sentences.append("They all share that health." * (len(stage.friends) > FIRST_DEFENDED + 1))
    if unit.exposed:
        sentences += ["Exposed.", stage.set_ups.get("expose", "")]
    if unit.goaded:
        sentences += ["Goaded.", stage.set_ups.get("goad", "")]
    if unit.mark:
        sentences.append(f"Marked: this turn, {unit.mark} abilities do ×{stage.combo} damage.")
    return " ".join(filter(None, sentences))
