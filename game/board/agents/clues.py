"""The evidence for a deduction: a turn that cannot be explained once that one effect is removed."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from ai.records import Table
from game.board.agents.deduction import Posterior
from game.board.agents.simulator import SeenTurn, Simulator
from game.board.loadouts import EFFECTS, WEAPON, ability_bits
from game.board.records.insight import DEDUCED, Clue
from game.board.rules.structs import WAIT, Kit
from game.board.scenario import BoardScenario
from game.core.jobs.job import finished


def clues(
    scenario: BoardScenario,
    simulator: Simulator,
    before: Posterior,
    after: Posterior,
    turns: Sequence[SeenTurn],
) -> Iterator[Clue]:
    """For each relic that has just become nearly certain, and likewise for the strong class."""
    strong = int(after.classes.argmax())
    style, weapon = scenario.styles[strong], after.space.weapons[after.loadouts[0, WEAPON]]
    new = [name for name, chance in after.relics.items() if chance >= DEDUCED > before.relics[name]]

    def find(relic: str, effects: Sequence[str]) -> Iterator[tuple[int, str, int]]:
        for turn, effect in product(turns, effects):
            kit, amount = _without(scenario, after, relic, effect)
            if amount and not finished(simulator.explaining([turn], kit))[0].any():
                yield turn.number, effect, amount

    if after.classes[strong] >= DEDUCED > before.classes[strong]:
        for turn, effect, _ in islice(find(weapon, ["power"]), 1):
            yield Clue("", style, turn, effect, int(after.kits["power"][0]))
    for name in new:
        is_weapon = name in after.space.weapons
        for found in islice(find(name, ["grants"] if is_weapon else ["grants", *EFFECTS]), 1):
            yield Clue(name, style if is_weapon else "", *found)


def _without(
    scenario: BoardScenario, belief: Posterior, relic: str, effect: str
) -> tuple[Table[Kit], int]:
    """The likeliest kit without this effect of a relic, and how much of the effect it had."""
    kit, card = belief.kits[np.array([0])], scenario.relics[relic]
    if effect == "grants":
        only_so = set(card.grants) - set(scenario.player.abilities)
        kit["abilities"][0] &= ~ability_bits(scenario, only_so) | 1 << WAIT
        return kit, len(only_so)
    counts = belief.space.counts(belief.loadouts[:1])[0]
    amount = int(getattr(card, effect) * counts[list(belief.relics).index(relic)])
    kit[effect][0] -= amount
    return kit, amount
