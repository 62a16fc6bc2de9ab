"""`players`: who the agents remember."""

import json
from dataclasses import dataclass

from game.cli.console import say
from game.core.memory.dossier import read_dossier
from game.modes import MODES, TYPED_NAMES, modes_typed_as
from game.storage.counter_files import list_counters
from game.storage.errors import InputError, unknown
from game.storage.players import all_players, forget_player, save_path
from game.storage.save_format import Save


@dataclass(frozen=True)
class Options:
    forget: str | None
    json: bool


def run(options: Options) -> None:
    if options.forget is not None:
        if not forget_player(options.forget):
            names = [save.name for save in all_players(say)]
            raise InputError(unknown("player", options.forget, names))
        say(f"Forgot {_printable(options.forget)}.")
    saves = all_players(say)
    if options.json:
        print(json.dumps({"players": [_summary(save) for save in saves]}))
    elif options.forget is None:
        for save in saves:
            print(f"{_printable(save.name)}: {_record(save)}")
            if runs := save.runs:
                best, won = max(run.score for run in runs), sum(run.won for run in runs)
                print(f"  runs: {len(runs)} finished, {won} won, best score {best:,}")
            for each in list_counters(save.name, say):
                print(f"  countered in {_printable(each.scenario)} by {', '.join(each.names)}")
        if not saves:
            say("No player has finished a fight yet.")


def _summary(save: Save) -> dict[str, object]:
    modes = {
        mode: {
            "played": past.played,
            "agent_wins": past.agent_wins,
            "known_to": past.known_to,
        }
        for mode, past in save.modes.items()
    }
    counters = [each._asdict() | {"path": str(each.path)} for each in list_counters(save.name, say)]
    path = str(save_path(save.name))
    dossier = {
        MODES[name].agent_role: read_dossier(save, modes_typed_as(name), say).sentences
        for name in TYPED_NAMES
    }
    runs = [run.model_dump(include={"seed", "won", "score", "level"}) for run in save.runs]
    summary = {"name": save.name, "path": path, "modes": modes, "counters": counters}
    return summary | {"dossier": dossier, "runs": runs}


def _record(save: Save) -> str:
    return "; ".join(
        f"{name}, {past.played} played, {past.agent_wins} won"
        + (" by the rival" if name in MODES and MODES[name].agent_role == "rival" else "")
        for name, past in save.modes.items()
    )


def _printable(name: str) -> str:
    return name if name.isprintable() else ascii(name)
