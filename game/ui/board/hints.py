"""A hint for a player who asks. It is found from their own previews, and not from the ally's."""

from game.board.moves import Move, uses_of
from game.board.records.choices import Choices
from game.board.records.turns import Frame, Stage
from game.core.jobs.job import Slices
from game.ui.board.forecast import Hint, hint_of, name_of
from game.ui.board.voice import set_up_in


def in_words(stage: Stage, frame: Frame, way: Move) -> str:
    """Such as "go to c3, then hook the Boar"."""
    steps = []
    for step in way:
        unit = frame.unit(step.target) if isinstance(step.target, int) else None
        target = f" {name_of(stage, frame, unit.number)}" if unit and unit.kind else ""
        steps.append(f"{step.ability}{target}" if step.ability else f"go to {step}")
    return ", then ".join(steps) or "end the turn"


def first_use(frame: Frame, way: Move) -> Hint | None:
    """As the board draws it."""
    uses = uses_of(way)
    return hint_of(frame, way[: way.index(uses[0]) + 1] if uses else way) if way else None


def hinting(stage: Stage, frame: Frame, choices: Choices) -> Slices[tuple[str, Move]]:
    """Its words, and its steps. `choices` are those at the start of the turn."""
    lead = "Hint: "
    if set_up_in(stage, frame):
        way = yield from choices.way_to(lambda preview: preview.springs and not preview.loses)
        if way is not None:
            return f"Hint: to spring it, {in_words(stage, frame, way)}.", way
        lead = "No turn of yours can safely spring this set-up. "
    if not choices.preview(choices.here).loses:
        return f"{lead}Stop as many strikes as you can.", ()
    way = yield from choices.way_to(lambda preview: not preview.loses)
    if way is None:
        return "No move can save this turn.", ()
    return f"{lead}To hold on, {in_words(stage, frame, way)}.", way
