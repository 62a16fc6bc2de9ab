"""A player's run, in a file beside their save. No game replaces progress that it has not read."""

from game.board.mode import BOARD
from game.core.memory.saving import PlayerSave
from game.core.mode import AnyMode
from game.core.models.building import Scenario
from game.duel.mode import DUEL as DUEL_MODE
from game.expedition.state import FORMAT_VERSION, RunState
from game.storage.atomic import write_atomically
from game.storage.damaged import set_aside
from game.storage.errors import InputError
from game.storage.interrupts import uninterrupted
from game.storage.json_text import explain, read_json
from game.storage.players import Notify, save_path, saves_locked, updating
from game.storage.reading import is_present, read_whole
from game.storage.save_format import History, Save

MOST_BYTES = 5_000_000


class UnfitRunError(InputError):
    """The run is whole, but the game's files no longer have all that it names."""


class RunFile:
    def __init__(self, player: str, notify: Notify) -> None:
        self.path = save_path(player).with_suffix(".run.json")
        self._player, self._notify = player, notify
        self._seen: bytes | None = None  # What was last loaded or saved through this object.

    def load(self) -> RunState | None:
        """Raises InputError for a file that must be left alone, such as a newer version's."""
        if self._content() is None:
            return None
        with saves_locked():
            state, self._seen = self._read(), self._content()
            if state and (cause := state.misfit()):
                advice = "The file is left as it is, and opens once the game's files fit it again"
                raise UnfitRunError(f"{self.path}: cannot be continued: {cause}. {advice}.")
            if state and state.version == 1:
                self._upgrade(state)
            if state:
                state.version = FORMAT_VERSION
        return state

    def has_changed(self) -> bool:
        """Whether it holds a run that has not been loaded or saved through this object."""
        try:
            if self._content() in (None, self._seen):
                return False
            with saves_locked():
                return self._read() is not None
        except InputError:
            return True

    def save(self, state: RunState) -> None:
        content = state.model_dump_json().encode()
        with saves_locked():
            if self.has_changed():
                self._read()  # It may have a better reason to give.
                raise InputError(f"{self.path}: another window has changed it")
            write_atomically(self.path, content)
            self._seen = content

    def _content(self) -> bytes | None:
        return read_whole(self.path, MOST_BYTES) if is_present(self.path) else None

    def _read(self) -> RunState | None:
        try:
            return RunState.model_validate(read_json(self.path, "run", FORMAT_VERSION, MOST_BYTES))
        except ValueError as damage:
            cause = f"{self.path} is damaged ({explain(damage)}), so its run cannot go on."
            self._notify(f"{cause} {set_aside(self.path)}")
            return None

    def _upgrade(self, state: RunState) -> None:
        """Version 1 kept a run's fights out of the player's save, and so out of the dossier."""
        course, boards, duels = state.course(), state.boards, state.duels
        with uninterrupted():
            with updating(self._player, self._notify) as save:
                if boards:
                    scenario, wins = course.scenarios[boards[-1].encounter], [r.won for r in boards]
                    self._add_fights(save, state, BOARD, scenario, wins)
                if duels:
                    wins = [each.score < 0 for each in duels]
                    self._add_fights(save, state, DUEL_MODE, course.duel, wins)
            state.version = FORMAT_VERSION
            self.save(state)

    def _add_fights(
        self, save: Save, state: RunState, mode: AnyMode, scenario: Scenario, wins: list[bool]
    ) -> None:
        """`wins` are the agent's. A save that has no memory of the mode takes the run's."""
        history = save.modes.setdefault(mode.name, History())
        history.played += len(wins)
        history.agent_wins += sum(wins)
        if not history.memories:
            agent = mode.agent(None, scenario, state.difficulty)
            own = PlayerSave(self._player, mode, scenario, agent, self._notify)
            own.put(save, state.memory(mode.name))
