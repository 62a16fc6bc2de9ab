"""Where the game keeps its compiled code."""

from pathlib import Path

from game.storage.folders import user_folder


def kernel_cache() -> Path:
    """`ai.compiling` keeps it fresh and bounded, and does without it if it cannot be written."""
    return user_folder("compiled")
