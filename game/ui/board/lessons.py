"""The board's lesson. Its advice is worked out from the previews, so it holds after any move."""

from copy import copy
from functools import lru_cache, partial
from math import dist

from game.board.records.choices import Choices, Preview
from game.board.records.turns import body_of
from game.board.rules.structs import FIRST_FOE
from game.core.records.fight import Tile
from game.ui.board.planning import Pending, Planning
from game.ui.board.view import BoardView
from game.ui.drawing.geometry import OVERLAY
from game.ui.fight.teacher import Guide, Lesson
from game.ui.input import keys
from game.ui.input.intents import Cell, Command, Slot

# For each set-up: what it asks of the player, and what to say once they have sprung it.
_SET_UPS = {
    "snare": (
        "Push a foe onto my snare!",
        "A set-up that works also stuns foes beside it, and mends the beacons.",
    ),
    "expose": (
        "I exposed a foe, so a blow does 1 more. Kill it thanks to that 1!",
        "Foes strike the striped tiles, and new ones come in at the pink arrow.",
    ),
    "goad": (
        "I goaded a foe, so it strikes first, and hard. Make it hit another foe!",
        "Foes hit each other far harder than they hit us. Watch!",
    ),
}
_NO_SET_UP = ("Stop those attacks!", "")
_ARROWS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
_END = "Click end turn, or press {}."
_TWO_ABILITIES = "You may use two abilities a turn, and foes strike only when you end it."


def _health(preview: Preview) -> int:
    return sum(unit.health for unit in preview.struck if unit.number < FIRST_FOE)


@lru_cache(maxsize=8)
def finish(choices: Choices) -> Pending | None:
    """The use that springs the set-up and keeps most health. A tie goes to the nearest tile."""
    uses = (
        Pending(tile, ability, target)
        for tile in choices.reach or (choices.here,)
        for ability in choices.ready(tile)
        for target in choices.targets(tile, ability)
    )
    return max(
        (use for use in uses if choices.preview(*use).springs),
        key=lambda use: (_health(choices.preview(*use)), -dist(use.tile, choices.here)),
        default=None,
    )


def _arrow_to(planning: Planning, tile: Tile) -> str:
    """An arrow key steps over what is in the way, so one press may go a long way."""
    for name, way in _ARROWS.items():
        (trial := copy(planning)).step(*way)
        if trial.tile == tile:
            return f"press the {name} arrow once"
    return "use the arrow keys"


def _next_press(view: BoardView, planning: Planning, use: Pending, say: str) -> Guide:
    slot = Slot(list(planning.frame.held).index(use.ability))
    if planning.tile != use.tile:
        how = _arrow_to(planning, use.tile)
        return Guide(f"Move to the gold tile: click it, or {how}.", say, Cell(*use.tile))
    if planning.ability != use.ability:
        return Guide(f"Pick {use.ability}: click its card, or press {keys.label(slot)}.", say, slot)
    foe = planning.frame.unit(use.target) if isinstance(use.target, int) else None
    if foe is None or foe.number < FIRST_FOE:
        return Guide(f"Use it: click its card, or press {keys.label(slot)} again.", say, slot)
    key = f"{keys.label(slot)} again" if planning.planned == use else "Tab to aim at it"
    name = body_of(view.record.stage, foe.number, foe.kind).name
    return Guide(f"Click this {name}, or press {key}.", say, Cell(*foe.tile))


def _guided(view: BoardView, before: str = "") -> Guide:
    """`before` comes before what the ally asks."""
    if (planning := view.planning) is None:
        return _closing(view)
    ask, praise = _SET_UPS.get(view.record.frame.plan.action, _NO_SET_UP)
    use, as_it_is = finish(planning.choices), planning.preview_of_waiting
    if as_it_is.springs:
        if use and _health(planning.choices.preview(*use)) > _health(as_it_is):
            return _next_press(view, planning, use, "A foe is left, and you have a second ability.")
        return Guide(_END.format(keys.label(Command.WAIT)), praise, Command.WAIT)
    if use:
        return _next_press(view, planning, use, f"{before} {ask}".strip())
    if planning.choices.taken:
        undo = f"Click undo, or press {keys.label(Command.UNDO)}, to take it back."
        return Guide(undo, "That misses my set-up. Nothing is final yet.", Command.UNDO)
    return Guide("Move, pick a card, and then end the turn.", _TWO_ABILITIES)


def _first(view: BoardView) -> Guide:
    return _guided(view, "I am Cog. We guard the beacons. I set up, and you finish.")


def _second(view: BoardView) -> Guide:
    """What the ally has worked out has the callout to itself, until the player does anything."""
    guide, planning = _guided(view), view.planning
    if not (planning and view.remarks) or planning.can_undo or planning.ability:
        return guide
    return guide._replace(say=view.remarks[-1].line, look_at=OVERLAY._replace(height=170))


def _alone(before: str, view: BoardView) -> Guide:
    """It says what to aim for, and leaves the way to the player."""
    if view.planning is None:
        return _closing(view)
    ask, praise = _SET_UPS.get(view.record.frame.plan.action, _NO_SET_UP)
    if view.planning.preview_of_waiting.springs:
        end = f"Use any ability that is left. Then end the turn ({keys.label(Command.WAIT)})."
        return Guide(end, f"You found it! {praise}")
    hint = f"Find the way yourself. Stuck? Click Hint, or press {keys.label(Command.HINT)}."
    return Guide(hint, f"{before} {ask}".strip())


def _closing(view: BoardView) -> Guide:
    say = "We held out! " * view.record.won
    say += "Next you choose a weapon. I am not told which, but I will find out."
    return Guide(
        f"Click Go on, or press {keys.label(Command.CONFIRM)}, to set out.", say, Command.SKIP
    )


_a_turn = partial(Lesson, patience=1)
LESSONS = (
    _a_turn(guide=_first),
    _a_turn(guide=_second),
    _a_turn(guide=partial(_alone, "")),
    Lesson(
        guide=partial(_alone, "Hold out for this last turn, and we win."),
        is_learned=lambda _: False,
        patience=None,
    ),
)
