"""The steps of the boss fight's teaching fight. Each lasts until it has really happened."""

from collections.abc import Sequence

from game.boss.records.turns import BossRecord, Combo, Hit, Struck, Turn
from game.ui.boss import voice
from game.ui.boss.cast import BOSS, PLAYER
from game.ui.boss.prompt import escape
from game.ui.drawing.geometry import ACTIONS, OPEN_STAGE, OVERLAY
from game.ui.fight.teacher import Lesson


def _walked(turns: Sequence[Turn]) -> bool:
    return turns[-1].player_action == "walk"


def _landed_a_hit(turns: Sequence[Turn]) -> bool:
    hits = (event for event in turns[-1].events if isinstance(event, Hit))
    return any(hit.actor == PLAYER and hit.target >= BOSS for hit in hits)


def _finished_a_combo(turns: Sequence[Turn]) -> bool:
    return any(isinstance(event, Combo) and event.actor == PLAYER for event in turns[-1].events)


def _is_sure(record: BossRecord) -> bool:
    stage, frame = record.stage, record.frame
    return bool(voice.sure_of(stage, frame) or voice.teamwork(stage, frame))


def _dodged(record: BossRecord) -> bool:
    """The player stood in the attack when it was announced, and not when it landed."""
    before, after = record.frames[-2:]
    has_landed = any(isinstance(event, Struck) for event in record.turns[-1].events)
    tiles = before.threat.tiles if before.threat and has_landed else ()
    return before.units[PLAYER].tile in tiles and after.units[PLAYER].tile not in tiles


def _noticed_a_change(record: BossRecord) -> bool:
    latest = (remark for remark in voice.remarks(record) if remark.turn == len(record.turns))
    return any(remark.line.startswith(voice.CHANGED) for remark in latest)


def _combo_cue(record: BossRecord) -> str:
    ready = (name for name, option in record.frame.options.items() if option.combo)
    name = next(ready, None)
    return f"Your ally has set up a combo. Use {name}, the purple card, now!" if name else ""


def _dodge_cue(record: BossRecord) -> str:
    way_out = escape(record.stage, record.frame)
    if way_out in (None, "brace"):
        return ""
    how = "Step off it" if way_out == "move" else f"One step is not enough, so use {way_out}"
    return f"The attack will land on the red hatching under you. {how}!"


def _change_cue(record: BossRecord) -> str:
    """Name an attack of another class than the one that the ally last spoke of."""
    stage = record.stage
    held = voice.last_named(record)
    others = [c for c in stage.abilities if c.aim == "foe" and c.style not in (None, held)]
    if not (held and others):
        return ""
    card = others[0]
    is_far = record.frame.options[card.name].refusal
    how = f"keep using {card.name}"
    if is_far:
        how = f"walk up to the boss, and {how}"
    return f"Now surprise it: {how}. Watch the lines cross."


LESSONS = (
    Lesson("Take a step: press an arrow, or click the floor.", OPEN_STAGE, _walked, None),
    Lesson(
        "Point at a card to see its reach. Click it, or press its key, to attack.",
        ACTIONS,
        _landed_a_hit,
        None,
    ),
    Lesson(
        "Your ally is watching you. Repeat one attack until it is sure of your style.",
        OVERLAY,
        patience=None,
        is_so=_is_sure,
    ),
    Lesson(
        "It picks set-ups that suit you. Keep attacking until a card turns purple.",
        ACTIONS,
        _finished_a_combo,
        None,
        cue=_combo_cue,
    ),
    Lesson(
        "Stay near the boss and fight on, until it aims a big attack at you.",
        OPEN_STAGE,
        patience=None,
        is_so=_dodged,
        cue=_dodge_cue,
    ),
    Lesson(
        "Now surprise it: keep using another kind of attack, until it notices.",
        OVERLAY,
        patience=None,
        is_so=_noticed_a_change,
        cue=_change_cue,
    ),
)
