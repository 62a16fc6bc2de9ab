"""A player's run, in a file beside their save."""

from pathlib import Path

from game.expedition.state import FORMAT_VERSION, RunState
from game.storage.atomic import write_atomically
from game.storage.damaged import set_aside
from game.storage.json_text import explain, read_json
from game.storage.players import Notify, save_path
from game.storage.reading import is_present

MOST_BYTES = 5_000_000


def run_path(player: str) -> Path:
    return save_path(player).with_suffix(".run.json")


def load_run(player: str, notify: Notify) -> RunState | None:
    """Raises InputError for a file that must be left alone, such as one from a newer version."""
    if not is_present(path := run_path(player)):
        return None
    try:
        return RunState.model_validate(read_json(path, "run", FORMAT_VERSION, MOST_BYTES))
    except ValueError as damage:
        notify(f"{path} is damaged ({explain(damage)}), so its run is lost. {set_aside(path)}")
        return None


def save_run(player: str, state: RunState, notify: Notify) -> None:
    load_run(player, notify)  # So that a newer or a damaged file is not overwritten.
    write_atomically(run_path(player), state.model_dump_json().encode())
