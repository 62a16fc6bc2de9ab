"""Asks a rival what it makes of the player in a paused duel, or would of other moves."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from game.core.agent import in_order
from game.core.env import Seat
from game.core.session import AnySession, Session
from game.duel.agents.improved import ImprovedRival
from game.duel.agents.open_rival import OpenRival
from game.duel.agents.published import PublishedRival
from game.duel.records.turns import Reading, Reasons
from game.workshop.shares import rebalanced


@dataclass(frozen=True)
class ProfileView:
    cosine: float  # Of the player's features to it.
    weights: dict[str, float]  # Of each decision system.
    is_stock: bool  # Measured by the build, and not filed for this player.


class RivalProbe:
    """It plays the bot's duel again, so the duel itself stays as it was."""

    def __init__(self, paused: AnySession) -> None:
        self._game = paused.game
        self._session = Session(paused.game, paused.seeds)
        self._session.next_round()
        self._session.skip_to(len(paused.record.turns))
        self.reasons = self._ask()

    @property
    def can_assume(self) -> bool:
        """Whether it counts the player's features at all."""
        return isinstance(self._session.match.agent, ImprovedRival | PublishedRival)

    @property
    def profiles(self) -> dict[str, ProfileView]:
        reading, own = self.reasons.reading, self.reasons.profiles
        stock = {
            p.name: p.weights for p in self._game.model.stock_profiles(self._game.scenario).stock
        }
        if isinstance(rival := self._session.match.agent, OpenRival):
            stock = rival.stock_weights
        return {
            name: ProfileView(cosine, own.get(name) or stock[name], name not in own)
            for name, cosine in (reading.matches or reading.similarities).items()
        }

    def set_mix(self, shares: Mapping[str, float]) -> None:
        """Of the player's features. The other classes share the rest."""
        rival, features = self._session.match.agent, self.reasons.reading.features
        assert isinstance(rival, ImprovedRival | PublishedRival)
        rival.assume(np.array(in_order(list(features), rebalanced(features, shares))))
        self.reasons = self._ask()

    def _ask(self) -> Reasons:
        match = self._session.match
        action = match.agent.act(match.env.observe(Seat.AGENT))[0]
        self.action: str = match.env.actions(Seat.AGENT)[action]
        given = match.agent.reasons(np.array([0]))
        nothing = Reading({}, {}, None, None, {}, self._session.agent.name, 0.0, belief={})
        reasons: Reasons = given[0] if given else Reasons(nothing)
        self.system = (
            reasons.plan.system if reasons.plan else reasons.drawn or reasons.reading.system
        )
        self.chances = reasons.chances or {self.action: 1.0}
        return reasons
