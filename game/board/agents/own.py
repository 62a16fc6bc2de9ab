"""The user's own class as a hero on a board."""

from dataclasses import dataclass, replace

import numpy as np

from ai.arrays import Ints
from ai.chance import branch
from game.ally.own import OwnWithTap
from game.board.agents.partner import BoardPartner
from game.board.agents.seen_fight import SeenFight
from game.board.agents.view import View
from game.board.env import BoardObservation
from game.board.model import AllySetup
from game.board.moves import move_name, move_of
from game.core.env import Feedback, Seat
from game.core.players.own_agent import GameInfo
from game.core.players.own_class import AgentClass


@dataclass(frozen=True)
class Outcome:
    action: str
    player_action: str  # The other hero's.
    player_class: str | None
    reward: float
    ended: bool
    won: bool


class OwnHero(OwnWithTap[BoardObservation]):
    """In either seat, its TAP is of the player's abilities."""

    def __init__(self, source: AgentClass, setup: AllySetup) -> None:
        scenario = self._scenario = setup.scenario
        self._seat, self._partner = setup.seat, BoardPartner(replace(setup, seat=Seat.AGENT))
        self._seen = SeenFight(scenario, setup.seat, setup.engine)
        self._classes = {name: ability.style for name, ability in scenario.abilities.items()}
        super().__init__(source, GameInfo(self._classes, scenario, setup.model), setup.count)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._partner.meet(fights)
        super().begin(branch(seeds, self._seat.name), fights)

    def act(self, observation: BoardObservation) -> Ints:
        chosen = np.zeros(len(observation.playing), dtype=np.int64)
        fights = np.flatnonzero(observation.playing)
        for fight, reading in zip(fights.tolist(), self._partner.readings(fights, ""), strict=True):
            if actions := observation.whole_actions(fight):
                view = View(self._seen, observation, fight, actions, reading, self.random[fight])
                chosen[fight] = actions[self._ask(fight, view, actions, view.turn)]
        return chosen

    def observe(self, feedback: Feedback) -> None:
        own, other = feedback.own_actions, feedback.other_actions
        allys, players = (own, other) if self._seat is Seat.AGENT else (other, own)
        self._partner.observe(feedback._replace(own_actions=allys, other_actions=players))
        super().observe(feedback)

    def _outcome(self, feedback: Feedback, fight: int) -> Outcome:
        own, theirs, reward, ended, won = feedback.of_fight(fight)
        mine, other = move_of(self._scenario, own), move_of(self._scenario, theirs)
        styles = (self._classes[step.ability] for step in reversed(other) if step.ability)
        names = move_name(mine, int(self._seat)), move_name(other, int(self._seat.other))
        return Outcome(*names, next(filter(None, styles), None), reward, ended, won)
