"""A scenario's abilities, relics and foes in words. Every number comes from the scenario."""

from game.board.map import tiles_marked
from game.board.records.events import positions
from game.board.records.turns import AbilityCard, Body, Held, RelicCard, Stage
from game.board.relics import Ability, Relic
from game.board.scenario import BoardScenario
from game.board.sections import Foe

COST = "costs 1 health"
_OBJECTIVES = {
    "any": "Kill {}",
    "pit": "Drop {} in a pit",
    "fire": "Burn {} to death",
    "friendly_fire": "Make foes kill {}",
    "burst": "Blow up {}",
    "set_up": "Kill {} with set-ups",
}
_SHAPES = {
    "single": "the tile ahead",
    "arc": "a sweep of three tiles",
    "line": "the first thing in a line of {range}",
    "pierce": "all in a line of {range}",
    "lob": "a tile up to {range} away",
    "blast": "a cross up to {range} away",
    "ring": "all around it",
}


def stage(scenario: BoardScenario) -> Stage:
    rows, defended = scenario.map.split(), Body(scenario.defend.name, scenario.defend.look)
    heroes = Body(scenario.player.name, "hero"), Body(scenario.ally.name, "robot")
    return Stage(
        scenario.name,
        scenario.about,
        scenario.look,
        (len(rows[0]), len(rows)),
        positions(tiles_marked(scenario.map, "O")),
        positions(tiles_marked(scenario.map, "~")),
        (*heroes, *[defended] * scenario.defended),
        {kind: foe_body(scenario, foe) for kind, foe in scenario.foes.items()},
        tuple(
            AbilityCard(name, each.style, each.about, each.aim, each.sets_up, each.physical_set_up)
            for name, each in scenario.abilities.items()
        ),
        {name: relic_card(scenario, relic) for name, relic in scenario.relics.items()},
        tuple(scenario.styles),
        scenario.turn_limit,
        scenario.numbers.combo,
        scenario.player.uses,
        scenario.goal,
        next(iter(positions(tiles_marked(scenario.map, "E" * (scenario.goal == "escort")))), None),
        scenario.defend.shared,
        objective_of(scenario),
        scenario.objective.count if scenario.objective else 0,
        _set_ups(scenario),
        goal_of(scenario),
        f"Fire. Before any foe strikes, it does {scenario.numbers.hazard} to a foe that is here, "
        f"or {scenario.numbers.hazard_to_heroes} to your side. Then it goes out.",
    )


def goal_of(scenario: BoardScenario) -> str:
    name, turns = scenario.defend.name.lower(), scenario.turn_limit
    leader = next((foe.name for foe in scenario.foes.values() if foe.leader), None)
    goals = {"hold": f"Hold out for {turns} turns", "escort": f"See the {name} to the exit"}
    return goals.get(scenario.goal, f"Defeat {leader}" if leader else "Defeat every foe")


def objective_of(scenario: BoardScenario) -> str:
    if not (objective := scenario.objective):
        return ""
    count, name = objective.count, scenario.foes[objective.foe].name if objective.foe else "foe"
    if "$" in scenario.map:
        return f"Collect {count} chest{'s' * (count > 1)}"
    return _OBJECTIVES[objective.by].format(
        f"{count} {name}s" if count > 1 else f"the {name}" if objective.foe else "a foe"
    )


def _set_ups(scenario: BoardScenario) -> dict[str, str]:
    numbers = scenario.numbers
    words = {
        "snare": "Move a foe onto the snare, and it dies.",
        "expose": f"Your first blow does {numbers.exposure} more. Kill it thanks to that.",
        "goad": f"It strikes first, and hits foes for {numbers.goading} more. Make it kill one.",
    }
    regains = "s regain" if scenario.defended > 1 else " regains"
    mends = f", and the {scenario.defend.name.lower()}{regains} {numbers.mending}"
    near = "beside it" if numbers.stun == 1 else f"within {numbers.stun}"
    reward = f"Then foes {near} are stunned{mends * bool(numbers.mending)}."
    used = filter(None, (each.physical_set_up for each in scenario.abilities.values()))
    return {key: f"{words[key]} {reward}" for key in used}


def foe_body(scenario: BoardScenario, foe: Foe) -> Body:
    attack, summoned = foe.attack, scenario.foes.get(foe.attack.summon or "")
    form, scale = scenario.foes.get(foe.becomes or ""), scenario.foe_health
    next_health = (
        max(1, min(scenario.numbers.most_health, round(form.health * scale))) if form else 0
    )
    area = _SHAPES[attack.shape].format(range=attack.range)
    sentences = {
        f"{'Charges' if attack.charge else 'Hits'} {area} for {attack.damage}.": attack.damage,
        f"Pushes {attack.push}.": attack.push,
        f"Pulls {attack.pull}.": attack.pull,
        "Leaves fire.": attack.fire,
        f"Summons: {summoned.name if summoned else ''}.": summoned,
        "Its shield stops blows from ahead.": foe.shield,
        f"Cannot be moved or {'stunned' if scenario.sets_up_moves else 'frozen'}.": foe.heavy,
        "Flies.": foe.flies,
        "Does not burn.": foe.fireproof,
        f"Bursts when it falls: {scenario.numbers.hazard} to foes beside it, "
        f"{scenario.numbers.hazard_to_heroes} to your side.": foe.bursts,
        f"Loses at most {foe.endures} health a turn.": foe.endures and not foe.veiled,
        "Veiled: hurt only by a wrong guess.": foe.veiled,
        f"At 0, returns with {next_health} health, and that turn does not strike"
        f"{' or lose more' * bool(form and form.endures)}.": form,
        "Defeat this foe to win.": foe.leader and not foe.becomes,
    }
    about = " ".join(sentence for sentence, holds in sentences.items() if holds)
    return Body(
        foe.name,
        foe.look,
        about,
        foe.shield,
        foe.leader,
        foe.veiled,
        foe.bursts,
        _phase(scenario, foe),
    )


def _phase(scenario: BoardScenario, foe: Foe) -> str:
    """Such as "2 of 3", if this foe is one of several forms of the fight's first foe."""
    names = scenario.waves.first[:1]
    while names and (name := scenario.foes[names[-1]].becomes) and name not in names:
        names.append(name)
    forms = [scenario.foes[name] for name in names]
    return f"{forms.index(foe) + 1} of {len(forms)}" if foe in forms and forms[1:] else ""


def relic_card(scenario: BoardScenario, relic: Relic) -> RelicCard:
    granted = {name: scenario.abilities[name] for name in relic.grants}
    grants = [
        f"Gives {name}{f' ({COST})' * each.drains}: {each.about}" for name, each in granted.items()
    ]
    gains = f"+{relic.power} power" + (f" and +{relic.move} move" if relic.move else "")
    weapon = (
        [f"{relic.style.capitalize()} is your strong class: {gains}."]
        if relic.power and relic.style
        else []
    )
    return RelicCard(
        relic.name,
        " ".join(filter(None, [*weapon, *grants, relic.about])),
        bool(relic.style),
        tuple(relic.grants),
    )


def held(
    ability: Ability, farthest: int, bonus: int, bonus_push: int, resting: bool, drains: bool
) -> Held:
    """`bonus` and `bonus_push` are the power and the push that relics add to the ability."""
    push = ability.push + bonus_push * (ability.damage is not None)
    amounts = {"damage": ability.damage, "thorns": ability.thorns, "healing": ability.heal}
    powers = {word: int(base + bonus) for word, base in amounts.items() if base is not None}
    nearest = f"{ability.nearest} to " if 0 < ability.nearest < farthest else ""
    parts = {
        **{f"{amount} {word}": True for word, amount in powers.items()},
        f"hits do {ability.shield} less": ability.shield,
        f"range {nearest}{farthest}{' in a line' * (ability.aim == 'line')}": ability.aim != "self",
        f"pushes {push}": push,
        f"pulls {ability.pull}": ability.pull,
        "not twice running": ability.rests,
        COST: drains,
    }
    numbers = ", ".join(part for part, holds in parts.items() if holds)
    return Held(next(iter(powers.values()), None), numbers, resting, drains)
