"""A run in the window, with where it is kept. Trouble with a file is a notice, and play goes on."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.core.replay import EXPEDITION, ReplayWriter
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.expedition.saving import save_run
from game.storage.players import Notify
from game.ui.playback import Playback
from game.ui.playthrough import Playthrough, WindowHost
from game.ui.scenes.loading import StartBuild

_RESTARTED = (
    "The game or its models have changed since this run was saved, so this fight starts again."
)


@dataclass(frozen=True)
class Departure:
    """What the command line asked for."""

    run: Run
    player: str | None  # Whose save it goes into. None for a guest or a bot.
    record: Path | None = None
    is_new: bool = True  # Whether it is to start even if the player has a run to continue.


class Journey:
    def __init__(self, departure: Departure, notify: Notify, start_build: StartBuild) -> None:
        """Any model that is missing is built here, so call it from the loading screen."""
        self.run, self.player = departure.run, departure.player
        self.playback = Playback()  # A watcher's speed lasts from fight to fight.
        self._host = WindowHost(notify, start_build)
        self.models = RunModels(self._host, self.run.cast.models)
        self.models.load_all(with_worths=self.is_watched)
        self._replay = departure.record and ReplayWriter(departure.record, self.run.state.seed)

    @property
    def is_watched(self) -> bool:
        return self.run.cast.bot is not None

    def save(self) -> None:
        if self.player:
            with self._host.storing("The run is not saved."):
                save_run(self.player, self.run.state, self._host.notify)

    def fight(self) -> Playthrough:
        """The present encounter, as far as it had been played."""
        opening = self.run.opening()
        game = self.models.game(self.run, opening)
        play = Playthrough(opening, self._host.notify, game=game)
        if not self.run.resume(play.session):
            self._host.notify(_RESTARTED)
            self.run.state.actions = []
            play = Playthrough(opening, self._host.notify, game=game)
        play.record.player = self.player
        return play

    def finish(self, play: Playthrough) -> None:
        self.run.finish(play.session)
        self.save()
        if self._replay:
            with self._host.storing("This fight is not recorded."):
                record = replace(play.record, round=self.run.stage)
                self._replay.add(record, {EXPEDITION: self.run.as_json()})
