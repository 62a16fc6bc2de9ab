"""What adapting earns: the ally with its TAP and without, on the same fresh games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seeds
from ai.checks import checked_real, checked_whole
from ai.implant.agent import ImplantAgent
from ai.implant.games import Games
from ai.implant.tap import NO_ACTION
from ai.intervals import Difference

_SHARE = 0.15  # Of the steps of training, which each ally plays here,
_GAMES = (40, 1000)  # in about so many games at the least and at the most.
_TURNS = (200, 0.01)  # A game is stopped after this many turns, or this share of the steps.


@dataclass(frozen=True)
class Report:
    """Mean returns, with no discount. Each game starts with a blank TAP."""

    games: int
    adapting: float
    blind: float
    margin: float  # Half the width of the gain's 95% interval.
    by_style: dict[str, float]  # The gain beside each.

    @property
    def gain(self) -> float:
        return self.adapting - self.blind

    @property
    def interval(self) -> tuple[float, float]:
        return self.gain - self.margin, self.gain + self.margin

    @property
    def helps(self) -> bool:
        return self.gain > self.margin

    def __str__(self) -> str:
        verdict = "which could be luck"
        if abs(self.gain) > self.margin:
            verdict = "a real gain" if self.helps else "a real loss"
        return (
            f"In {self.games} fresh games the ally earned {self.adapting:.4g} with its TAP, and "
            f"{self.blind:.4g} with none. Adapting earned {self.gain:+.3g} ± {self.margin:.2g}, "
            f"{verdict}."
        )

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Report":
        numbers = {key: checked_real(key, stored[key]) for key in ("adapting", "blind", "margin")}
        by_style = {name: checked_real(name, gain) for name, gain in stored["by_style"].items()}
        return cls(checked_whole("games", stored["games"]), by_style=by_style, **numbers)


def measure(
    games: Games,
    styles: Sequence[str],
    new_ally: Callable[[bool], ImplantAgent],
    states: Callable[[Sequence[Any]], Any],
    steps: int,
    seed: int,
) -> Report:
    """`new_ally(adapts)` plays a batch of these games, whose observations it takes as `states`."""
    pairs, played, turns = list[Floats](), 0, max(_TURNS[0], int(_TURNS[1] * steps))
    while len(pairs) * games.count < (_GAMES[1] if played < 2 * _SHARE * steps else _GAMES[0]):
        returns = np.zeros((2, games.count))
        for adapts in False, True:
            ally, is_playing = new_ally(adapts), np.ones(games.count, dtype=bool)
            games.begin("report", seed, len(pairs))
            ally.begin(derive_seeds(games.count, "report", seed, len(pairs)))
            for _ in range(turns):
                actions = ally.choose(states(games.observations), games.legal).actions
                turn = games.step(np.where(is_playing, actions, NO_ACTION))
                ally.observe(turn.player_actions, 0, turn.rewards)
                returns[int(adapts)] += turn.rewards
                played += int(is_playing.sum())
                is_playing &= ~(turn.ended | turn.cut_off)
                if not is_playing.any():
                    break
        pairs.append(returns)
    blind, adapting = np.concatenate(pairs, axis=1)
    gains, of_game = adapting - blind, np.tile(games.styles, len(pairs))
    by_style = {str(name): float(gains[of_game == n].mean()) for n, name in enumerate(styles)}
    margin = Difference.of(gains).half_width
    return Report(len(gains), float(adapting.mean()), float(blind.mean()), margin, by_style)
