"""The board's lesson. Its advice is worked out from the previews, so it holds after any move."""

from copy import copy
from functools import lru_cache, partial
from math import dist

from game.board.records.choices import Choices, Preview
from game.board.records.turns import body_of
from game.board.rules.structs import FIRST_FOE
from game.core.records.fight import Tile
from game.ui.board.deductions import findings
from game.ui.board.planning import Pending, Planning
from game.ui.board.view import BoardView
from game.ui.drawing.geometry import OVERLAY
from game.ui.fight.teacher import Guide, Lesson
from game.ui.input import keys
from game.ui.input.intents import Cell, Command, Slot

_ASKS = {
    "snare": "push a foe onto my snare",
    "expose": "finish the foe that I exposed",
    "goad": "make the foe that I goaded hit another",
}
_ARROWS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
_END = "Click end turn, or press {}."
_TWO_ABILITIES = "You may use two abilities a turn, and foes strike only when you end it."


def _is_sprung(preview: Preview) -> bool:
    return any(event.kind == "sprung" for event in preview.events)


def _health(preview: Preview) -> int:
    return sum(unit.health for unit in preview.struck if unit.number < FIRST_FOE)


@lru_cache(maxsize=8)
def finish(choices: Choices) -> Pending | None:
    """Of the uses after which the set-up works, the one that keeps most health, from nearest."""
    uses = (
        Pending(tile, ability, target)
        for tile in choices.reach or (choices.here,)
        for ability in choices.ready(tile)
        for target in choices.targets(tile, ability)
    )
    return max(
        (use for use in uses if _is_sprung(choices.preview(*use))),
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


def _guided(say: str, praise: str, view: BoardView) -> Guide:
    if (planning := view.planning) is None:
        return _closing(view)
    end = _END.format(keys.label(Command.WAIT))
    use, as_it_is = finish(planning.choices), planning.preview_of_waiting
    if _is_sprung(as_it_is):
        if use and _health(planning.choices.preview(*use)) > _health(as_it_is):
            return _next_press(
                view, planning, use, "One more foe to stop. You have a second ability."
            )
        return Guide(end, praise, Command.WAIT)
    if use:
        return _next_press(view, planning, use, say)
    if planning.choices.taken:
        undo = f"Click undo, or press {keys.label(Command.UNDO)}, to take it back."
        return Guide(undo, "That misses my set-up. Nothing is final yet.", Command.UNDO)
    return Guide("Move, pick a card, and then end the turn.", _TWO_ABILITIES)


def _ask(view: BoardView) -> str:
    return _ASKS.get(view.record.frame.plan.action, "stop those attacks")


def _first(view: BoardView) -> Guide:
    say = f"I am Cog. That Brute aims at a beacon. I set up, you finish: {_ask(view)}!"
    return _guided(
        say, "Sprung! A set-up that works also stuns foes beside it, and mends the beacons.", view
    )


def _second(view: BoardView) -> Guide:
    learned = view.speech or findings(view.record.stage, view.record.frame)
    if not (learned and view.planning):
        return _first(view)
    guide = _guided(
        f"{learned} Now {_ask(view)}!",
        "Foes strike the striped tiles when your turn ends. New ones come in at the pink arrow.",
        view,
    )
    is_news = not view.planning.can_undo
    return guide._replace(look_at=OVERLAY._replace(height=170) if is_news else None)


def _alone(view: BoardView) -> Guide:
    if view.planning is None:
        return _closing(view)
    end = keys.label(Command.WAIT)
    if _is_sprung(view.planning.preview_of_waiting):
        return Guide(_END.format(end), "You found it by yourself!", Command.WAIT)
    say = "Last turn, and it is all yours. Nothing is final until you end it, so try anything."
    return Guide(f"Find a way to {_ask(view)}!", say)


def _closing(view: BoardView) -> Guide:
    say = "Next you choose a weapon, and I am not told which. I will work it out again."
    return Guide(
        f"Click Go on, or press {keys.label(Command.CONFIRM)}, to set out.", say, Command.SKIP
    )


_a_turn = partial(Lesson, patience=1)
LESSONS = (
    _a_turn(guide=_first),
    _a_turn(guide=_second),
    Lesson(guide=_alone, is_learned=lambda _: False, patience=None),
)
