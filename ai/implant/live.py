"""IMPLANT for one game: an `ImplantAgent` with a batch of one, taking and giving plain numbers."""

from typing import Any

from numpy.typing import ArrayLike

from ..arrays import Floats
from ..chance import derive_seed
from ..checks import checked_mask, checked_real, checked_whole
from ..memories import MEMORY_VERSION, read_memory, read_numbers
from .agent import Decision
from .belief import CONSISTENCY_RANGE
from .integrator import IntegratorSettings
from .model import ImplantModel
from .network import HistoryReader
from .tap import DECAY, NO_ACTION


class LiveImplant:
    def __init__(
        self,
        model: ImplantModel,
        *,
        adapts: bool = True,
        decay: float = DECAY,
        tolerance: float = 0.0,
        settings: IntegratorSettings | None = None,
        seed: int = 0,
    ) -> None:
        """Unless it `adapts`, this is the paper's baseline, which plays by the MDP's policy alone.

        Actions within `tolerance` of the best, in units of reward, count as optimal.
        """
        if not isinstance(model, ImplantModel):
            raise ValueError(f"model must be an ImplantModel, as from its `load`, not {model!r}")
        tolerance = checked_real("tolerance", tolerance, least=0)
        self.model = model
        self.decision: Decision | None = None  # The reasons for the last action.
        self._actions = model.policies.actions
        self._player_actions = model.player.likelihood.shape[-1]
        self.agent = model.agent(1, adapts, decay, tolerance, settings)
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
        states = self.model.policies.states([state])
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
            **{key: shares.ravel().tolist() for key, shares in self._history().items()},
            "version": MEMORY_VERSION,
            "games": self._games,
            "tap": tap.counts[0, 0].tolist(),
            "consistency": float(tap.consistency[0]),
            "weights": integrator.weights[0].tolist(),
            "reference": float(integrator.reference[0]),
        }

    def recall(self, stored: Any) -> None:
        """Restore a `memory`. One that does not fit raises ValueError and changes nothing."""
        history = self._history()
        memory = read_memory(
            stored, "games", "tap", "consistency", "weights", "reference", *history
        )
        shares = {
            key: read_numbers(key, memory[key], history[key].size, least=0) for key in history
        }
        games = checked_whole("games", memory["games"], 0, 2**63)
        counts = read_numbers("tap", memory["tap"], self._player_actions, least=0)
        consistency = checked_real("consistency", memory["consistency"], *CONSISTENCY_RANGE)
        weights = read_numbers("weights", memory["weights"], self._actions)
        reference = checked_real("reference", memory["reference"])
        tap, integrator = self.agent.tap, self.agent.integrator
        limit = integrator.settings.weight_limit
        self._games, tap.counts[0, 0], tap.consistency[0] = games, counts, consistency
        integrator.weights[0], integrator.reference[0] = weights.clip(-limit, limit), reference
        for key in history:
            history[key].flat[:] = shares[key]

    def _history(self) -> dict[str, Floats]:
        """The TAP's history that a network reads, under its key in a memory. Empty for tables."""
        reader = self.agent.reader
        return {"history": reader.history.shares} if isinstance(reader, HistoryReader) else {}
