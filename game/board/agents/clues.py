"""The evidence for a deduction: a turn that cannot be explained once that one effect is removed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from ai.records import Table
from game.board.agents.deduction import Posterior
from game.board.agents.simulator import SeenTurn, Simulator
from game.board.loadouts import EFFECTS, WEAPON, ability_bits
from game.board.records.insight import DEDUCED, Clue
from game.board.rules.structs import Kit
from game.board.scenario import BoardScenario
from game.core.jobs.job import finished


def clues(
    scenario: BoardScenario,
    simulator: Simulator,
    before: Posterior,
    after: Posterior,
    turns: Sequence[SeenTurn],
) -> Iterator[Clue]:
    """A clue for each relic that has just become nearly certain, and for the strong class."""
    strong, weapon = int(after.classes.argmax()), after.space.weapons[after.loadouts[0, WEAPON]]
    new = [name for name, chance in after.relics.items() if chance >= DEDUCED > before.relics[name]]

    def find(relic: str, effects: Sequence[str]) -> Iterator[Clue]:
        for turn, effect in product(turns, effects):
            if amount := _amount(scenario, after, relic, effect):
                kit = _without(scenario, after, relic, effect, amount)
                fits, _ = finished(simulator.explaining([turn], kit))
                if not fits.any():
                    yield Clue(relic, int(turn.board[0].turn), effect, amount)

    if after.classes[strong] >= DEDUCED > before.classes[strong]:
        yield from (replace(clue, relic="") for clue in islice(find(weapon, ["power"]), 1))
    for name in new:
        effects = ["grants"] if name in after.space.weapons else ["grants", *EFFECTS]
        yield from islice(find(name, effects), 1)


def _amount(scenario: BoardScenario, belief: Posterior, relic: str, effect: str) -> int:
    """How much of an effect this relic gives the likeliest loadout."""
    count = belief.space.counts(belief.loadouts[:1])[0, list(belief.relics).index(relic)]
    each = getattr(scenario.relics[relic], effect)
    return int(count * (len(each) if effect == "grants" else each))


def _without(
    scenario: BoardScenario, belief: Posterior, relic: str, effect: str, amount: int
) -> Table[Kit]:
    """The likeliest kit, with that effect of the relic taken away."""
    kit = belief.kits[np.array([0])]
    if effect == "grants":
        usual = ability_bits(scenario, scenario.player.abilities)
        kit["abilities"][0] &= ~(ability_bits(scenario, scenario.relics[relic].grants) & ~usual)
    else:
        kit[effect][0] -= amount
    return kit
