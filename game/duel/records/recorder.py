"""Translates the rules' records into turn records."""

from ai.arrays import Record
from game.duel.records import turns
from game.duel.rules.structs import NPC, PLAYER
from game.duel.rules.turn import Obstacle, attack_damage, obstacle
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
    )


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


def frame(
    scenario: DuelScenario, rules: Record, duel: Record, reading: turns.Reading
) -> turns.Frame:
    def fighter(side: int) -> turns.Fighter:
        body = duel.fighters[side]
        left = zip(scenario.statuses, body.statuses.tolist(), strict=False)
        return turns.Fighter(int(body.health), int(body.energy), {s: n for s, n in left if n})

    def option(number: int) -> turns.Option:
        refusal = {
            Obstacle.NO_ENERGY: f"Needs {-rules.actions[number].energy} energy.",
            Obstacle.NO_EFFECT: "It would have no effect now.",
        }.get(obstacle(rules, duel, PLAYER, number))
        return turns.Option(refusal, attack_damage(rules, duel, PLAYER, number))

    options = {name: option(number) for number, name in enumerate(scenario.actions)}
    fighters = (fighter(PLAYER), fighter(NPC))
    return turns.Frame(int(duel.turn), int(duel.distance), fighters, options, reading)


def deed(scenario: DuelScenario, duel: Record, side: int) -> turns.Deed:
    names, own = list(scenario.actions), duel.fighters[side].deed
    other = scenario.actions[names[duel.fighters[1 - side].deed.action]]
    stopped = other.verb if own.stopped else None
    return turns.Deed(names[own.action], stopped, int(own.dealt), int(own.healed), int(own.drained))
