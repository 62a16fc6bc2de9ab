"""A scenario as the record of what stays the same through a duel."""

from game.duel.records import turns
from game.duel.scenario import DuelScenario
from game.duel.sections import Action


def stage(scenario: DuelScenario) -> turns.Stage:
    healths = scenario.start_healths
    return turns.Stage(
        scenario.name,
        ("You", scenario.rival_name),
        max(healths),
        scenario.most_energy,
        tuple(scenario.distances),
        tuple(_card(scenario, name) for name in scenario.actions),
        scenario.styles,
        scenario.fatigue_from,
        scenario.fatigue,
        scenario.online.alert_below,
        scenario.online.first_alert_turn,
        healths if healths[0] != healths[1] else None,
        scenario.turn_limit,
        scenario.weapon_bonus,
    )


def _card(scenario: DuelScenario, name: str) -> turns.ActionCard:
    action = scenario.actions[name]
    does, purpose = _effects(scenario, action)
    stoppers = {other: its for other, its in scenario.actions.items() if action.style in its.beats}
    cancels = tuple(other for other, its in stoppers.items() if its.style in action.beats)
    return turns.ActionCard(
        name,
        action.style,
        action.energy,
        does,
        f"{action.verb} {', '.join(action.beats)}" if action.beats else "",
        tuple(other for other in stoppers if other not in cancels),
        _number(scenario, action),
        action.verb,
        purpose,
        cancels,
    )


def _number(scenario: DuelScenario, action: Action) -> str:
    """The one number that a card shows large. An attack has none, since its damage varies."""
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


def _effects(scenario: DuelScenario, action: Action) -> tuple[str, str]:
    """An action's effects in words: as its card lists them, and as the rival's purpose for it."""
    # Each has whether it applies, its words, and the rival's words where those differ.
    effects: list[tuple[object, str, str]] = [
        (action.damage, damage := f"{'/'.join(map(str, action.damage))} damage", f"deal {damage}"),
        (action.counter, f"hits back for {action.counter}", f"hit back for {action.counter}"),
        (action.move, "step closer" if action.move < 0 else "step away", ""),
        (action.heal, f"heal {action.heal}", ""),
        (action.cures, f"cure {action.cures}", ""),
    ]
    for name in filter(None, (action.inflicts, action.grants)):
        status = scenario.statuses[name]
        drain = f"{status.drain} damage for {status.turns} turns"
        boost = f"next attack x{status.boost:g}"
        effects += [
            (status.drain, drain, f"deal {drain}"),
            (status.boost != 1, boost, f"make my {boost}"),
        ]
    if not (found := [(words, own or words) for applies, words, own in effects if applies]):
        return _plain_effect(scenario, action)
    does, purpose = map(", ".join, zip(*found, strict=True))
    return does, "hit you" if action.damage and len(found) == 1 else purpose


def _plain_effect(scenario: DuelScenario, action: Action) -> tuple[str, str]:
    """The same two texts, for an action that only gains energy or stops other actions."""
    if action.energy <= 0:
        return "no damage", f"stop {' and '.join(action.beats)}" if action.beats else "wait"
    gain = f"gain {action.energy} energy"
    costly = [name for name, each in scenario.actions.items() if each.energy < 0]
    return gain, f"{gain} for {' and '.join(costly[:2])}" if costly else gain
