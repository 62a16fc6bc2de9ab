"""A run as it is played, with where it is kept: its save, and any recording."""

from dataclasses import replace
from pathlib import Path
from typing import Self

from game.core.host import Host
from game.core.jobs.job import Slices
from game.core.records.claims import Claim
from game.core.records.fight import AnyRecord
from game.core.records.replay import EXPEDITION, ReplayWriter, read_replay
from game.core.session import AnySession, Session
from game.expedition.models import RunModels
from game.expedition.player_save import add_to_records, note_lesson, remember, rivals_quote
from game.expedition.run import Run
from game.expedition.saving import RunFile
from game.expedition.scoring import Records
from game.modes import MODES
from game.storage.players import load_player
from game.storage.reading import is_present, read_start
from game.storage.save_format import Save

_RESTARTED = (
    "The rules, a model or an agent has changed since this run was saved, so this fight starts "
    "again."
)
_OVERTAKEN = "Your run has been played in another window. Continue takes it up from there."


class RunSession:
    def __init__(
        self, run: Run, models: RunModels, host: Host, file: RunFile | None = None
    ) -> None:
        self.run, self.models, self.file, self._host = run, models, file, host
        self.last_fight: AnyRecord | None = None  # That has ended in this session.
        self._replay = None
        if path := run.setup.record:
            self._replay = ReplayWriter(path, run.state.seed, _recorded(path, run))

    @classmethod
    def loaded(cls, run: Run, host: Host, file: RunFile | None = None) -> Self:
        """With every model that it needs, so that none has to be built in the middle of the run."""
        models = RunModels(run.course, host, run.setup.models)
        models.load_all(with_worths=run.setup.bot is not None)
        return cls(run, models, host, file)

    @property
    def is_watched(self) -> bool:
        return self.run.setup.bot is not None

    def is_overtaken(self) -> bool:
        """Whether another window has changed the saved run. If so, the player is told."""
        if has_changed := bool(self.file and self.file.has_changed()):
            self._host.notify(_OVERTAKEN)
        return has_changed

    def save(self) -> None:
        if self.file:
            with self._host.storing("The run is not saved."):
                self.file.save(self.run.state)

    def opening(self) -> Slices[AnySession]:
        """The present encounter, as far as it had been played."""
        game = self.models.game(self.run)
        session = yield from Session.opening(game, self._host)
        if not (yield from self.run.resuming(session)):
            self._host.notify(_RESTARTED)
            self.run.state.actions = []
            session = yield from Session.opening(game, self._host)
        return session

    def finish(self, fight: AnySession) -> None:
        """The recording and the records come first, so that a kill cannot leave a gap in them."""
        self.run.finish(fight)
        self.last_fight = fight.record
        self.record(fight, self.run.stage)
        if self.run.state.is_over and (player := self.run.setup.player):
            with self._host.storing("This run is not in the player's records."):
                add_to_records(self.run, player, self._host.notify)
        self.save()

    def players_save(self) -> Save | None:
        """As it is now. None for a guest or a bot, or if it cannot be read."""
        if player := self.run.setup.player:
            with self._host.storing("The run goes on without the player's dossier."):
                return load_player(player, self._host.notify)
        return None

    def keepsakes(self) -> list[str]:
        """Those that the player may still choose among for this run."""
        state = self.run.state
        if self.run.has_begun or state.daily or not (save := self.players_save()):
            return []
        return Records.of(save.runs, state.expedition).keepsakes(self.run.course)

    def takes_lesson(self, mode: str) -> bool:
        """Whether the player has yet to be given this mode's lesson. From now on, they have."""
        if self.is_watched or not (save := self.players_save()) or mode in save.lessons:
            return False
        with self._host.storing("The lesson may come again."):
            note_lesson(mode, save.name, self._host.notify)
        return True

    def rivals_quote(self) -> Claim:
        with self._host.storing("The rival does not quote the dossier."):
            return rivals_quote(self.run, self.players_save(), self._host.notify)
        return Claim()

    def remember(self) -> None:
        """At the start of a new run."""
        if save := self.players_save():
            with self._host.storing("The ally starts this run knowing nothing of the player."):
                remember(self.run, save, self._host.notify)

    def leave(self, fight: AnySession) -> None:
        """Record the fight so far. If the run is continued, the whole fight takes its place."""
        if fight.record.turns and not (self.file and self.file.has_changed()):
            self.record(fight, self.run.stage + 1)

    def record(self, fight: AnySession, number: int) -> None:
        if self._replay:
            with self._host.storing("This fight is not recorded."):
                record = replace(fight.record, round=number)
                self._replay.add(record, {EXPEDITION: self.run.as_json()})


def _recorded(path: Path, run: Run) -> list[AnyRecord]:
    """The run's earlier fights, if this is its recording."""
    if not (run.stage and is_present(path) and read_start(path, 1)):
        return []
    replay = read_replay(path, MODES)
    if EXPEDITION not in replay.summary or replay.seed != run.state.seed:
        return []
    played = {number: each.turns for number, each in enumerate(run.state.rounds, 1)}
    return [
        r for r in replay.rounds if r.over and not r.watched and played.get(r.round) == len(r.turns)
    ]
