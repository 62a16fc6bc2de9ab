"""What adapting earns: the ally with its TAP and without, on the same fresh games.

Two learners differ by luck even where the TAP is of no use. So the adapting one also plays with
another player's TAP, and a gain counts only if that does worse.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Floats, Ints
from ..chance import derive_seed, derive_seeds
from ..checks import checked_real, checked_whole
from ..intervals import Difference
from .agent import ImplantAgent
from .games import Games
from .tap import NO_ACTION

States: TypeAlias = Callable[[Sequence[Any]], Any]

# Each of the three allies plays this share of the steps of training, within these counts of games.
_STEP_SHARE = 0.15
_FEWEST_GAMES, _MOST_GAMES = 40, 1000
# A game is stopped after this many turns, or after this share of the steps if that is more.
_TURN_LIMIT, _TURN_LIMIT_SHARE = 200, 0.01


@dataclass(frozen=True)
class Report:
    """Mean returns, with no discount. Each game starts with a blank TAP."""

    games: int
    adapting: float
    blind: float
    margin: float  # Half the width of the gain's 95% interval.
    by_style: dict[str, float]  # The gain beside each.
    needs_tap: bool  # Whether it earned clearly less with another player's TAP.

    @property
    def gain(self) -> float:
        return self.adapting - self.blind

    @property
    def interval(self) -> tuple[float, float]:
        return self.gain - self.margin, self.gain + self.margin

    @property
    def helps(self) -> bool:
        return self.gain > self.margin and self.needs_tap

    def __str__(self) -> str:
        if self.gain > self.margin and not self.needs_tap:
            verdict = "but another player's TAP did as well, so that is luck in training"
        elif abs(self.gain) > self.margin:
            verdict = "a real gain" if self.helps else "so this model plays better with none"
        else:
            verdict = "which could be luck"
        gain = f"{_short(self.gain, '+', 3)} ± {_short(self.margin, digits=2)}"
        return (
            f"In {self.games} fresh games the ally earned {_short(self.adapting)} with its TAP, "
            f"and {_short(self.blind)} with none. Adapting earned {gain}, {verdict}."
        )

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Report":
        numbers = {key: checked_real(key, stored[key]) for key in ("adapting", "blind", "margin")}
        by_style = {name: checked_real(name, gain) for name, gain in stored["by_style"].items()}
        games, needs_tap = checked_whole("games", stored["games"]), bool(stored["needs_tap"])
        return cls(games, by_style=by_style, needs_tap=needs_tap, **numbers)


def _short(number: float, sign: str = "", digits: int = 4) -> str:
    """Rounded, and with no exponent unless it is very large or small."""
    return f"{float(f'{number:.{digits}g}'):{sign},.10g}"


def measure(
    games: Games,
    styles: Sequence[str],
    new_ally: Callable[[bool], ImplantAgent],
    states: States,
    steps: int,
    seed: int,
) -> Report:
    """Play the same games with no TAP, with the right TAP, and with another player's.

    `new_ally(adapts)` makes an ally for a batch of the games, and `states` turns their observations
    into what it takes.
    """
    batches: list[list[Floats]] = []
    played, budget = 0, 3 * _STEP_SHARE * steps
    turns = max(_TURN_LIMIT, int(_TURN_LIMIT_SHARE * steps))
    own, random = np.arange(games.count), np.random.default_rng(derive_seed("others", seed))
    while len(batches) * games.count < (_MOST_GAMES if played < budget else _FEWEST_GAMES):
        batches.append([])
        others = (own + random.integers(1, len(styles), games.count)) % games.count
        for adapts, watched in (False, own), (True, own), (True, others):
            games.begin("report", seed, len(batches))
            (ally := new_ally(adapts)).begin(derive_seeds(games.count, seed, len(batches)))
            returns, lengths = _play(games, ally, states, watched, turns)
            batches[-1].append(returns)
            played += int(lengths.sum())
    blind, adapting, misled = np.concatenate(batches, axis=1)
    gains, of_game = adapting - blind, np.tile(games.styles, len(batches))
    return Report(
        len(gains),
        float(adapting.mean()),
        float(blind.mean()),
        Difference.of(gains).half_width,
        {str(name): float(gains[of_game == n].mean()) for n, name in enumerate(styles)},
        Difference.of(adapting - misled).higher == 1,
    )


def _play(
    games: Games, ally: ImplantAgent, states: States, watched: Ints, turns: int
) -> tuple[Floats, Floats]:
    """Each game's return and length. The TAP of game n records the player of game `watched[n]`."""
    (returns, lengths), is_playing = np.zeros((2, games.count)), np.ones(games.count, dtype=bool)
    while is_playing.any():
        actions = ally.choose(states(games.observations), games.legal).actions
        turn = games.step(np.where(is_playing, actions, NO_ACTION))
        ally.observe(turn.player_actions[watched], 0, turn.rewards)
        returns, lengths = returns + turn.rewards, lengths + is_playing
        is_playing &= ~(turn.ended | turn.cut_off) & (lengths < turns)
    return returns, lengths
