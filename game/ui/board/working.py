"""What a searching ally adds to the full overlay: its belief, and the options that it weighed."""

from game.board.moves import Move, end_of, uses_of
from game.board.records.turns import BoardRecord, Frame, Stage, body_of
from game.board.rules.structs import ALLY
from game.core.agent import required
from game.ui.ally.diagram import Working
from game.ui.ally.story import shown_frames
from game.ui.board.deductions import shown_notices
from game.ui.board.forecast import expected_move, last_use, steps_between

_MOST_RELICS = 6


def working(record: BoardRecord, hints: bool) -> Working | None:
    stage, frame = record.stage, shown_frames(record)[-1]
    if not (insight := frame.insight):
        return None
    likeliest = sorted(insight.relics, key=lambda name: -insight.relics[name])[:_MOST_RELICS]
    expected = expected_move(frame) if hints else None
    return Working(
        {
            "You carry": {stage.relics[name].name: insight.relics[name] for name in likeliest},
            "You notice": shown_notices(frame),
        },
        {
            str(last_use(each.move).ability): _option(stage, frame, each.move)
            for each in insight.options
        },
        insight.simulations,
        f"expects {last_use(expected.move).ability}, {expected.chance:.0%}" if expected else "",
    )


def _option(stage: Stage, frame: Frame, move: Move) -> str:
    """Such as "jab Crab, 1 left 1 up"."""
    walks = (e.tiles[0] for e in frame.ally_events if e.kind == "walked" and e.unit == ALLY)
    use, ally, tile = last_use(move), frame.unit(ALLY), required(end_of(move))
    steps = steps_between(next(walks, ally.tile if ally else tile), tile)
    target = frame.unit(use.target) if isinstance(use.target, int) and uses_of(move) else None
    name = body_of(stage, target.number, target.kind).name if target and target is not ally else ""
    return ", ".join(filter(None, (f"{use.ability} {name}".strip(), steps.replace(" and", ""))))
