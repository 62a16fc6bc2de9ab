"""A run of an expedition: what comes next, the game of each encounter, and its results."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ai.chance import derive_seed
from game.board.loadouts import weapon_among
from game.board.mode import BOARD
from game.board.scenario import BoardScenario
from game.core.agent import Memory
from game.core.env import Seat
from game.core.game import AnyGame, Game
from game.core.jobs.job import Slices
from game.core.models.fingerprints import fingerprint
from game.core.players.lineup import Entry
from game.core.players.own_class import names_a_class
from game.core.session import AnySession
from game.core.setup import MOST_SEED, Setup
from game.duel.agents.memory import classes_seen
from game.duel.mode import DUEL as DUEL_MODE
from game.duel.scenario import DuelScenario
from game.expedition.course import read_course
from game.expedition.course_file import DUEL, Adjustment, Rest
from game.expedition.levels import Level, at_level
from game.expedition.players import duel_lineup
from game.expedition.results import board_result, duel_result
from game.expedition.scoring import score
from game.expedition.state import Agents, EncounterResult, RunState, Wounds
from game.storage.errors import InputError


class Phase(Enum):
    DRAFT = auto()
    WAY = auto()  # The next encounter is to be chosen, or entered if there is only one.
    FIGHT = auto()
    OVER = auto()


class Run:
    def __init__(
        self, setup: Setup, state: RunState | None = None, foe_health: float = 1.0
    ) -> None:
        """Start a run, or go on from its `state`. An unknown name raises InputError here.

        A run that has begun keeps its agents, whatever the setup says. `foe_health` is a factor for
        experiments.
        """
        if state is None:
            state = RunState(
                seed=setup.seed,
                expedition=read_course(setup.scenario).name,
                difficulty=setup.difficulty or "normal",
                level=Level(setup.level),
                daily=setup.daily,
            )
        self.course = course = state.course()
        setup = _with_agents(setup, state.agents) if state.agents else setup
        setup = replace(setup, scenario=course.path)
        self.state, self.setup, self.foe_health = state, setup, foe_health
        self.ally = BOARD.agent(setup.agent, course.common, own=setup.own_agents)
        self.rival = DUEL_MODE.agent(setup.rival, course.duel, state.difficulty, setup.own_agents)
        self.lineup = self._lineup_in(course.common)
        self._duellists = duel_lineup(setup.bot, course) if setup.bot else []
        state.agents = Agents(
            ally=setup.agent and self.ally.name,
            rival=setup.rival and self.rival.name,
            models=str(setup.models.absolute()) if setup.models else None,
        )

    @property
    def stage(self) -> int:
        return len(self.state.rounds)

    @property
    def route(self) -> list[list[str]]:
        return self.course.route(self.state.seed, self.state.encounters)

    @property
    def has_begun(self) -> bool:
        return bool(self.state.relics)

    @property
    def is_complete(self) -> bool:
        return self.stage == len(self.course.file.stages)

    @property
    def is_won(self) -> bool:
        return self.is_complete and not self.state.is_lost

    @property
    def phase(self) -> Phase:
        if self.state.is_lost or self.is_complete:
            return Phase.OVER
        if self.has_draft:
            return Phase.DRAFT
        return Phase.FIGHT if self.state.encounter else Phase.WAY

    @property
    def has_draft(self) -> bool:
        """Whether a relic is to be taken before the next encounter."""
        earned = 1 + sum(map(self.earns_draft, self.state.rounds))
        held = sum(name in self.course.drafted for name in self.state.relics)
        return held - len(self.state.gifts) < earned

    def earns_draft(self, result: EncounterResult) -> bool:
        is_earned = result.won and (result.is_duel or bool(result.objective))
        return is_earned or self.course.file.drafts == "always"

    @property
    def _adjustment(self) -> Adjustment:
        adjustment: Adjustment = getattr(self.course.file.difficulties, self.state.difficulty)
        return adjustment

    @property
    def rest(self) -> Rest | None:
        """The health that is regained between boards. None if every fight starts at full health."""
        return self._adjustment.rest or self.course.file.rest

    @property
    def wounds(self) -> Wounds:
        """The wounds that the next board starts with. Only experiments go on after a lost board."""
        boards, rest = self.state.boards, self.rest
        old_wound = int(self.state.level >= Level.OLD_WOUND)
        if not (rest and boards and boards[-1].won):
            return Wounds(player=old_wound)
        last = boards[-1].wounds
        return Wounds(
            player=max(0, last.player - rest.player) + old_wound,
            defended=max(0, last.defended - rest.defended),
        )

    @property
    def offer(self) -> list[str]:
        offer = self.course.offer(self.state.seed, self.stage, self.state.relics)
        is_slim = self.state.level >= Level.SLIM_PICKINGS and self.weapon and offer[1:]
        return offer[1:] if is_slim else offer

    @property
    def weapon(self) -> str | None:
        return weapon_among(self.course.common, self.state.relics)

    def draft(self, relic: str) -> None:
        if gift := self.gift_with(relic):
            self.state.gifts.append(gift)
        self.state.relics += filter(None, (gift, relic))

    def gift_with(self, relic: str) -> str | None:
        if self.state.keepsake and not self.has_begun:
            return self.state.keepsake
        return self.course.gift(self.state.seed, self.stage, self.state.relics, relic)

    def enter(self, encounter: str) -> None:
        self.state.encounter = encounter

    def game(self) -> AnyGame:
        """The game of the present encounter. Its agent knows only what the run's state holds."""
        state = self.state
        assert state.encounter is not None
        seed = derive_seed("expedition", state.seed, "fight", self.stage) % MOST_SEED
        setup = replace(self.setup, seed=seed, difficulty=state.difficulty, record=None)
        if state.encounter == DUEL:
            memory = state.memory(DUEL_MODE.name)
            setup = replace(setup, mode=DUEL_MODE.typed_as, scenario=self.course.duel_path)
            duel, lineup = self._duel_as_played(), self._entry(self._duellists)
            return Game(DUEL_MODE, setup, self.course.duel, duel, self.rival, lineup, memory=memory)
        setup = replace(setup, mode=BOARD.typed_as, scenario=self.course.paths[state.encounter])
        written, memory = self.course.scenarios[state.encounter], state.memory(BOARD.name)
        played, lineup = self.as_played(state.encounter), self._entry(self._lineup_in(written))
        return Game(BOARD, setup, written, played, self.ally, lineup, memory=memory)

    def as_played(self, encounter: str) -> BoardScenario:
        """The encounter at this stage, with the player's relics and what the rival has learned."""
        scenario = self.course.scenarios[encounter].at_difficulty(self.state.difficulty)
        stage = self.course.file.stages[self.stage]
        besiegers = max(0, stage.besiegers + self._adjustment.besiegers)
        scenario = scenario.toughened(stage.foe_health * self.foe_health).besieged(besiegers)
        scenario = at_level(scenario, self.state.level).carrying(self.state.relics)
        scenario = scenario.wounded(self.wounds.player, self.wounds.defended)
        if rival := scenario.rival:
            knows = {k: v for k, v in self.rivals_profile.items() if k in rival.from_duels}
            rival = rival.model_copy(update={"knows": knows})
        return scenario.model_copy(update={"rival": rival})

    @property
    def classes_used(self) -> dict[str, float]:
        """Each class's share of the player's abilities on the boards so far."""
        counts = Counter[str]()
        for played in self.state.boards:
            counts.update({style: share * played.turns for style, share in played.used.items()})
        return {style: count / sum(counts.values()) for style, count in counts.items()}

    @property
    def rivals_profile(self) -> dict[str, float]:
        """How much of each class the rival has seen in the duels."""
        return classes_seen(self.state.memory(DUEL_MODE.name))

    def resuming(self, session: AnySession) -> Slices[bool]:
        """Play the stored actions again. Returns whether they led to the same state as before."""
        for action in self.state.actions:
            try:
                session.match.env.action_named(Seat.PLAYER, action)
            except ValueError:
                return False
            if session.over:
                return False
            yield from session.stepping(action)
        return not self.state.actions or _digest(session) == self.state.check

    def note(self, session: AnySession, action: str) -> None:
        """Store a turn that a person has played, so that the run can be resumed after it."""
        self.state.actions.append(action)
        self.state.check = _digest(session)

    def finish(self, session: AnySession) -> None:
        """Store the result of the encounter that has just ended, and what its agent has learned."""
        state, mode = self.state, session.game.mode
        assert state.encounter is not None
        state.memories[mode.name] = vars(session.match.agent.memory())
        if state.encounter == DUEL:
            state.rounds.append(duel_result(session))
            if session.match.env.results().won[0] and self.course.file.lost_duel:
                state.relics.append(self.course.file.lost_duel)
        else:
            state.rounds.append(board_result(state.encounter, session))
            if state.level >= Level.RUSTY_COG:
                self.keep_notices_of(state.memory(BOARD.name))
        state.encounter, state.actions, state.check = None, [], ""

    def keep_notices_of(self, memory: Memory) -> None:
        """Leave the ally only this memory's belief in what the player notices."""
        self.state.memories.pop(BOARD.name, None)
        if notices := memory.player.get("notices"):
            self.state.memories[BOARD.name] = vars(Memory({"notices": notices}))

    def as_json(self) -> dict[str, Any]:
        state = self.state
        rounds = [each.as_json() for each in state.rounds]
        result = {"won": self.is_won, "score": score(state), "level": int(state.level)}
        return {"seed": state.seed, **result, "relics": state.relics, "rounds": rounds}

    def _duel_as_played(self) -> DuelScenario:
        """The duel, with the class of the player's weapon and what the rival saw on the boards."""
        duel = self.course.duel.at_difficulty(self.state.difficulty).knowing(self.classes_used)
        return duel.armed(self.course.common.relics[self.weapon].style if self.weapon else None)

    def _lineup_in(self, scenario: BoardScenario) -> list[Entry]:
        """Bots are read for each encounter, since each numbers its own abilities and classes."""
        bot = self.setup.bot
        return BOARD.lineup(bot, scenario, own=self.setup.own_agents) if bot else []

    def _entry(self, lineup: Sequence[Entry]) -> list[Entry]:
        """The bot for the present encounter. Several bots take turns."""
        return [lineup[self.stage % len(lineup)]] if lineup else []


def _with_agents(setup: Setup, agents: Agents) -> Setup:
    """The setup with a saved run's agents.

    Loading a save never runs a file, so a class of the user's own must already be in the setup.
    """
    own = {**setup.own_agents, **{each.name: each for each in setup.own_agents.values()}}
    for flag, name in ("--agent", agents.ally), ("--rival", agents.rival):
        if name and names_a_class(name) and name not in own:
            raise InputError(
                f"This run is played with your own class, {name}. To go on with it, give that "
                f"class again: `play expedition {flag} FILE.py:Class`."
            )
    stored = Path(agents.models) if agents.models and os.path.isdir(agents.models) else None  # noqa: PTH112 (Path's may raise)
    models = setup.models or stored
    return replace(setup, agent=agents.ally, rival=agents.rival, models=models, own_agents=own)


def _digest(session: AnySession) -> str:
    moves = [turn.get("agent_move", turn["agent_action"]) for turn in session.traces[0]]
    return fingerprint([moves, float(session.match.env.results().scores[0])])
