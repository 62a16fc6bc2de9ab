"""A scenario as the record of what stays the same through a duel."""

from game.duel.records import turns
from game.duel.scenario import Action, DuelScenario


def stage(scenario: DuelScenario) -> turns.Stage:
    return turns.Stage(
        scenario.name,
        ("You", scenario.rival_name),
        scenario.health,
        scenario.most_energy,
        tuple(scenario.distances),
        tuple(_card(scenario, name) for name in scenario.actions),
        scenario.styles,
        scenario.fatigue_from,
        scenario.fatigue,
        scenario.online.alert_below,
        scenario.online.first_alert_turn,
    )


def _card(scenario: DuelScenario, name: str) -> turns.ActionCard:
    action = scenario.actions[name]
    return turns.ActionCard(
        name,
        action.style,
        action.energy,
        _effects(scenario, action),
        f"{action.verb} {', '.join(action.beats)}" if action.beats else "",
        tuple(other for other, its in scenario.actions.items() if action.style in its.beats),
        _number(scenario, action),
    )


def _number(scenario: DuelScenario, action: Action) -> str:
    if action.damage:
        return ""
    if action.counter:
        return str(action.counter)
    if action.heal:
        return f"+{action.heal}"
    for name in filter(None, (action.inflicts, action.grants)):
        status = scenario.statuses[name]
        return str(status.drain * status.turns) if status.drain else f"x{status.boost:g}"
    return f"{action.energy:+}"


def _effects(scenario: DuelScenario, action: Action) -> str:
    facts = {
        f"{'/'.join(map(str, action.damage))} damage": action.damage,
        f"hits back for {action.counter}": action.counter,
        "step closer" if action.move < 0 else "step away": action.move,
        f"heal {action.heal}": action.heal,
        f"cure {action.cures}": action.cures,
    }
    words = [fact for fact, applies in facts.items() if applies]
    for name in filter(None, (action.inflicts, action.grants)):
        status = scenario.statuses[name]
        words += [f"{status.drain} damage for {status.turns} turns"] * bool(status.drain)
        words += [f"next attack x{status.boost:g}"] * (status.boost != 1)
    return ", ".join(words) or f"gain {action.energy} energy"
