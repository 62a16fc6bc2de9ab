"""A board fight in the workshop."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.ally.reasons import Plan, Reasons
from game.board.agents.partner import CONTEXTS
from game.board.env import BoardEnv
from game.board.loadouts import weapon_among
from game.board.moves import move_name
from game.board.records.cards import stage
from game.board.records.events import unit_key, units_of
from game.board.records.turns import body_of
from game.board.rules.grid import tile_at
from game.board.rules.structs import ALLY
from game.board.rules.units import place
from game.board.scenario import BoardScenario
from game.core.players.mixed_bot import Shares, evenly
from game.core.records.fight import Recorder, Tile
from game.workshop.modes.parts import AllyParts, Piece


class BoardParts(AllyParts):
    def weapons(self, scenario: BoardScenario) -> Sequence[str]:
        return () if weapon_among(scenario, scenario.carries) else scenario.weapons

    def weights(self, scenario: BoardScenario, mix: Shares) -> dict[str, float]:
        return evenly({n: scenario.abilities[n].style for n in scenario.player_abilities}, mix)

    def player_memory(self, scenario: BoardScenario, counts: Shares) -> dict[str, Any]:
        return {"tap": {CONTEXTS[0]: dict(counts)}}

    def floor(self, scenario: BoardScenario) -> set[Tile]:
        board = stage(scenario)
        tiles = {(x, y) for x in range(board.size[0]) for y in range(board.size[1])}
        return tiles - {*board.pillars, *board.pits}

    def pieces(self, env: BoardEnv) -> dict[str, Piece]:
        board, pieces = stage(env.scenario), {}
        for unit in units_of(env.scenario, env.rules[0], env.fights[0].board):
            number, title = unit.number, body_of(board, unit.number, unit.kind).name
            pieces[unit_key(number)] = Piece(
                number, title, unit.tile, unit.health, unit.most_health
            )
        return pieces

    def put(self, env: BoardEnv, piece: Piece) -> None:
        board = env.fights[0].board
        place(board, piece.number, tile_at(*piece.tile))
        board.units[piece.number].health = piece.health

    def abilities(self, scenario: BoardScenario) -> list[str]:
        return [*scenario.ally.abilities, "wait"]

    def frame(
        self, recorder: Recorder[Reasons], scenario: BoardScenario, action: int, reasons: Reasons
    ) -> Any:
        plan = reasons.plan or Plan.unexplained(scenario.ability_name(action))
        return recorder.frame(0, None, replace(reasons, plan=plan))

    def details(self, frame: Any) -> dict[str, Any]:
        if not (insight := frame.insight):
            return {}
        return {
            "relics": insight.relics,
            "notices": insight.notices,
            "options": [
                {"move": move_name(o.move, ALLY), "value": o.value} for o in insight.options
            ],
            "expected": insight.traced_forecast,
            "simulations": insight.simulations,
        }
