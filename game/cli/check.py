"""`check`: validates a scenario or a bot file, and says what it understood."""

import json
from argparse import Namespace

from game.cli.console import say
from game.modes import mode_of
from game.storage.errors import one_line
from game.storage.yaml_text import read_document
from game.storage.yaml_writing import as_yaml, tree_of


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
    print(as_yaml(tree_of(understood)), end="")
