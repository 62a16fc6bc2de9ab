"""The list of the latest replays."""

from functools import partial

from game.core.records.latest_replays import MOST_KEPT, Kept, kept_replays
from game.core.records.replay import read_replay
from game.modes import MODES
from game.storage.errors import InputError
from game.ui import launch
from game.ui.controls.menu_list import Button, Row
from game.ui.fight.look import Look
from game.ui.looks import LOOKS
from game.ui.scenes.page import PageScene
from game.ui.scenes.scene import Stack

_PAGE = 9  # No row further than this from the focus is on the screen.


class ReplaysScene(PageScene):
    title = "Replays"
    motto = f"The latest {MOST_KEPT} fights, newest first"

    def __init__(self, stack: Stack, look: Look) -> None:
        self._kept = [kept for kept in kept_replays() if kept.mode in LOOKS]
        self._described: dict[Kept, tuple[str, str]] = {}
        self._describe_around(0)
        super().__init__(stack, look)

    def _refresh(self) -> None:
        self._describe_around(self.list.focus)
        super()._refresh()

    def _describe_around(self, focus: int) -> None:
        """Reading every file at once would hold the window up."""
        for kept in self._kept[max(0, focus - _PAGE) : focus + _PAGE]:
            if kept not in self._described:
                self._described[kept] = _describe(kept)

    def _rows(self) -> list[Row]:
        rows: list[Row] = []
        for kept in self._kept:
            name, about = self._described.get(kept, ("", ""))
            watch = partial(launch.replay, self._stack, kept.path)
            rows.append(Button(name, watch, about, f"{kept.when.astimezone():%d %b, %H:%M}"))
        return rows or [Button("Back", self._stack.pop, "None yet. Play or watch a fight first.")]


def _describe(kept: Kept) -> tuple[str, str]:
    """Its row's name, and the words beside it."""
    try:
        record = read_replay(kept.path, MODES).rounds[0]
    except InputError as error:
        return "Cannot be opened", str(error)
    look, role = LOOKS[record.mode], MODES[record.mode].agent_role
    outcome = look.outcome(record) if record.over else "Unfinished"
    return (
        f"{look.foe(record)}: {outcome}",
        f"{record.stage.title}, {kept.turns} turns, played by {record.player or record.bot}. "
        f"The {role} was {record.agent}.",
    )
