"""What can be measured of a fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from game.core.memory.habits import leader
from game.core.session import Round

RoundJson = Mapping[str, Any]  # A round, as `watch --json --trace` gives it.


class Kind(NamedTuple):
    label: str
    unit: str
    scale: float | None  # About the largest difference that one pair of fights can show, if known.
    of: Callable[["Measure", RoundJson, Sequence[str]], float]  # With the scenario's classes.
    modes: Sequence[str] = ("boss", "board", "duel")
    needs_trace: bool = True


@dataclass(frozen=True)
class Measure:
    name: str  # In KINDS.
    style: str = ""  # For `notice`.
    action: str = ""  # For `tap`.
    turn: int = 1  # For both, and for the two below.
    relic: str = ""  # For `deduced`.
    spot: str = ""  # For `notices`.

    @property
    def kind(self) -> Kind:
        return KINDS[self.name]

    @property
    def label(self) -> str:
        spoken = {key: getattr(self, key).replace("_", "-") for key in ("relic", "spot")}
        return self.kind.label.format_map(vars(self) | spoken)

    def of(self, played: Round, styles: Sequence[str] = ()) -> list[float]:
        """For each of the round's fights. `styles` are the scenario's classes."""
        kind, fights = self.kind, range(len(played.won))
        return [kind.of(self, played.as_json(n, kind.needs_trace), styles) for n in fights]

    def text(self, value: float) -> str:
        return f"{value:.1f}{self.kind.unit}"


def _notice(measure: Measure, fight: RoundJson, styles: Sequence[str]) -> float:
    """If the class never leads, every turn that was left is counted."""
    turns = fight["trace"][measure.turn - 1 :]
    readings = (t["belief"] if t.get("reads") else t.get("matches", {}) for t in turns)
    leaders = [leader({style: each.get(style, 0) for style in styles}) for each in readings]
    return 1 + leaders.index(measure.style) if measure.style in leaders else len(turns)


def _turn_of(measure: Measure, fight: RoundJson) -> Any:
    """The measure's turn, or the last if the fight was shorter."""
    return fight["trace"][: measure.turn][-1]


def _tap(measure: Measure, fight: RoundJson, _: Sequence[str]) -> float:
    return 100 * float(_turn_of(measure, fight)["tap"].get(measure.action, 0))


def _deduced(measure: Measure, fight: RoundJson, _: Sequence[str]) -> float:
    return 100 * (measure.relic in _turn_of(measure, fight)["deduced"])


def _notices(measure: Measure, fight: RoundJson, _: Sequence[str]) -> float:
    """An ally that keeps no such belief allows for no blind spot."""
    return 100 * float(_turn_of(measure, fight)["notices"].get(measure.spot, 1))


def _changed(_: Measure, fight: RoundJson, __: Sequence[str]) -> float:
    return 100 * fmean(turn["changed"] for turn in fight["trace"])


def _forecast(_: Measure, fight: RoundJson, __: Sequence[str]) -> float:
    turns = fight["trace"]
    return 100 * fmean(leader(t["forecast"]) == t["player_action"] for t in turns)


_ALLIED, _BOARD = ("boss", "board"), ("board",)
KINDS = {
    "wins": Kind("Fights won", "%", 100, lambda _, f, __: 100 * f["won"], needs_trace=False),
    "score": Kind("Mean score", "", None, lambda _, f, __: f["score"], needs_trace=False),
    "notice": Kind("Turns until it reads {style}", "", 5, _notice),
    "tap": Kind("TAP weight of {action} after turn {turn}", "%", 100, _tap, _ALLIED),
    "changed": Kind("Moves changed by knowing the player", "%", 100, _changed, _ALLIED),
    "deduced": Kind("Sure of the {relic} after turn {turn}", "%", 100, _deduced, _BOARD),
    "notices": Kind("Its chance that they notice {spot}", "%", 100, _notices, _BOARD),
    "forecast": Kind("Moves forecast exactly", "%", 100, _forecast, ["duel"]),
}
WINS, SCORE = Measure("wins"), Measure("score")
