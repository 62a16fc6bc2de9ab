"""A run in the window, with where it is kept. Trouble with a file is a notice, and play goes on."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.core.records.fight import AnyRecord
from game.core.records.replay import EXPEDITION, ReplayWriter, read_replay
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.expedition.saving import RunFile
from game.modes import ALL_MODES
from game.storage.players import Notify
from game.storage.reading import is_present, read_start
from game.ui.controls.playback import Playback
from game.ui.playthrough import Playthrough, WindowHost
from game.ui.scenes.loading import StartBuild

_RESTARTED = (
    "The rules, a model or an agent has changed since this run was saved, so this fight starts "
    "again."
)
_OVERTAKEN = "Your run has been played in another window. Continue takes it up from there."


@dataclass(frozen=True)
class Departure:
    """What the command line asked for."""

    run: Run
    player: str | None  # Whose save it goes into. None for a guest or a bot.
    record: Path | None = None
    is_new: bool = True  # Whether it is to start even if the player has a run to continue.


class Journey:
    def __init__(
        self, departure: Departure, file: RunFile | None, notify: Notify, start_build: StartBuild
    ) -> None:
        """Any model that is missing is built here, so call it from the loading screen."""
        self.run, self.player, self.file = departure.run, departure.player, file
        self.playback = Playback()  # A watcher's speed lasts from fight to fight.
        self._host = WindowHost(notify, start_build)
        self.models = RunModels(self._host, self.run.cast.models)
        self.models.load_all(with_worths=self.is_watched)
        self._replay = None
        if path := departure.record:
            self._replay = ReplayWriter(path, self.run.state.seed, _recorded(path, self.run))

    @property
    def is_watched(self) -> bool:
        return self.run.cast.bot is not None

    def is_overtaken(self) -> bool:
        """Whether another window has changed the saved run. If so, the player is told."""
        if has_changed := bool(self.file and self.file.has_changed()):
            self._host.notify(_OVERTAKEN)
        return has_changed

    def save(self) -> None:
        if self.file:
            with self._host.storing("The run is not saved."):
                self.file.save(self.run.state)

    def fight(self) -> Playthrough:
        """The present encounter, as far as it had been played."""
        opening = self.run.opening()
        opening = replace(opening, setup=replace(opening.setup, player=self.player))
        game = self.models.game(self.run, opening)
        play = Playthrough(opening, self._host.notify, game=game)
        if not self.run.resume(play.session):
            self._host.notify(_RESTARTED)
            self.run.state.actions = []
            play = Playthrough(opening, self._host.notify, game=game)
        return play

    def finish(self, play: Playthrough) -> None:
        """The recording comes first, so that a kill cannot leave a gap in it."""
        self.run.finish(play.session)
        self._record(play, self.run.stage)
        self.save()

    def leave(self, play: Playthrough) -> None:
        """Record the fight so far. If the run is continued, the whole fight takes its place."""
        if play.record.turns and not (self.file and self.file.has_changed()):
            self._record(play, self.run.stage + 1)

    def _record(self, play: Playthrough, number: int) -> None:
        if self._replay:
            with self._host.storing("This fight is not recorded."):
                record = replace(play.record, round=number)
                self._replay.add(record, {EXPEDITION: self.run.as_json()})


def _recorded(path: Path, run: Run) -> list[AnyRecord]:
    """The run's earlier fights, if this is its recording."""
    if not (run.stage and is_present(path) and read_start(path, 1)):
        return []
    replay = read_replay(path, ALL_MODES)
    if EXPEDITION not in replay.summary or replay.seed != run.state.seed:
        return []
    played = {number: each.turns for number, each in enumerate(run.state.rounds, 1)}
    return [
        r for r in replay.rounds if r.over and not r.watched and played.get(r.round) == len(r.turns)
    ]
