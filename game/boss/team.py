"""Joins an ally to a batch of fights. Matches, builds and experiments all step this."""

import numpy as np

from ai.arrays import Ints, Records, for_each
from ai.chance import branch
from ai.implant.tap import NO_ACTION
from game.boss.agents.allies import Ally
from game.boss.env import Fights
from game.boss.rules.structs import FIRST_MOVE
from game.core.engine import BOT_DECIDES


class Team:
    def __init__(self, fights: Fights, ally: Ally) -> None:
        self.fights = fights
        self.ally = ally

    def begin(self, seeds: Ints) -> None:
        self.fights.begin(seeds)
        self.ally.begin(branch(seeds, "ally"))
        self._plan()

    def step(self, bots: Records, player_actions: Ints | int = BOT_DECIDES) -> Ints:
        """Play the planned turn and plan the next. Returns what each player did."""
        contexts, was_over = self.fights.sight.contexts, self.fights.over.copy()
        wanted = for_each(player_actions, len(contexts))
        done, rewards, _ = self.fights.step(bots, wanted, self.plan.actions)
        # NaN keeps a finished fight's ally from learning while the rest of its batch plays on.
        rewards[was_over] = np.nan
        self.ally.observe(np.where(done < FIRST_MOVE, done, NO_ACTION), contexts, rewards)
        self._plan()
        return done

    def _plan(self) -> None:
        """The ally commits before the player chooses, so it cannot react to this turn's move."""
        self.plan = self.ally.choose(self.fights.sight.states, self.fights.sight.legal)
