"""The list of the latest replays."""

from functools import partial

from game.core.latest_replays import MOST_KEPT, kept_replays
from game.ui import launch
from game.ui.looks import LOOKS
from game.ui.menu_list import Button, Row
from game.ui.scenes.page import PageScene


class ReplaysScene(PageScene):
    title = "Replays"
    motto = f"The latest {MOST_KEPT} fights, newest first"

    def _rows(self) -> list[Row]:
        rows: list[Row] = [
            Button(
                f"{LOOKS[kept.mode].title}, {kept.agent}",
                partial(launch.replay, self._stack, kept.path),
                f"{kept.turns} turns. Scrub through them, with the AI's mind as it was at each.",
                value=f"{kept.when.astimezone():%d %b, %H:%M}",
            )
            for kept in kept_replays()
            if kept.mode in LOOKS
        ]
        return rows or [Button("Back", self._stack.pop, "None yet. Play or watch a fight first.")]
