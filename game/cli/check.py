"""`check`: validates a scenario or a bot file, and says what it understood."""

import json
from argparse import Namespace

import yaml

from game.cli.console import say
from game.storage.yaml_text import read_document


def run(options: Namespace) -> None:
    keys = read_document(options.file).tree.keys()
    from game.modes import mode_of  # It imports numba, which an unreadable file need not wait for.

    mode = mode_of(options.file)
    scenario_keys, bot_keys = mode.scenario_schema.model_fields, mode.bot_schema.model_fields
    if len(keys & scenario_keys.keys()) > len(keys & bot_keys.keys()):
        kind, understood = "scenario", mode.scenario(options.file)
        if options.scenario:
            say(f"warning: --scenario is for checking a bot, and {options.file} is a scenario")
    else:
        kind, understood = "bot", mode.bot_file(options.file, mode.scenario(options.scenario))
    if options.json:
        print(json.dumps({"kind": kind} | understood.model_dump(mode="json", by_alias=True)))
        return
    print(f"{options.file}: a valid {mode.name} {kind}, understood as:")
    tree = understood.model_dump(mode="json", by_alias=True, exclude_unset=True)
    print(
        yaml.safe_dump(tree, sort_keys=False, allow_unicode=True, default_flow_style=None), end=""
    )
