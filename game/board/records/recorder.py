"""Turns the rules' records, and an ally's reasons, into turn records."""

from functools import cached_property
from typing import Any

from game.ally.reasons import NO_REASONS, Plan, Reasons, traced
from game.board.env import BoardEnv
from game.board.records import cards, turns
from game.board.records.choices import Choices, LiveFrame
from game.board.records.events import events_of, things_on, unit_key
from game.board.records.insight import Insight, SearchReasons
from game.board.rival import MOVEMENTS
from game.board.rules.grid import OFF, position
from game.board.rules.structs import FIRST_FOE, PLAYER, UNITS, Board
from game.board.rules.turn import show
from game.core.env import Seat
from game.core.records.fight import PlayedTurn, Recorder
from game.core.rules.engine import NONE, copied


class BoardRecorder(Recorder[Reasons]):
    def __init__(self, env: BoardEnv, agent: str) -> None:
        self._env, self._scenario, self._rules = env, env.scenario, env.rules[0]

    @cached_property
    def stage(self) -> turns.Stage:
        return cards.stage(self._scenario)

    def frame(self, fight: int, announced: int | None, reasons: Reasons | None) -> turns.Frame:
        env, scenario, reasons = self._env, self._scenario, reasons or NO_REASONS
        state, action = env.fights[fight], NONE if announced is None else announced
        board, kit = copied(state.board, is_logged=True), self._rules.kits[state.kit]
        show(self._rules, state.board, NONE if env.over[fight] else action, board)
        choices = Choices(scenario, self._rules, board, int(state.kit))
        frame = LiveFrame(
            turn=int(board.turn),
            arrival=None if board.arrival == OFF else position(board.arrival),
            waiting=int(board.waiting),
            relics=tuple(env.carried(fight)),
            strong=None if kit.style == NONE else scenario.styles[kit.style],
            held=choices.held(),
            reading=reasons.reading,
            plan=self._plan(action, reasons),
            ally_events=events_of(scenario, board),
            rival=env.rivals[fight].profiling if env.rivals else None,
            insight=_insight(reasons),
            **things_on(scenario, self._rules, board),
        )
        frame.choices = choices
        return frame

    def turn(self, played: PlayedTurn[Reasons], after: turns.Frame) -> turns.Turn:
        fight = self._env.fights[played.fight]
        ability = self._scenario.ability_name(played.player_action)
        events = events_of(self._scenario, fight.board)
        return turns.Turn(
            ability, events, after, MOVEMENTS[fight.board.made] if after.rival else ""
        )

    def trace(self, played: PlayedTurn[Reasons]) -> dict[str, Any]:
        before = played.before or NO_REASONS
        plan = self._plan(played.agent_action, before)
        env, board = self._env, self._env.fights[played.fight].board
        foreseen, learned = (_insight(each) or Insight({}, {}) for each in (before, played.after))
        return {
            "turn": int(self._env.turns[played.fight]),
            "player_action": self._scenario.ability_name(played.player_action),
            "agent_action": plan.action,
            "player_move": env.name_of(Seat.PLAYER, played.player_action),
            "agent_move": env.name_of(Seat.AGENT, played.agent_action),
            **traced(played, plan, self._healths(board)),
            "acted_on": before.reading.belief if before.reading.use else {},
            "expected": foreseen.traced_forecast,
            "deduced": learned.deduced,
            "notices": learned.notices,
            "sprung": int(board.sprung),
            **self._deeds(played.fight),
        }

    def _deeds(self, fight: int) -> dict[str, Any]:
        """What the player could use on the turn just played, and what came of that turn."""
        state = self._env.fights[fight]
        events, held = events_of(self._scenario, state.board), self._rules.kits[state.kit].abilities
        hits = [each for each in events if (each.kind, each.unit) == ("hit", PLAYER)]
        paid = sum(hit.amount for hit in hits if hit.name == "drain")
        return {
            "abilities": [
                name for n, name in enumerate(self._scenario.abilities, start=1) if held >> n & 1
            ],
            "used": [each.name for each in events if (each.kind, each.unit) == ("used", PLAYER)],
            "moved": any((each.kind, each.unit) == ("walked", PLAYER) for each in events),
            "paid": paid,
            "hurt": sum(hit.amount for hit in hits) - paid,
            "kills": sum(each.kind == "fell" and each.unit >= FIRST_FOE for each in events),
        }

    def _plan(self, action: int, reasons: Reasons) -> Plan:
        return reasons.plan or Plan.unexplained(self._scenario.ability_name(action))

    def _healths(self, board: Board) -> dict[str, int]:
        friends = range(len(self.stage.friends))
        foes = (number for number in range(FIRST_FOE, UNITS) if board.units[number].health)
        return {unit_key(number): int(board.units[number].health) for number in (*friends, *foes)}


def _insight(reasons: Reasons | None) -> Insight | None:
    return reasons.insight if isinstance(reasons, SearchReasons) else None
