"""Parses the command line, once, into its command's `Options`."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from game import __version__
from game.cli.flags import add_commands
from game.cli.parser import Parser
from game.core.records.replay import EXPEDITION
from game.core.setup import Setup, fresh_seed
from game.modes import TYPED_NAMES, mode_of
from game.storage.errors import InputError
from game.storage.players import clean_name


def parse(arguments: Sequence[str] | None) -> Callable[[], None]:
    """The command, ready to run."""
    command, options = options_of(arguments)
    return partial(command.run, options)


def options_of(arguments: Sequence[str] | None) -> tuple[ModuleType, Any]:
    """The command's module, and its `Options`, each field of which is the flag of that name."""
    flags = vars(make_parser().parse_args(arguments))
    command = import_module(f"game.cli.{flags['command']}")  # Only this one, for a quick start.
    names = (each.name for each in fields(command.Options))
    options = {name: _setup(flags) if name == "setup" else flags[name] for name in names}
    return command, command.Options(**options)


def _setup(flags: dict[str, Any]) -> Setup:
    given = {each.name: flags[each.name] for each in fields(Setup) if each.name in flags}
    if not given["mode"]:
        given["mode"] = mode_of(given["scenario"]).typed_as if given["scenario"] else TYPED_NAMES[0]
    if given["seed"] is None:
        given["seed"] = fresh_seed()
    if given.get("player") is not None:
        given["player"] = clean_name(given["player"])
    given["overrides"] = dict(given["overrides"])
    is_daily, typed = given.pop("daily", False), flags.get("given", {})
    if (is_daily or "level" in typed) and given["mode"] != EXPEDITION:
        raise InputError(f"--{'daily' if is_daily else 'level'} is for the expedition")
    return _daily(Setup(**given), typed) if is_daily else Setup(**given)


def _daily(setup: Setup, typed: dict[str, Any]) -> Setup:
    daily = setup.of_today()
    for flag in "seed", "difficulty", "level", "scenario", "agent", "rival":
        if flag in typed and typed[flag] != getattr(daily, flag):
            raise InputError(f"the daily run is the same for everyone, so it takes no --{flag}")
    return daily


def make_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="adaptive-arena",
        description="A game whose AI learns how you play. With no command, opens the menu.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.set_defaults(command="menu")
    add_commands(parser)
    return parser
