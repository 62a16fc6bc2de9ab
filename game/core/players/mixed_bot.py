"""The workshop's bot: a mix of classes, some noise, and perhaps a change of style."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from game.core.mode import AnyMode
from game.core.players.lineup import Entry, Player
from game.storage.schema import nested
from game.storage.yaml_text import FORMAT_VERSION

FIRST, LATER = "first", "later"
_PLAIN_STYLES = ("melee", "physical", "ranged")  # A new bot takes these, if the scenario has them.
Shares = Mapping[str, float]


@dataclass(frozen=True)
class MixedBot:
    weights: Mapping[str, float]  # By class. With none above 0, it uses them evenly.
    later: str  # The class that it changes to,
    change_after: int = 0  # after so many turns. With 0 it never does.
    alternates: bool = False  # Whether it then changes back and forth, as often.
    noise: float = 0.05  # The share of its turns on which it acts at random.

    @classmethod
    def usual(cls, scenario: Any) -> "MixedBot":
        styles = sorted(scenario.styles, key=lambda style: style not in _PLAIN_STYLES)
        return cls({styles[0]: 1.0}, later=styles[1 % len(styles)])

    def shares(self, scenario: Any) -> dict[str, float]:
        total, styles = sum(self.weights.values()), scenario.styles
        return {s: self.weights.get(s, 0) / total if total else 1 / len(styles) for s in styles}

    def files(self, mode: AnyMode, scenario: Any) -> dict[str, dict[str, Any]]:
        """What a bot file would hold for each of its styles, by the file's name."""
        mixes = {FIRST: self.shares(scenario)}
        if self.change_after:
            mixes[LATER] = {style: float(style == self.later) for style in scenario.styles}
        heading = {"version": FORMAT_VERSION, "mode": mode.typed_as}
        return {
            name: heading | {"name": name} | mode.mixed_bot(scenario, mix, self.noise)
            for name, mix in mixes.items()
        }

    def spec(self, scenario: Any) -> str:
        """The value of `--bot` that would play those files."""
        changes = self._changes(scenario).items()
        return FIRST + "".join(f":{name}@{turn}" for turn, name in changes)

    def entry(self, mode: AnyMode, scenario: Any) -> Entry:
        words, players = mode.vocabulary(scenario), dict[str, Player]()
        for name, tree in self.files(mode, scenario).items():
            players[name] = mode.bot_player(nested((), mode.bot_schema, tree, words), words)
        turns = {1: FIRST} | self._changes(scenario)
        return Entry(self.spec(scenario), {turn: players[name] for turn, name in turns.items()})

    def describe(self, scenario: Any) -> str:
        shares = {style: share for style, share in self.shares(scenario).items() if share}
        mix = ", ".join(s if share == 1 else f"{share:.0%} {s}" for s, share in shares.items())
        if not self.change_after:
            return mix
        if self.alternates:
            return f"{mix} and {self.later} by turns, {self.change_after} each"
        return f"{mix}, then {self.later} after turn {self.change_after}"

    def _changes(self, scenario: Any) -> dict[int, str]:
        every = self.change_after
        turns = range(every + 1, scenario.turn_limit + 1, every) if every else range(0)
        return dict(zip(turns if self.alternates else turns[:1], cycle((LATER, FIRST))))


def with_noise(weights: Shares, actions: Sequence[str], noise: float) -> dict[str, float]:
    """Weights for a bot file, with the share `noise` spread evenly over all the actions."""
    noisy = {a: (1 - noise) * weights.get(a, 0) + noise / len(actions) for a in actions}
    return {name: round(weight, 4) for name, weight in noisy.items() if round(weight, 4)}


def evenly(classes: Mapping[str, str | None], mix: Shares) -> dict[str, float]:
    """Each class's share, split among its actions."""
    sizes = list(classes.values())
    return {name: mix[style] / sizes.count(style) for name, style in classes.items() if style}
