"""The game as Gymnasium and PettingZoo environments. Importing this registers the first kind."""

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    advice = 'the environments need the `rl` extra: run `pip install ".[rl]"` in a clone'
    raise ModuleNotFoundError(advice, name=error.name) from error

from game.core.env import Seat

if TYPE_CHECKING:
    from game.envs.parallel import BothSeats

# Each id's mode, and the seat that the learner takes.
ENVIRONMENTS = {
    "AdaptiveArena/Ally-v0": ("boss", Seat.AGENT),
    "AdaptiveArena/Hero-v0": ("boss", Seat.PLAYER),
    "AdaptiveArena/Rival-v0": ("duel", Seat.AGENT),
    "AdaptiveArena/Duellist-v0": ("duel", Seat.PLAYER),
    "AdaptiveArena/BoardAlly-v0": ("board", Seat.AGENT),
    "AdaptiveArena/BoardHero-v0": ("board", Seat.PLAYER),
}

for _id, (_mode, _seat) in ENVIRONMENTS.items():
    gymnasium.register(
        _id,
        entry_point="game.envs.single:SingleEnv",
        vector_entry_point="game.envs.vector:NativeVectorEnv",
        kwargs={"mode": _mode, "seat": _seat.name.lower()},
    )


def parallel_env(mode: str, **keywords: Any) -> "BothSeats":
    """PettingZoo's Parallel API. It takes `scenario`, `relics`, `difficulty` and `render_mode`."""
    from game.envs.parallel import BothSeats

    return BothSeats(mode, **keywords)
