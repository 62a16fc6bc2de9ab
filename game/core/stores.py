"""Where a session's rounds are kept: the player's save, a replay file, and the latest replays."""

from dataclasses import dataclass, field
from typing import Any, Self

from game.core.agent import Memory
from game.core.game import AnyGame
from game.core.host import Host
from game.core.memory.saving import Fought, PlayerSave
from game.core.records.fight import AnyRecord
from game.core.records.latest_replays import keep_replay
from game.core.records.replay import ReplayFullError, ReplayWriter


@dataclass
class Stores:
    """By default it stores nothing."""

    host: Host = field(default_factory=Host)
    save: PlayerSave | None = None
    replay: ReplayWriter | None = None
    rounds: int = 1  # That the replay is expected to hold.
    keeps_latest: bool = False

    @classmethod
    def of(cls, game: AnyGame, host: Host, keeps_latest: bool = False) -> Self:
        """The save and the replay that its setup names."""
        setup, stores = game.setup, cls(host, keeps_latest=keeps_latest)
        if setup.player:
            stores.save = PlayerSave(setup.player, game.mode, game.written, game.agent, host.notify)
        if setup.record:
            stores.replay, stores.rounds = ReplayWriter(setup.record, setup.seed), setup.rounds
        return stores

    @property
    def needs_records(self) -> bool:
        return self.keeps_latest or self.replay is not None

    def load(self) -> Memory | None:
        """A save that cannot be read is not written either."""
        save, self.save = self.save, None
        if save:
            with self.host.storing("Nothing is loaded or saved for this player."):
                memory, self.save = save.load(), save
                return memory
        return None

    def reload(self) -> Memory | None:
        """None unless the save holds another memory than the agent's."""
        if self.save:
            with self.host.storing("The agent goes on with what it knows."):
                return self.save.load() if self.save.is_outdated() else None
        return None

    def save_fight(self, fought: Fought) -> None:
        if self.save:
            with self.host.storing("This fight is not in the player's save."):
                self.save.store(fought)

    def save_replays(self, seed: int, record: AnyRecord, summary: dict[str, Any]) -> None:
        if self.keeps_latest:
            with self.host.storing("This fight has no replay."):
                keep_replay(seed, record, summary)
        if self.replay:
            with self.host.storing("This fight is not recorded."):
                try:
                    self.replay.add(record, summary, max(0, self.rounds - record.round))
                except ReplayFullError as full:
                    self.replay = None
                    self.host.notify(str(full))

    def close(self) -> None:
        if self.replay:
            with self.host.storing("The last fights are not recorded."):
                self.replay.close()
