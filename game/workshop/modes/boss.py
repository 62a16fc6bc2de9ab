"""The boss fight in the workshop."""

from typing import Any

import numpy as np

from ai.implant.belief import CONSISTENCY_RANGE
from game.ally.reasons import Reasons
from game.boss.agents.partner import context_name
from game.boss.agents.tap_inputs import SLOWER
from game.boss.env import BossEnv
from game.boss.scenario import BossScenario
from game.boss.training.partners import class_weights
from game.core.players.bot_file import MOST_RULES
from game.core.records.fight import Recorder, Tile
from game.workshop.modes.parts import AllyParts, Piece, Shares, with_noise

# The chances, before any noise, that the bot dodges, turns on a helper, and finishes a set-up of
# the only class that it uses.
_DODGING, _HUNTING, _FINISHING = 1.0, 0.04, 0.9


class BossParts(AllyParts):
    baseline = "implant-tap"

    def bot_keys(self, scenario: BossScenario, mix: Shares, noise: float) -> dict[str, Any]:
        abilities = scenario.abilities

        def rule(chance: float, weights: Shares, **when: object) -> dict[str, Any]:
            return when | {"chance": round(chance * (1 - noise), 4), "weights": dict(weights)}

        dodges = {name: 1.0 for name, ability in abilities.items() if ability.dash}
        rules = [rule(_DODGING, dodges | {"walk": 0.02}, warning=True)]
        for name, status in scenario.statuses.items():
            if status.finisher and (share := mix[style := status.finisher.style]):
                finishers = with_noise(self.weights(scenario, {style: 1}), list(abilities), 0)
                rules.append(rule(_FINISHING * share, finishers, mark=name))
        if switches := {name: 1.0 for name, ability in abilities.items() if ability.retarget}:
            rules.append(rule(_HUNTING, switches, target="boss"))
        weights = with_noise(self.weights(scenario, mix), list(abilities), noise)
        return {"weights": weights, "when": rules[:MOST_RULES]}

    def weights(self, scenario: BossScenario, mix: Shares) -> dict[str, float]:
        random = np.random.default_rng
        shares = [share * class_weights(scenario, s, random(0)) for s, share in mix.items()]
        return dict(zip(scenario.abilities, np.sum(shares, axis=0).tolist(), strict=False))

    def player_memory(self, scenario: BossScenario, counts: Shares) -> dict[str, Any]:
        invitations = [None, *scenario.styles]

        def tap(times: float) -> dict[str, dict[str, float]]:
            each = {name: times * count / len(invitations) for name, count in counts.items()}
            return {context_name(invited, None): each for invited in invitations}

        return {"tap": tap(1), "lasting_tap": tap(SLOWER), "consistency": CONSISTENCY_RANGE[1]}

    def floor(self, scenario: BossScenario) -> set[Tile]:
        arena = scenario.arena
        return set(map(arena.position, set(range(len(arena.tiles))) - set(arena.pillars)))

    def pieces(self, env: BossEnv) -> dict[str, Piece]:
        scenario, pieces = env.scenario, {}
        for number, (name, body) in enumerate(zip(scenario.unit_keys, scenario.units, strict=True)):
            if (unit := env.fights[0].units[number]).health > 0:
                tile = scenario.arena.position(unit.tile)
                pieces[name] = Piece(number, body.name, tile, unit.health, body.health)
        return pieces

    def put(self, env: BossEnv, piece: Piece) -> None:
        unit, (column, row) = env.fights[0].units[piece.number], piece.tile
        unit.tile, unit.health = row * env.scenario.arena.width + column, piece.health

    def abilities(self, scenario: BossScenario) -> list[str]:
        return [*scenario.abilities, "wait"]

    def ability_name(self, scenario: BossScenario, action: int) -> str:
        return dict(enumerate(scenario.abilities)).get(action, "wait")

    def frame(
        self, recorder: Recorder[Reasons], scenario: BossScenario, action: int, reasons: Reasons
    ) -> Any:
        return recorder.frame(0, action, reasons)


PARTS = BossParts()
