"""The boss fight in the workshop."""

from typing import Any

from ai.implant.belief import CONSISTENCY_RANGE
from ai.implant.network import SLOWER
from game.ally.reasons import Reasons
from game.boss.agents.partner import context_name
from game.boss.agents.players import mix_weights
from game.boss.env import BossEnv
from game.boss.scenario import BossScenario
from game.core.players.mixed_bot import Shares
from game.core.records.fight import Recorder, Tile
from game.workshop.modes.parts import AllyParts, Piece


class BossParts(AllyParts):
    def weights(self, scenario: BossScenario, mix: Shares) -> dict[str, float]:
        return mix_weights(scenario, mix)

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

    def frame(
        self, recorder: Recorder[Reasons], scenario: BossScenario, action: int, reasons: Reasons
    ) -> Any:
        return recorder.frame(0, action, reasons)
