"""A run: what comes next, the fight that it is, and what that leaves behind."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ai.chance import derive_seed
from game.board.compiling import weapon_among
from game.board.mode import BOARD
from game.board.scenario import BoardScenario
from game.core.env import Seat
from game.core.fingerprints import fingerprint
from game.core.lineup import Entry
from game.core.opening import Opening
from game.core.own_agent import AgentClass
from game.core.session import AnySession
from game.core.setup import MOST_SEED, Setup
from game.duel.agents.memory import RivalMemory
from game.duel.mode import DUEL as DUEL_MODE
from game.expedition.course import (
    DUEL,
    common_scenario,
    course,
    offer,
    route,
    scenario_file,
    scenario_of,
)
from game.expedition.players import board_lineup, duel_lineup, duel_scenario
from game.expedition.state import EncounterResult, RunState


class Phase(Enum):
    DRAFT = auto()
    WAY = auto()  # The next encounter is to be chosen, or entered if there is only one.
    FIGHT = auto()
    OVER = auto()


@dataclass(frozen=True)
class Cast:
    """Who takes part. None is the usual agent, or for the bot a person."""

    ally: str | None = None
    rival: str | None = None
    bot: str | None = None
    models: Path | None = None
    guest: bool = False
    own_agents: Mapping[str, AgentClass] = field(default_factory=dict)
    foe_health: float = 1.0  # For experiments.


class Run:
    def __init__(self, state: RunState, cast: Cast) -> None:
        """Bad names in the cast are reported here."""
        self.state, self.cast = state, cast
        self.ally = BOARD.agent(cast.ally, common_scenario(), own=cast.own_agents)
        self.rival = DUEL_MODE.agent(cast.rival, duel_scenario(), state.difficulty, cast.own_agents)
        self.lineup = board_lineup(cast.bot, cast.own_agents) if cast.bot else []
        self._duellists = duel_lineup(cast.bot) if cast.bot else []

    @property
    def stage(self) -> int:
        return len(self.state.rounds)

    @property
    def route(self) -> list[list[str]]:
        state = self.state
        taken = [*(each.encounter for each in state.rounds), *filter(None, [state.encounter])]
        return route(state.seed, taken)

    @property
    def is_lost(self) -> bool:
        return any(not each.won and each.encounter != DUEL for each in self.state.rounds)

    @property
    def is_complete(self) -> bool:
        return self.stage == len(course().stages)

    @property
    def is_won(self) -> bool:
        return self.is_complete and not self.is_lost

    @property
    def phase(self) -> Phase:
        if self.is_lost or self.is_complete:
            return Phase.OVER
        if sum(common_scenario().relics[name].drafted for name in self.state.relics) <= self.stage:
            return Phase.DRAFT
        return Phase.FIGHT if self.state.encounter else Phase.WAY

    @property
    def offer(self) -> list[str]:
        return offer(self.state.seed, self.stage, self.state.relics)

    @property
    def weapon(self) -> str | None:
        return weapon_among(common_scenario(), self.state.relics)

    @property
    def strong_class(self) -> str | None:
        return common_scenario().relics[self.weapon].style if self.weapon else None

    def draft(self, relic: str) -> None:
        self.state.relics.append(relic)

    def enter(self, encounter: str) -> None:
        self.state.encounter = encounter

    def opening(self) -> Opening:
        """Of the present encounter. Its agent knows what it learned earlier in this run alone."""
        state, cast = self.state, self.cast
        assert state.encounter is not None
        seed = derive_seed("expedition", state.seed, "fight", self.stage) % MOST_SEED
        setup = Setup(DUEL_MODE.name, bot=cast.bot, seed=seed, difficulty=state.difficulty)
        setup = replace(setup, models=cast.models, guest=cast.guest)
        if state.encounter == DUEL:
            court, memory = duel_scenario(), state.memory(DUEL_MODE.name)
            lineup = self._entry(self._duellists)
            return Opening(DUEL_MODE, setup, court, court, self.rival, lineup, memory)
        setup = replace(setup, mode=BOARD.family, scenario=scenario_file(state.encounter))
        written, memory = scenario_of(state.encounter), state.memory(BOARD.name)
        played = self.as_played(state.encounter)
        return Opening(BOARD, setup, written, played, self.ally, self._entry(self.lineup), memory)

    def as_played(self, encounter: str) -> BoardScenario:
        """The encounter at this stage, with the player's relics and what the rival has learned."""
        scenario = scenario_of(encounter).at_difficulty(self.state.difficulty)
        scale = course().stages[self.stage].foe_health * self.cast.foe_health
        scenario = scenario.toughened(scale).carrying(self.state.relics)
        if rival := scenario.rival:
            knows = {k: v for k, v in self.rivals_profile.items() if k in rival.from_duels}
            rival = rival.model_copy(update={"knows": knows})
        return scenario.model_copy(update={"rival": rival})

    @property
    def rivals_profile(self) -> dict[str, float]:
        """The features of the profile that the rival filed last."""
        profiles = RivalMemory.of(self.state.memory(DUEL_MODE.name)).profiles
        return next(reversed(profiles.values()), {})

    def resume(self, session: AnySession) -> bool:
        """Play the stored actions again. Returns whether they came to where they did before."""
        known = set(session.match.env.actions(Seat.PLAYER))
        for action in self.state.actions:
            if session.over or action not in known:
                return False
            session.step(action)
        return not self.state.actions or _digest(session) == self.state.check

    def note(self, session: AnySession, action: str) -> None:
        """A person has played this turn."""
        self.state.actions.append(action)
        self.state.check = _digest(session)

    def finish(self, session: AnySession) -> None:
        """The encounter is over."""
        state, mode = self.state, session.game.mode
        assert state.encounter is not None
        state.memories[mode.name] = vars(session.match.agent.memory())
        if state.encounter == DUEL:
            state.rounds.append(_duel_round(session))
            if session.match.env.results().won[0]:
                state.relics.append(course().lost_duel)
        else:
            state.rounds.append(_board_round(state.encounter, self.strong_class, session))
        state.encounter, state.actions, state.check = None, [], ""

    def as_json(self) -> dict[str, Any]:
        state = self.state
        rounds = [each.as_json() for each in state.rounds]
        return {"seed": state.seed, "won": self.is_won, "relics": state.relics, "rounds": rounds}

    def _entry(self, lineup: Sequence[Entry]) -> list[Entry]:
        """Several bots take turns by encounter."""
        return [lineup[self.stage % len(lineup)]] if lineup else []


def _digest(session: AnySession) -> str:
    moves = [turn.get("agent_move", turn["agent_action"]) for turn in session.traces[0]]
    return fingerprint([moves, float(session.match.env.results().scores[0])])


def _shares(classes: Sequence[str | None]) -> dict[str, float]:
    counts = Counter(filter(None, classes))
    return {name: count / counts.total() for name, count in counts.items()}


def _duel_round(session: AnySession) -> EncounterResult:
    _, scores, turns = session.match.env.results()
    actions = session.game.scenario.actions
    used = _shares([actions[turn["player_action"]].style for turn in session.traces[0]])
    score = 0.0 - float(scores[0])
    return EncounterResult(
        encounter=DUEL, won=score > 0, score=score, turns=int(turns[0]), used=used
    )


def _board_round(encounter: str, strong: str | None, session: AnySession) -> EncounterResult:
    won, scores, turns = session.match.env.results()
    abilities, trace = common_scenario().abilities, session.traces[0]
    played = [(abilities.get(t["player_action"]), abilities.get(t["agent_action"])) for t in trace]
    return EncounterResult(
        encounter=encounter,
        won=bool(won[0]),
        score=float(scores[0]),
        turns=int(turns[0]),
        strong=strong,
        used=_shares([own.style for own, _ in played if own]),
        beliefs=[{k: round(v, 3) for k, v in t["belief"].items()} for t in trace if t["belief"]],
        combos=sum(
            bool(own and its and own.style and its.sets_up == own.style) for own, its in played
        ),
    )
