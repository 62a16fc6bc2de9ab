"""The events that the rules report, as records with names in place of numbers."""

from game.boss.records import turns
from game.boss.rules.structs import Event, EventKind, Fight
from game.boss.scenario import BossScenario


def events_of(scenario: BossScenario, fight: Fight) -> tuple[turns.Event, ...]:
    """Those of the fight's last turn."""
    events, cause = [], None
    for record in fight.events[: fight.event_count]:
        if record.kind == EventKind.DRAINED:
            cause = list(scenario.statuses)[record.subject]
        else:
            events.append(_event(scenario, record, cause))
            cause = None
    return tuple(events)


def _event(scenario: BossScenario, event: Event, cause: str | None) -> turns.Event:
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
            return turns.Hit(actor, target, amount, doubled=subject > 1, status=cause)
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
        case _:
            return turns.Enraged(scenario.boss.phases[subject].name)
