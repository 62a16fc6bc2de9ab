"""The events that the rules report, as records with names in place of numbers."""

from game.boss.records import turns
from game.boss.rules.structs import Event, EventKind, Fight
from game.boss.scenario import BossScenario


def events_of(scenario: BossScenario, fight: Fight) -> tuple[turns.Event, ...]:
    """Those of the fight's last turn."""
    events, cause, blocked = [], None, 0
    for record in fight.events[: fight.event_count]:
        if record.kind == EventKind.DRAINED:
            cause = list(scenario.statuses)[record.subject]
        elif record.kind == EventKind.SEARED:
            cause = list(scenario.boss.attacks)[record.subject]
        elif record.kind == EventKind.BLOCKED:
            blocked = int(record.amount)
        else:
            events.append(_event(scenario, record, cause, blocked))
            cause, blocked = None, 0
    return tuple(events)


def _event(scenario: BossScenario, event: Event, cause: str | None, blocked: int) -> turns.Event:
    statuses, attacks = list(scenario.statuses), list(scenario.boss.attacks)
    position = scenario.arena.position
    actor, target = int(event.actor), int(event.target)
    amount, subject = int(event.amount), int(event.subject)
    match EventKind(event.kind):
        case EventKind.USED:
            return turns.Used(actor, target, list(scenario.abilities)[subject])
        case EventKind.MOVED:
            return turns.Moved(actor, position(subject), position(target))
        case EventKind.HIT:
            return turns.Hit(
                actor, target, amount, doubled=subject > 1, status=cause, blocked=blocked
            )
        case EventKind.HEALED:
            return turns.Healed(actor, target, amount)
        case EventKind.MARKED:
            return turns.Marked(actor, target, statuses[subject])
        case EventKind.COMBO:
            finisher = scenario.statuses[statuses[subject]].finisher
            assert finisher is not None
            return turns.Combo(actor, target, finisher.name, statuses[subject])
        case EventKind.FELL:
            return turns.Fell(target)
        case EventKind.ROSE:
            return turns.Rose(target, position(subject), amount)
        case EventKind.ATTACKED:
            return turns.Attacked(actor, target)
        case EventKind.WARNED:
            return turns.Warned(attacks[subject])
        case EventKind.STRUCK:
            return turns.Struck(attacks[subject])
        case EventKind.SHOVED:
            start, end = position(subject), position(target)
            return turns.Shoved(actor, start, end, "pushed" if amount > 0 else "pulled")
        case EventKind.SHIELDED:
            return turns.Shielded(actor, target, amount)
        case EventKind.SPREAD:
            return turns.Spread(attacks[subject], amount)
        case EventKind.SUMMONED:
            return turns.Summoned(target, position(subject), amount)
        case _:
            return turns.Enraged(scenario.boss.phases[subject].name)
