"""IMPLANT for one game: an `ImplantAgent` with a batch of one, taking and giving plain numbers."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ai.chance import derive_seed
from ai.implant.advisers import StyleValues
from ai.implant.agent import Decision, ImplantAgent
from ai.implant.integrator import ActionIntegrator, IntegratorSettings
from ai.implant.tap import NO_ACTION, TAP
from ai.implant.training import ImplantModel, checked_number


class LiveImplant:
    def __init__(
        self,
        model: ImplantModel,
        *,
        adapts: bool = True,
        decay: float = 0.8,
        tolerance: float = 0.0,
        settings: IntegratorSettings | None = None,
        seed: int = 0,
    ) -> None:
        """Unless it `adapts`, this is the paper's baseline, which plays by the pooled model alone.

        Actions within `tolerance` of the best, in units of reward, count as optimal.
        """
        if not 0 <= tolerance < math.inf:
            raise ValueError(f"tolerance must be finite and at least 0, not {tolerance}")
        pooled = model.worlds[-1]
        self.model = model
        self.decision: Decision | None = None  # The reasons for the last action.
        self._actions = len(pooled.overall)
        self._player_actions = model.player.likelihood.shape[-1]
        self.agent = ImplantAgent(
            pooled,
            tolerance,
            TAP(self._player_actions, decay),
            model.player,
            StyleValues(model.worlds, tolerance) if adapts else None,
            ActionIntegrator(self._actions, settings),
        )
        self._seed, self._games = seed, 0
        self.begin()

    @property
    def belief(self) -> dict[str, float]:
        """The probability of each style."""
        return dict(zip(self.model.styles, self.agent.belief[0].tolist(), strict=True))

    def begin(self) -> None:
        """Start a game. What is known of the player carries over."""
        self.agent.begin(derive_seed(self._seed, self._games))
        self._games += 1

    def act(self, state: int, legal: ArrayLike | None = None) -> int:
        """Choose among the actions that `legal[action]` allows; by default, among all."""
        allowed = np.ones(self._actions, bool) if legal is None else np.asarray(legal, dtype=bool)
        if allowed.shape != (self._actions,) or not allowed.any():
            raise ValueError(f"legal must hold {self._actions} flags, at least one of them true")
        states = np.array([checked_number("state", state, self.model.states)], dtype=np.int64)
        self.decision = self.agent.choose(states, allowed[None])
        return int(self.decision.actions[0])

    def observe(self, player_action: int | None, reward: float) -> None:
        """Learn from a turn: what the player did, if anything, and the team's reward."""
        if not math.isfinite(reward):
            raise ValueError(f"reward must be finite, not {reward}")
        seen = NO_ACTION
        if player_action is not None:
            seen = checked_number("player_action", player_action, self._player_actions)
        self.agent.observe(seen, 0, reward)
