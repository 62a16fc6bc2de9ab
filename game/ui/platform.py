"""What the window needs of the place where it runs: a desktop, or a browser."""

from pathlib import Path

from game.core.jobs.job import Slices
from game.ui.display import Display

# What a desktop has installed, and a browser fetches when it is first needed.
MODELS, PILLOW = "models", "pillow"


class Platform:
    """The default, which is a desktop."""

    has_terminal = True  # In which a command can report bad input.
    why_no_compiler = ""  # If numba cannot run here, so that nothing can be built: what to do.

    def open_display(self) -> Display:
        return Display()

    def fetching(self, part: str) -> Slices[None]:
        """Pauses until the part is here. Raises InputError if it cannot be had."""
        yield from ()

    def hand_over(self, path: Path, *others: Path) -> str:
        """Give the user files that were written for them. Returns words that say where they are."""
        return f"Saved {path}"
