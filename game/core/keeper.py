"""Carries a named player's memory between a match and their save."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from game.core.mode import Match
from game.storage.players import (
    MOST_FIGHTS,
    Fight,
    History,
    Notify,
    load_player,
    save_path,
    set_aside,
    updating,
)


@dataclass(frozen=True)
class Keeper:
    player: str
    mode: str
    agent: str
    match: Match  # A batch of one.
    notify: Notify

    @property
    def _key(self) -> str:
        return f"{self.match.stage.title} / {self.agent}"

    def load(self) -> History:
        """Give the agent what it knew. Call this before the match begins."""
        history = load_player(self.player, self.notify).modes.get(self.mode, History())
        try:
            self.match.recall(history.memories.get(self._key, {}))
        except ValueError as error:
            set_aside(save_path(self.player), error, self.notify)
            return History()
        return history

    def save(self, trace: list[dict[str, Any]]) -> None:
        """Store the fight that has just ended, given its trace, and what the agent now knows."""
        won, scores, _ = self.match.results()
        fight = Fight(
            when=datetime.now(UTC).isoformat(timespec="seconds"),
            scenario=self.match.stage.title,
            agent=self.agent,
            won=bool(won[0]),
            score=float(scores[0]),
            player_actions=[turn["player_action"] for turn in trace],
            agent_actions=[turn["agent_action"] for turn in trace],
        )
        with updating(self.player, self.notify) as save:
            history = save.modes.setdefault(self.mode, History())
            history.played += 1
            history.agent_wins += fight.won
            history.fights = [*history.fights, fight][-MOST_FIGHTS:]
            history.memories[self._key] = self.match.memory()
