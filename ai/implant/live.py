"""IMPLANT for one game: an `ImplantAgent` with a batch of one, taking and giving plain numbers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ai.chance import derive_seed
from ai.checks import checked_mask, checked_real, checked_whole
from ai.implant.advisers import StyleValues
from ai.implant.agent import Decision, ImplantAgent
from ai.implant.belief import CONSISTENCY_RANGE
from ai.implant.integrator import ActionIntegrator, IntegratorSettings
from ai.implant.model import ImplantModel
from ai.implant.tap import NO_ACTION, TAP
from ai.mdp.action_values import ActionValues
from ai.memories import MEMORY_VERSION, read_memory, read_numbers

_WEIGHT_SHARE = 0.1  # Of the usual gap between a state's two best actions.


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
        tolerance = checked_real("tolerance", tolerance, least=0)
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
            ActionIntegrator(self._actions, settings or _settings_for(pooled)),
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

    def act(self, state: Any, legal: ArrayLike | None = None) -> int:
        """Choose among the actions flagged in `legal`; by default, those legal in training."""
        allowed = checked_mask("legal", legal, self._actions)
        states = np.array([self.model.numbering.number(state)], dtype=np.int64)
        self.decision = self.agent.choose(states, allowed[None])
        return int(self.decision.actions[0]) + self.model.first_action

    def observe(self, player_action: int | None, reward: float) -> None:
        """Learn from a turn: what the player did, if anything, and the team's reward."""
        seen = NO_ACTION
        if player_action is not None:
            seen = checked_whole("player_action", player_action, 0, self._player_actions - 1)
        self.agent.observe(seen, 0, checked_real("reward", reward))

    def memory(self) -> dict[str, Any]:
        """The TAP, the online weights and the number of games begun, as JSON values."""
        tap, integrator = self.agent.tap, self.agent.integrator
        return {
            "version": MEMORY_VERSION,
            "games": self._games,
            "tap": tap.counts[0, 0].tolist(),
            "consistency": float(tap.consistency[0]),
            "weights": integrator.weights[0].tolist(),
            "reference": float(integrator.reference[0]),
        }

    def recall(self, stored: Any) -> None:
        """Take up a `memory`. One that does not fit raises ValueError and changes nothing."""
        memory = read_memory(stored, "games", "tap", "consistency", "weights", "reference")
        games = checked_whole("games", memory["games"], 0, 2**63)
        counts = read_numbers("tap", memory["tap"], self._player_actions, least=0)
        consistency = checked_real("consistency", memory["consistency"], *CONSISTENCY_RANGE)
        weights = read_numbers("weights", memory["weights"], self._actions)
        reference = checked_real("reference", memory["reference"])
        tap, integrator = self.agent.tap, self.agent.integrator
        limit = integrator.settings.weight_limit
        self._games, tap.counts[0, 0], tap.consistency[0] = games, counts, consistency
        integrator.weights[0], integrator.reference[0] = weights.clip(-limit, limit), reference


def _settings_for(world: ActionValues) -> IntegratorSettings:
    """Online weights see no state, so they settle only close calls, in any unit of reward."""
    table = world.levels[-1].values if world.levels else world.overall[None]
    ranked = np.sort(table, axis=1)[:, -2:]
    ranked = ranked[np.isfinite(ranked).all(axis=1)]
    gaps = ranked[:, -1] - ranked[:, 0]
    usual = float(np.median(gaps[gaps > 0])) if gaps.any() else np.inf
    return IntegratorSettings(weight_limit=min(1.0, _WEIGHT_SHARE * usual))
