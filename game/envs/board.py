"""A batch of board fights, in which a learner takes its turn in steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ai.arrays import Flags, Ints
from game.board.agents.partner import BoardPartner
from game.board.env import BoardObservation
from game.board.moves import move_of
from game.board.rules.steps import END
from game.board.stepping import SteppedTurns, observed_names
from game.core.agent import AgentSetup
from game.core.env import Seat, Step, Vectors
from game.core.rules.engine import NONE, Engine, engine_for
from game.envs.batch import Batch, require
from game.modes import MODES


class BoardBatch(Batch):
    """The ally takes all of its steps first. A turn is played and rewarded on its last step."""

    def __init__(
        self, mode: str, learners: Sequence[Seat], count: int, engine: Engine, **keywords: Any
    ) -> None:
        super().__init__(mode, learners, count, engine, **keywords)
        scenario = self.env.scenario
        self.feature_names = observed_names(scenario)
        self._turns = {seat: SteppedTurns(self.env, seat) for seat in learners}
        self._partner = BoardPartner(AgentSetup[Any, Any](scenario, None, count, engine))

    def reset(self, randoms: Sequence[np.random.Generator], fights: Ints) -> None:
        super().reset(randoms, fights)
        self._partner.tap.counts[fights] = 0
        for seat, turns in self._turns.items():
            turns.restart(fights)
            seen = self.env.observe(seat)
            for fight in fights.tolist():
                turns.carry(fight, seen.carried(fight))

    def step(self, actions: dict[Seat, ArrayLike]) -> Step:
        playing, seen = ~self.env.over, {seat: self._seen(seat) for seat in self._turns}
        for seat, numbers in self._checked(actions).items():
            self._turns[seat].take(seen[seat], numbers)
        ready = np.all([turns.is_whole for turns in self._turns.values()], axis=0)
        if not ready.any():
            return Step.blank(self.env.count)._replace(played=playing)
        whole = {seat: turns.actions for seat, turns in self._turns.items()}
        step = self._match.step(whole.get(Seat.PLAYER), whole.get(Seat.AGENT), ready)
        self._partner.observe(step.seen_from(Seat.AGENT))
        for turns in self._turns.values():
            turns.restart(ready)
        return step._replace(played=playing)

    def _vectors(self, seen: BoardObservation) -> Vectors:
        partner = self._partner
        return self._turns[seen.seat].vectors(seen, partner.tap.weights, partner.strong_classes())

    def _legal(self, seen: BoardObservation) -> Flags:
        return self._turns[seen.seat].legal(seen)

    def _frame(self, fight: int) -> Any:
        """The frame shows the steps that have been taken so far in the turn."""
        taken = {seat: int(turns.actions[fight]) for seat, turns in self._turns.items()}
        ally_action = taken.get(Seat.AGENT) or self._announced()[fight]
        frame = self._recorder.frame(fight, ally_action, None)
        steps = move_of(self.env.scenario, taken.get(Seat.PLAYER, END))
        return frame.choices.after(steps).shown(frame)

    def _seen(self, seat: Seat) -> BoardObservation:
        if seat is Seat.AGENT:
            return self.env.observe(seat)
        seen = self.env.observe(seat, self._announced())
        return seen if self._has_agent else seen.among(self._turns[Seat.AGENT].is_whole)

    def _announced(self) -> Ints:
        if self._has_agent:
            return np.where(self.env.over, NONE, self._match.commit())
        ally = self._turns[Seat.AGENT]
        return np.where(ally.is_whole, ally.actions, NONE)


def batch_of(
    mode: str, learners: Sequence[Seat], count: int, engine: Engine, **keywords: Any
) -> Batch:
    """A batch of any mode. A board is compiled if it can be, whatever the `engine`."""
    require("mode", mode, list(MODES))
    if mode != "board":
        return Batch(mode, learners, count, engine, **keywords)
    # Bots and allies try hundreds of moves a turn, so compiling pays even for one fight.
    return BoardBatch(mode, learners, count, engine_for(count, worth_compiling=1), **keywords)
