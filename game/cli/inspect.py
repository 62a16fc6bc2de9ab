"""`inspect`: what a built model holds and chooses, at one moment of a fight."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from game.cli.console import TERMINAL
from game.cli.workshop import game_to_look_into
from game.core.compare.model_cache import ModelCache
from game.core.setup import Setup
from game.workshop.ally_probe import MIXES
from game.workshop.inspection import inspect
from game.workshop.state import A, first_pair

_BAR = 20  # Characters.
_WIDTH = 100
_WORTH_LISTING = 0.1  # The chance of a relic.


@dataclass(frozen=True)
class Options:
    setup: Setup
    where: Sequence[tuple[str, str]]
    json: bool


def run(options: Options) -> None:
    game, models = game_to_look_into(options.setup), ModelCache()
    if options.setup.bot is None:
        game = first_pair(game)[A]
    models.loaded(game, TERMINAL)
    found = inspect(models, game, options.where)
    if options.json:
        print(json.dumps(found))
        return
    print("{agent} at turn {turn} of seed {seed}. The player is a bot: {bot}.".format_map(found))
    (_print_ally if "tap" in found else _print_rival)(found)
    print()
    print(textwrap.fill(f"--where can set: {', '.join(found['features'])}.", _WIDTH))


def _print_ally(found: Mapping[str, Any]) -> None:
    print()
    for name, unit in found["units"].items():
        print(f"  {name}: " + "health {health}, column {column}, row {row}".format_map(unit))
    _print_bars("TAP", found["tap"], "{:.0%}")
    _print_bars("Belief", found["belief"], "{:.0%}")
    if "options" in found:
        _print_search(found)
    else:
        _print_bars("Action values", found["values"], "{:.1f}", are_shares=False)
    print()
    for title, key in ("MDP", "mdp_actions"), ("POMDP", "pomdp_actions"):
        print(f"{title} set: {', '.join(found[key]) or 'none'}")
    print("It chooses {action}. With no model of the player: {blind_action}.".format_map(found))
    _print_map(found["map"])


def _print_search(found: Mapping[str, Any]) -> None:
    relics = {name: chance for name, chance in found["relics"].items() if chance >= _WORTH_LISTING}
    _print_bars("The chance that the player carries", relics, "{:.0%}")
    _print_bars("The chance that the player notices", found["notices"], "{:.0%}")
    values = {each["move"]: each["value"] for each in found["options"]}
    title = (
        f"Action values: the best use of each ability, after {found['simulations']:,} simulations"
    )
    _print_bars(title, values, "{:.1f}", are_shares=False)
    chances = {each["move"]: each["chance"] for each in found["expected"]}
    _print_bars("The replies that it expects", chances, "{:.0%}")


def _print_map(points: list[dict[str, Any]]) -> None:
    """A triangle, with one class at each corner."""
    actions = list(dict.fromkeys(point["action"] for point in points))
    letters = {action: chr(ord("A") + number) for number, action in enumerate(actions)}
    rows = [list(row) for _, row in groupby(zip(MIXES, points, strict=True), lambda p: p[0][0])]
    top, left, right = (
        max(mix := point["mix"], key=mix.get)
        for _, point in (rows[0][0], rows[-1][0], rows[-1][-1])
    )
    width = 4 * len(rows)
    print(
        f"\nIts choice over all mixes of style: {', '.join(f'{v} {k}' for k, v in letters.items())}"
    )
    print(top.center(width).rstrip())
    for row in rows:
        print("   ".join(letters[point["action"]] for _, point in row).center(width).rstrip())
    print(f"{left} {right.rjust(width - len(left) - 2)}")


def _print_rival(found: Mapping[str, Any]) -> None:
    _print_bars("The player's moves, by class", found["mix"], "{:.0%}")
    cosines = {name: profile["cosine"] for name, profile in found["profiles"].items()}
    _print_bars(f"Profile matches (threshold {found['threshold'] or 0:.2f})", cosines, "{:.2f}")
    title = f"Weights of the profile {found['profile'] or 'default'}"
    _print_bars(title, found["weights"], "{:.0f}", are_shares=False)
    _print_bars("Forecast of the player's move", found["forecast"], "{:.0%}")
    _print_bars(f"Its own move, by the system {found['system']}", found["chances"], "{:.0%}")
    print(f"\nIt chooses {found['action']}.")


def _print_bars(
    title: str, values: Mapping[str, float], form: str, are_shares: bool = True
) -> None:
    if not values:
        return
    low, high = (0, 1) if are_shares else (min(values.values()), max(values.values()))
    print(f"\n{title}")
    for name, value in values.items():
        bar = "#" * round(_BAR * (value - low) / ((high - low) or 1))
        print(f"  {name:<{max(map(len, values))}} {form.format(value):>7} {bar}".rstrip())
