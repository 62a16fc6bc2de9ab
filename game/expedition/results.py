"""What a run keeps of an encounter that is over."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from game.board.loadouts import weapon_among
from game.board.moves import move_of, named_action
from game.board.records.turns import BoardRecord
from game.board.rules.structs import FIRST_DEFENDED, FIRST_FOE, PLAYER, Board
from game.board.scenario import BoardScenario
from game.core.session import AnySession
from game.expedition.course_file import DUEL
from game.expedition.state import BestTurn, EncounterResult, Wounds
from game.storage.counts import count


def _shares(classes: Sequence[str | None]) -> dict[str, float]:
    counts = Counter(filter(None, classes))
    return {name: times / counts.total() for name, times in counts.items()}


def _for_the_portrait(session: AnySession) -> dict[str, Any]:
    mode, seen = session.game.mode, (session.game.scenario, session.traces[0])
    return {"counts": count(mode.observations(*seen), {}), "forecasts": mode.forecasts_in(*seen)}


def _best_turn(session: AnySession) -> BestTurn | None:
    turns = (
        BestTurn(
            turn=number,
            abilities=turn["used"],
            kills=turn["kills"],
            sprung=turn["sprung"] > 0,
        )
        for number, turn in enumerate(session.traces[0], 1)
        if turn["kills"]
    )
    best = max(turns, key=lambda each: each.rank, default=None)
    if best and session.is_recorded:
        record: BoardRecord = session.record
        fell = {each.unit for each in record.turns[best.turn - 1].events if each.kind == "fell"}
        foes = (unit for unit in record.frames[best.turn - 1].units if unit.kind)
        best.looks = [record.stage.foes[foe.kind].look for foe in foes if foe.number in fell]
    return best


def duel_result(session: AnySession) -> EncounterResult:
    _, scores, turns = session.match.env.results()
    actions = session.game.scenario.actions
    cards = [turn["player_action"] for turn in session.traces[0]]
    used = _shares([actions[card].style for card in cards])
    score = 0.0 - float(scores[0])  # The player's. A plain minus would give a draw -0.0.
    return EncounterResult(
        encounter=DUEL,
        won=score > 0,
        score=score,
        turns=int(turns[0]),
        used=used,
        uses=Counter(cards),
        **_for_the_portrait(session),
    )


def board_result(encounter: str, session: AnySession) -> EncounterResult:
    won, scores, turns = session.match.env.results()
    scenario, trace = session.game.scenario, session.traces[0]
    abilities, weapon = scenario.abilities, weapon_among(scenario, scenario.carries)
    beliefs = [trace[0]["acted_on"], *(turn["belief"] for turn in trace)]
    first, *later = [{k: round(v, 3) for k, v in each.items()} for each in beliefs]
    moves = (move_of(scenario, named_action(scenario, turn["player_move"])) for turn in trace)
    uses = [step.ability for move in moves for step in move if step.ability]
    board = session.match.env.fights[0].board
    return EncounterResult(
        encounter=encounter,
        won=bool(won[0]),
        score=float(scores[0]),
        turns=int(turns[0]),
        strong=scenario.relics[weapon].style if weapon else None,
        used=_shares([abilities[name].style for name in uses]),
        uses=Counter(uses),
        best_turn=_best_turn(session),
        **_for_the_portrait(session),
        objective=bool(board.progress >= scenario.objective.count) if scenario.objective else None,
        wounds=_wounds(scenario, board),
        first_belief=first,
        beliefs=later if first else [],
        combos=_combos(scenario, trace),
    )


def _wounds(scenario: BoardScenario, board: Board) -> Wounds:
    lost = [int(unit.most_health - unit.health) for unit in board.units[:FIRST_FOE]]
    # A board with nothing to defend passes on the wounds that it began with.
    passed_on = 0 if scenario.defended else scenario.defend.wounds
    return Wounds(player=lost[PLAYER], defended=max(*lost[FIRST_DEFENDED:], passed_on))


def _combos(scenario: BoardScenario, trace: Sequence[dict[str, Any]]) -> int:
    combos = 0
    for turn in trace:
        used = scenario.abilities.get(turn["player_action"])
        set_up = scenario.abilities.get(turn["agent_action"])
        combos += turn["sprung"] > 0
        combos += bool(used and set_up and used.style and set_up.sets_up == used.style)
    return combos
