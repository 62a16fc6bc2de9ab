"""What an ally remembers of a player, by name, so that it outlives a change to the scenario."""

from typing import Annotated, Any

from pydantic import Field

from game.boss.agents.allies import Ally
from game.boss.rules.features import context_names
from game.boss.scenario import BossScenario
from game.storage.players import NonNegative, Number, Stored, by_name, in_order


class _Memory(Stored):
    # By context, then by ability.
    tap: dict[str, dict[str, NonNegative]] = Field(default_factory=dict)
    consistency: Annotated[float, Field(ge=-100, le=100)] = 0.0
    online_weights: dict[str, Number] = Field(default_factory=dict)
    reference: Number = 0.0


def memorise(scenario: BossScenario, ally: Ally) -> dict[str, Any]:
    abilities, contexts = list(scenario.abilities), context_names(scenario)
    rows = zip(contexts, ally.tap.counts[0], strict=True)
    return _Memory(
        tap={context: by_name(abilities, counts) for context, counts in rows if counts.any()},
        consistency=float(ally.tap.consistency[0]),
        online_weights=by_name(abilities, ally.integrator.weights[0]),
        reference=float(ally.integrator.reference[0]),
    ).model_dump()


def recall(scenario: BossScenario, ally: Ally, stored: dict[str, Any]) -> None:
    memory, abilities = _Memory.model_validate(stored), list(scenario.abilities)
    contexts = context_names(scenario)
    ally.tap.counts[:] = [in_order(abilities, memory.tap.get(name, {})) for name in contexts]
    ally.tap.consistency[:] = memory.consistency
    ally.integrator.weights[:] = in_order(abilities, memory.online_weights)
    ally.integrator.reference[:] = memory.reference
