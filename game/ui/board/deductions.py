"""What the ally says that it has worked out about the player, with the evidence."""

from game.board.habits import BLIND_SPOTS, OVERLOOKS
from game.board.records.insight import DEDUCED, Clue
from game.board.records.turns import BoardRecord, Frame, Stage, Turn
from game.core.records.claims import Believed, Claim, Revealed, joined

_PROBABLY = 0.6
# By the key of the relic. `it` is the use of an ability, and `more` what was added to its damage.
EVIDENCE = {
    "grants": "{it} had to come from a relic",
    "power": "{it} did {more} more than usual",
    "if_still": "{it} did {more} more when you stood still",
    "if_running": "{it} did {more} more after your long run",
    "if_beside_ally": "{it} did {more} more with me beside you",
    "if_threatened": "{it} did {more} more from a threatened tile",
    "range": "{it} reached farther than usual",
    "push": "{it} pushed harder than usual",
    "ignites": "{it} started a fire",
    "freezes": "{it} froze a foe",
    "explodes": "{it} made a foe explode",
    "mends": "{it} mended what we defend",
    "move": "{move} went farther than usual",
    "flies": "{move} passed over what was in the way",
    "shelters": "{move} put you beside a friend, who was hurt less",
    "health": "Your full health is not the usual",
    "repeats": "{turn} you used one ability twice",
    "retreats": "{turn} you moved after both abilities",
    "traps": "{move} left a snare behind",
    "spites": "{turn} a foe was hurt for striking you",
    "absorbs": "{turn} a hit on what we defend did nothing",
    "slams": "{turn} a collision did {more} more than usual",
    "bowls": "{turn} one foe knocked another on",
    "culls": "{turn} a foe died that should have lived",
    "stuns": "{turn} the stun reached farther than usual",
}
_OWN_BLOWS = ("blow", "combo", "thorns")


def findings(stage: Stage, frame: Frame) -> Claim:
    """All that it is nearly sure of."""
    if not (insight := frame.insight):
        return Claim()
    names = [stage.relics[name].name for name in insight.deduced]
    carried = [believed(frame, "relics", name) for name in insight.deduced]
    weapons = [name for name in insight.relics if stage.relics[name].is_weapon]
    weapon = max(weapons, key=insight.relics.__getitem__, default="")
    # Between fights it allows that the weapon has been changed.
    if stage.set_ups and _PROBABLY < insight.relics.get(weapon, 0) < DEDUCED:
        doubt = "unless you have swapped it" if frame.turn == 1 else "probably"
        names.append(f"{stage.relics[weapon].name} ({doubt})")
        carried.append(believed(frame, "relics", weapon))
    kinds = [believed(frame, "notices", kind) for kind in blind_spots(frame)]
    missed = "; ".join(BLIND_SPOTS[each.name][1] for each in kinds)
    return joined(
        Claim(f"I think you carry: {', '.join(names)}.", *carried) if names else "",
        Claim(f"You overlook {missed}.", *kinds) if kinds else "",
    )


def believed(frame: Frame, table: str, name: str) -> Believed:
    return Believed(table, name, getattr(frame.insight, table)[name], frame.turn)


def shown_notices(frame: Frame) -> dict[str, float]:
    """The chance that the player notices each kind of play, by its label. Guesses need a rival."""
    notices = frame.insight.notices if frame.insight else {}
    return {
        label: notices[kind]
        for kind, (label, _) in BLIND_SPOTS.items()
        if kind in notices and (kind != "guesses" or frame.rival)
    }


def blind_spots(frame: Frame) -> list[str]:
    notices = frame.insight.notices if frame.insight else {}
    return [kind for kind in BLIND_SPOTS if notices.get(kind, 1) < OVERLOOKS]


def blind_spot_line(frame: Frame, kind: str) -> Claim:
    words = f"No offence, but your moves make most sense if you overlook {BLIND_SPOTS[kind][1]}."
    return Claim(f"{words} I will allow for it!", believed(frame, "notices", kind))


def remembered_blind_spot(frame: Frame) -> Claim:
    """The plainest of those that it brings to a fight, if any."""
    if not (kinds := [believed(frame, "notices", kind) for kind in blind_spots(frame)]):
        return Claim()
    worst = min(kinds, key=lambda each: each.chance)
    return Claim(f"I remember that you overlook {BLIND_SPOTS[worst.name][1]}.", worst)


def relic_line(record: BoardRecord, frame: Frame, clue: Clue) -> Claim:
    """As it is said in this frame, which may come some turns after the clue."""
    turn, name = record.turns[clue.turn - 1], record.stage.relics[clue.relic].name
    is_combo = not record.stage.set_ups and any(event.name == "combo" for event in turn.events)
    evidence = EVIDENCE[clue.effect].format(
        it=_use(frame, clue, _ability(record.stage, turn, clue)),
        turn="Just then," if clue.turn == frame.turn - 1 else f"On turn {clue.turn},",
        move=_use(frame, clue, "move"),
        more=f"{clue.amount}×{record.stage.combo}" if is_combo else clue.amount,
    )
    shown = Revealed(turn.player_action, clue.effect, clue.amount, clue.turn)
    return Claim(f"{evidence}. You carry the {name}!", shown, believed(frame, "relics", clue.relic))


def class_evidence(record: BoardRecord, frame: Frame) -> Claim:
    """The blow that has just shown the strong class, if there was one."""
    for clue in (each for each in clues_in(frame) if not each.relic):
        turn = record.turns[clue.turn - 1]
        for hit in (e for e in turn.events if e.kind == "hit" and e.name in _OWN_BLOWS):
            shown = Revealed(turn.player_action, "damage", hit.amount, clue.turn)
            return Claim(f"{_use(frame, clue, turn.player_action)} did {hit.amount}.", shown)
    return Claim()


def clues_in(frame: Frame) -> tuple[Clue, ...]:
    return frame.insight.clues if frame.insight else ()


def _ability(stage: Stage, turn: Turn, clue: Clue) -> str:
    """The one that gave the clue. Of two, it may be either, unless a relic has granted one."""
    used = list(dict.fromkeys(e.name for e in turn.events if e.kind == "used"))
    if clue.effect == "grants" and used[1:]:
        used = [name for name in used if name in stage.relics[clue.relic].grants][:1] or used
    elif used[1:]:  # The other keys that name an ability apply to a weapon's alone.
        classed = {card.name for card in stage.abilities if card.style}
        used = [name for name in used if name in classed] or used
    return " or ".join(used) or turn.player_action


def _use(frame: Frame, clue: Clue, what: str) -> str:
    what = "turn card" if what == "turn" else what  # Or it would read as a turn of the fight.
    return f"That {what}" if clue.turn == frame.turn - 1 else f"On turn {clue.turn}, your {what}"
