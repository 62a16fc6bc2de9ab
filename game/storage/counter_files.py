"""A player's counters are in a folder beside their save, in a model file for each set of rules."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from game.storage.errors import InputError
from game.storage.model_file import Arrays, read_model
from game.storage.players import Notify, save_path

KIND = "counters"  # In place of a mode's name.

Content = TypeVar("Content")


class Listing(NamedTuple):
    path: Path
    scenario: str  # Its title.
    names: list[str]


def counter_folder(player: str, within: Path | None = None) -> Path:
    beside_save = save_path(player).with_suffix(f".{KIND}")
    return within / beside_save.name if within else beside_save


def read_counters(path: Path, unpack: Callable[[Arrays], Content]) -> Content:
    advice = "Delete it, and learn again with `build_model --player`."
    return read_model(path, KIND, path.stem.removeprefix(f"{KIND}-"), unpack, advice)


def names_in(arrays: Arrays) -> list[str]:
    names = arrays["names"]
    if not (names.ndim == 1 and names.dtype.kind == "U" and all(map(str.isprintable, names))):
        raise ValueError("its names are not text")
    return names.tolist()


def list_counters(player: str, notify: Notify) -> list[Listing]:
    found = []
    for path in sorted(counter_folder(player).glob(f"{KIND}-*.npz")):
        try:
            title, names = read_counters(path, lambda a: (str(a["scenario"]), names_in(a)))
            found.append(Listing(path, title, names))
        except InputError as error:  # One unreadable file must not hide the others.
            notify(str(error))
    return [listing for listing in found if listing.names]
