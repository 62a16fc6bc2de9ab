"""A turn record in words."""

from game.ally.reasons import Plan
from game.boss.records import turns
from game.boss.rules.structs import BOSS


def narrate(stage: turns.Stage, before: turns.Frame, turn: turns.Turn) -> list[str]:
    health = ", ".join(
        f"{body.name} {unit.health}"
        for body, unit in zip(stage.units, turn.after.units, strict=True)
    )
    belief = ", ".join(f"{style} {p:.0%}" for style, p in turn.after.reading.belief.items())
    is_used = turn.after.reading.use in ("tap", "told")
    return [
        f"Turn {before.turn}",
        *(f"  {line}" for line in event_lines(stage, turn.events)),
        f"  [why] {_working(before.plan)}",
        f"  [belief] {belief}{'' if is_used else ' (unused)'}",
        f"  [health] {health}",
    ]


def event_lines(stage: turns.Stage, events: tuple[turns.Event, ...]) -> list[str]:
    """A line for each action, with its consequences."""
    names = [body.name for body in stage.units]
    boss, lines = names[BOSS], list[str]()

    def follow(consequence: str) -> None:
        lines.append(f"{lines.pop()}, {consequence}" if lines else consequence)

    for event in events:
        match event:
            case turns.Used(actor, _, ability):
                lines.append(f"{names[actor]}: {ability}")
            case turns.Moved(unit, start, end):
                lines.append(f"{names[unit]}: moves {_bearing(start, end)}")
            case turns.Attacked(actor, _):
                lines.append(f"{names[actor]}: attack")
            case turns.Warned(attack):
                lines.append(f"{boss}: winds up {attack}!")
            case turns.Struck(attack):
                lines.append(f"{boss}: {attack}")
            case turns.Enraged(phase):
                lines.append(f"{boss}: now {phase}!")
            case turns.Healed(actor, target, amount) if actor > BOSS:
                lines.append(f"{names[actor]}: mend, {names[target]} +{amount}")
            case turns.Healed(_, target, amount):
                follow(f"{names[target]} +{amount}")
            case turns.Hit(target=target, status=status) if status:
                lines.append(f"{names[target]}: {status}, {_loss(event)}")
            case turns.Hit(target=target):
                follow(f"{names[target]} {_loss(event)}")
            case turns.Marked(_, target, status):
                follow(f"{names[target]} {status}")
            case turns.Combo(name=name):
                follow(f"{name.upper()}!")
            case turns.Fell(unit):
                follow(f"{names[unit]} down")
            case turns.Rose(unit):
                follow(f"{names[unit]} up again")
            case turns.Shoved(unit, start, end, way):
                follow(f"{names[unit]} {way} {_bearing(start, end)}")
            case turns.Shielded(_, target, amount):
                follow(f"{names[target]} shielded for {amount}")
            case turns.Spread(turns=count):
                follow(f"a hazard for {count} turn{'s' * (count > 1)}")
            case turns.Summoned(unit):
                follow(f"{names[unit]} summoned")
    return lines


def _loss(hit: turns.Hit) -> str:
    blocked = f" ({hit.blocked} blocked)" if hit.blocked else ""
    return f"-{hit.amount}{' (double)' * hit.doubled}{blocked}"


def _bearing(start: turns.Tile, end: turns.Tile) -> str:
    east, south = end[0] - start[0], end[1] - start[1]
    ways = {"north": south < 0, "south": south > 0, "east": east > 0, "west": east < 0}
    return "-".join(way for way, taken in ways.items() if taken)


def _working(plan: Plan) -> str:
    if not plan.mdp_actions:
        return plan.action
    sets = f"world {{{', '.join(plan.mdp_actions)}}}"
    if plan.pomdp_actions:
        sets += f" {'and' if plan.met else 'or'} player {{{', '.join(plan.pomdp_actions)}}}"
    return f"{sets} -> {plan.action}"
