"""A scenario's abilities, relics and foes in words. Every number comes from the scenario."""

from game.board.map import tiles_marked
from game.board.records.events import positions
from game.board.records.turns import AbilityCard, Body, Held, RelicCard, Stage
from game.board.relics import Ability, Relic
from game.board.scenario import BoardScenario, Foe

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
        (*heroes, *[defended] * scenario.map.count("D")),
        {kind: foe_body(scenario, foe) for kind, foe in scenario.foes.items()},
        tuple(
            AbilityCard(name, each.style, each.about, each.aim, each.sets_up)
            for name, each in scenario.abilities.items()
        ),
        {name: relic_card(scenario, relic) for name, relic in scenario.relics.items()},
        tuple(scenario.styles),
        scenario.turn_limit,
        scenario.numbers.combo,
    )


def foe_body(scenario: BoardScenario, foe: Foe) -> Body:
    attack, summoned = foe.attack, scenario.foes.get(foe.attack.summon or "")
    area = _SHAPES[attack.shape].format(range=attack.range)
    sentences = {
        f"{'Charges' if attack.charge else 'Hits'} {area} for {attack.damage}.": attack.damage,
        f"Pushes {attack.push}.": attack.push,
        f"Pulls {attack.pull}.": attack.pull,
        "Leaves fire.": attack.fire,
        f"Summons: {summoned.name if summoned else ''}.": summoned,
        "Its shield stops blows from ahead.": foe.shield,
        "Cannot be moved or frozen.": foe.heavy,
        "Flies.": foe.flies,
        "Does not burn.": foe.fireproof,
        "You win when it falls.": foe.leader,
    }
    about = " ".join(sentence for sentence, holds in sentences.items() if holds)
    return Body(foe.name, foe.look, about, foe.shield, foe.leader)


def relic_card(scenario: BoardScenario, relic: Relic) -> RelicCard:
    grants = [f"Gives {name}: {scenario.abilities[name].about}" for name in relic.grants]
    gains = f"+{relic.power} power" + (f" and +{relic.move} move" if relic.move else "")
    weapon = [f"{relic.style.capitalize()} is your strong class: {gains}."] if relic.style else []
    return RelicCard(
        relic.name, " ".join(filter(None, [*weapon, *grants, relic.about])), bool(weapon)
    )


def held(ability: Ability, farthest: int, added: tuple[int, int], resting: bool) -> Held:
    """`added` is the power and the push that relics add to it."""
    bonus, push = added[0], ability.push + added[1] * (ability.damage is not None)
    amounts = {"damage": ability.damage, "thorns": ability.thorns, "healing": ability.heal}
    powers = {word: int(base + bonus) for word, base in amounts.items() if base is not None}
    nearest = f"{ability.nearest} to " if ability.nearest else ""
    parts = {
        **{f"{amount} {word}": True for word, amount in powers.items()},
        f"hits do {ability.shield} less": ability.shield,
        f"range {nearest}{farthest}{' in a line' * (ability.aim == 'line')}": ability.aim != "self",
        f"pushes {push}": push,
        f"pulls {ability.pull}": ability.pull,
        "not twice running": ability.rests,
    }
    numbers = ", ".join(part for part, holds in parts.items() if holds)
    return Held(next(iter(powers.values()), None), numbers, resting)
