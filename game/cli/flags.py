"""The commands, and each one's flags."""

import argparse
from pathlib import Path
from typing import Any

from game.cli.parser import assignment, picture_size, whole_number
from game.core.records.replay import EXPEDITION
from game.core.setup import DEFAULT_BOT, DEFAULT_PLAYER, DIFFICULTIES, MOST_SEED
from game.expedition.levels import Level
from game.modes import MODES, TYPED_NAMES
from game.storage.folders import typed_path

_WITH_EXPEDITION = (*TYPED_NAMES, EXPEDITION)
_AGENTS = (
    "; ".join(f"{name}: {', '.join(a.name for a in mode.agents)}" for name, mode in MODES.items())
    + " (the first is the default); a duel's script, such as script-1; or FILE.py:Class"
)


def add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, summary: str, *aliases: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, aliases=aliases, help=summary, description=summary)
        added.set_defaults(command=name)
        return added

    _play_flags(command("play", "play a fight or an expedition in the window"))
    _watch_flags(command("watch", "watch a bot play, in the window or as text or JSON"))
    _tour_flags(command("tour", "a ten-minute tour of how the AI works, in the window"))
    _workshop_flags(command("workshop", "turn the AI's knobs, and compare settings, in the window"))
    _inspect_flags(command("inspect", "print what a model holds and chooses at one moment"))
    _replay_flags(command("replay", "open a recorded match, in the window or as text or JSON"))
    _build_flags(command("build_model", "precompute the agents' policies", "build-model"))
    _evaluate_flags(command("evaluate", "rank agents, and measure what modelling the player earns"))
    _experiment_flags(command("experiment", "reproduce both papers, and write a report"))
    _check_flags(command("check", "validate a scenario, an expedition, equipment, a bot or a tour"))
    _players_flags(command("players", "list the players that the agents remember, or forget one"))
    _web_flags(command("web", "write a static site that plays the game in a browser"))


def _seed(parser: argparse.ArgumentParser, seed: int | None) -> None:
    default = "a new one each time" if seed is None else seed
    parser.add_argument(
        "--seed",
        type=whole_number(0, MOST_SEED),
        default=seed,
        metavar="N",
        help=f"default: {default}",
    )


def _seed_and_scenario(parser: argparse.ArgumentParser, seed: int | None) -> None:
    _seed(parser, seed)
    parser.add_argument("--scenario", type=typed_path, metavar="FILE", help="rules of your own")


def _models(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--models", type=typed_path, metavar="DIR", help="look here first for a model"
    )


def _json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _match_flags(parser: argparse.ArgumentParser, seed: int | None = None) -> None:
    parser.add_argument("mode", type=str.lower, choices=_WITH_EXPEDITION)
    parser.add_argument("--agent", metavar="NAME", help=_AGENTS)
    parser.add_argument(
        "--rival", metavar="NAME", help="in an expedition, where --agent is the ally"
    )
    parser.add_argument("--player", metavar="NAME", help="load and save what is known of them")
    parser.add_argument("--record", type=typed_path, metavar="FILE", help="save a replay")
    _seed_and_scenario(parser, seed)
    _models(parser)
    _variation_flags(parser)
    parser.add_argument(
        "--level",
        type=whole_number(1, len(Level)),
        default=1,
        metavar="N",
        help=f"of an expedition, from 1 to {len(Level)}: each adds a rule",
    )
    parser.add_argument(
        "--daily", action="store_true", help="the expedition that everyone has on this UTC date"
    )


def _play_flags(parser: argparse.ArgumentParser) -> None:
    _match_flags(parser)
    parser.set_defaults(player=DEFAULT_PLAYER)


def _variation_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        dest="overrides",
        action="append",
        default=[],
        type=assignment,
        metavar="KEY=VALUE",
        help="change tap_decay, or a key under the scenario's `online`",
    )
    parser.add_argument(
        "--relic",
        dest="relics",
        action="append",
        default=[],
        metavar="NAME",
        help="once for each that the player carries in a board fight; in a duel, a weapon's class",
    )
    parser.add_argument(
        "--difficulty",
        type=str.lower,
        choices=DIFFICULTIES,
        help="scales the boss (default: normal), or picks the rival (default: hard)",
    )


def _tour_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=typed_path, metavar="FILE", help="chapters of your own"
    )
    _seed(parser, seed=1)
    _models(parser)


def _workshop_flags(parser: argparse.ArgumentParser, nargs: str | None = "?") -> None:
    parser.add_argument("mode", nargs=nargs, type=str.lower, choices=TYPED_NAMES)
    parser.add_argument("--agent", metavar="NAME", help="default: the improved one")
    _seed_and_scenario(parser, seed=1)
    _models(parser)
    _variation_flags(parser)


def _inspect_flags(parser: argparse.ArgumentParser) -> None:
    _workshop_flags(parser, nargs=None)
    parser.add_argument("--bot", metavar="SPEC", help="who has played so far, as for `watch`")
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        type=assignment,
        metavar="FEATURE=VALUE",
        help="such as turn=12, ranged=80%% or ally.health=20; the output lists the features",
    )
    _json(parser)


def _evaluate_flags(parser: argparse.ArgumentParser) -> None:
    add, count = parser.add_argument, whole_number(1, 10_000)
    add("mode", type=str.lower, choices=TYPED_NAMES)
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--agent", dest="agents", metavar="NAME", help=f"once for each. {_AGENTS}", **many)
    add("--bot", dest="bots", metavar="SPEC", help="once for each (default: all that fit)", **many)
    add("--series", type=count, default=500, metavar="N", help="for each cell (default: 500)")
    add("--rounds", type=count, default=1, metavar="N", help="fights in a row, with one memory")
    add(
        "--builds",
        type=whole_number(1, 100),
        default=1,
        metavar="N",
        help="the stored model, and then models built from the seeds 1, 2 and so on",
    )
    add(
        "--out",
        type=typed_path,
        default=Path("results"),
        metavar="DIR",
        help="for the CSV and plot",
    )
    _seed_and_scenario(parser, seed=1)
    _models(parser)
    _variation_flags(parser)
    _json(parser)


def _experiment_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "study",
        nargs="?",
        type=str.lower,
        choices=("implant", "cdms", EXPEDITION),
        help="default: both papers",
    )
    add("--agent", metavar="FILE.py:Class", help="measure your own agent, and run nothing else")
    add("--out", type=typed_path, default=Path("results"), metavar="DIR", help="default: results")
    add(
        "--rounds",
        type=whole_number(2, 10_000),
        default=1000,
        metavar="N",
        help="fights for each bot (default: 1000); fewer also shorten the builds and searches",
    )
    _seed_and_scenario(parser, seed=1)
    _models(parser)
    _json(parser)


def _check_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=typed_path, metavar="FILE")
    parser.add_argument(
        "--scenario", type=typed_path, metavar="FILE", help="the rules that a bot is for"
    )
    _json(parser)


def _players_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--forget", metavar="NAME", help="delete all that is known of this player")
    _json(parser)


def _web_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=typed_path, required=True, metavar="DIR", help="the folder to write it in")
    add(
        "--runtime",
        type=typed_path,
        metavar="FOLDER",
        help="a distribution of Pyodide, to copy into the site (default: load the official one)",
    )


def _watch_flags(parser: argparse.ArgumentParser) -> None:
    _match_flags(parser, seed=1)
    add, count = parser.add_argument, whole_number(1, 10**6)
    add(
        "--bot",
        default=DEFAULT_BOT,
        metavar="SPEC",
        help="melee (default), ranged, healer, planner, careless, trickster or baiter (duel), "
        "one of the scenario's own, a bot file, an agent's name or FILE.py:Class; "
        "melee:ranged@15 changes style at turn 15; melee,ranged take turns by round",
    )
    add("--rounds", type=count, default=1, metavar="N", help="fights in a row, with one memory")
    add("--series", type=count, default=1, metavar="N", help="repeats, each with a fresh memory")
    add(
        "--versus",
        metavar="NAME",
        help="a second agent, or FILE.py:Class, with the same bot and seed",
    )
    _text_flags(parser)
    add(
        "--screenshot",
        type=typed_path,
        metavar="FILE.png",
        help="save a picture, and open no window",
    )
    add("--turn", type=whole_number(0, 10**6), metavar="N", help="the turn after which to take it")
    add("--size", type=picture_size, metavar="WxH", help="its size (default: 1280x720)")


def _text_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--headless", action="store_true", help="print text, and open no window")
    _json(parser)
    parser.add_argument("--trace", action="store_true", help="list every turn")


def _replay_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=typed_path, metavar="FILE")
    _text_flags(parser)
    parser.add_argument(
        "--export", type=typed_path, metavar="FILE.gif", help="write a fight as an animation"
    )
    parser.add_argument(
        "--round",
        type=whole_number(1, 10**9),
        metavar="N",
        help="the one to export; default: the last",
    )


def _build_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "mode", nargs="?", type=str.lower, choices=_WITH_EXPEDITION, help="default: boss and duel"
    )
    parser.add_argument("--out", type=typed_path, metavar="DIR", help="default: the user's folder")
    parser.add_argument(
        "--jobs", type=whole_number(1, 1024), metavar="N", help="default: all cores"
    )
    parser.add_argument(
        "--player", metavar="NAME", help="learn a counter to this player from their recorded duels"
    )
    _seed_and_scenario(parser, seed=0)
    _models(parser)
    _json(parser)
