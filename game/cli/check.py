"""`check`: validates a scenario or a bot file, and says what it understood."""

import json
from argparse import Namespace
from typing import Any

import yaml

from game.cli.console import say
from game.modes import mode_of
from game.storage.errors import one_line
from game.storage.yaml_text import read_document


class _Dumper(yaml.SafeDumper):
    """Writes a map as rows, in the way that it is typed."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def run(options: Namespace) -> None:
    keys, shown = read_document(options.file).tree.keys(), one_line(str(options.file))
    mode = mode_of(options.file)
    scenario_keys, bot_keys = mode.scenario_schema.model_fields, mode.bot_schema.model_fields
    if len(keys & scenario_keys.keys()) > len(keys & bot_keys.keys()):
        kind, understood = "scenario", mode.scenario(options.file)
        if options.scenario:
            say(f"warning: --scenario is for checking a bot, and {shown} is a scenario")
    else:
        kind, understood = "bot", mode.bot_file(options.file, mode.scenario(options.scenario))
    if options.json:
        print(json.dumps({"kind": kind} | understood.model_dump(mode="json", by_alias=True)))
        return
    print(f"{shown}: a valid {mode.name} {kind}, understood as:")
    tree = understood.model_dump(mode="json", by_alias=True, exclude_unset=True)
    layout: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "default_flow_style": None}
    print(yaml.dump(tree, Dumper=_Dumper, **layout), end="")
