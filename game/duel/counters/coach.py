"""Looks after one player's counters: loads them, learns a new one, and relearns outdated ones."""

import time
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from ai.cdms.stand_in import Moves, StandIn
from ai.mdp.action_values import ActionValues
from game.core.building import fingerprint
from game.core.engine import Engine
from game.core.keeper import Keeper
from game.core.models import BuildReport
from game.core.progress import ALL_CORES, Progress
from game.duel.agents.rivals import LEARNER, LEARNERS, RIVALS
from game.duel.counters.counter import COUNTER_VERSION, Counter
from game.duel.counters.cues import questions
from game.duel.counters.files import KIND, counter_folder, list_counters, names_in, read_counters
from game.duel.counters.learning import Tutor, with_counter
from game.duel.counters.recorded import FEWEST_DUELS, replayed
from game.duel.match import DuelMatch
from game.duel.model import DuelModel, duel_fingerprint
from game.duel.scenario import DuelScenario
from game.storage.atomic import require_writable
from game.storage.errors import InputError
from game.storage.model_file import Arrays, checked, file_name, require_replaceable, write_model
from game.storage.players import History, Notify, load_player
from game.storage.reading import is_present

_MOST_HABITS = 5


@dataclass(frozen=True)
class LearningReport(BuildReport):
    """Margins and the win rate are from the test, against stand-ins from the held-out duels."""

    player: str
    duels: int  # That it learned from.
    adopted: bool
    name: str
    margin: float  # Of the rival with the new counter.
    rival_margin: float  # Of the rival as it was.
    best: str  # The rival as it was, or one of its systems if that did better alone.
    best_margin: float
    gain: float  # Over the best,
    interval: float  # and the half-width of its 95% interval.
    habits: list[str]  # What the stand-in makes of the player.

    @property
    def outcome(self) -> str:
        best = "the rival as it was" if self.best == LEARNER else f"{self.best} alone"
        return (
            f"{f'Adopted {self.name}' if self.adopted else 'Not adopted'}. In simulation the rival "
            f"scored {self.margin:+.0f} with the new counter, against {self.best_margin:+.0f} for "
            f"the present best, {best}: {self.gain:+.0f} ± {self.interval:.0f}."
        )


@dataclass
class Coach:
    scenario: DuelScenario
    model: DuelModel
    player: str
    notify: Notify
    first_folder: Path | None = None  # As `--models`.

    agents = LEARNERS

    def is_outdated(self) -> bool:
        """Whether the player has counters for this scenario only as its rules used to be."""
        if self._find():
            return False
        listings = list_counters(self.player, self.notify)
        return any(listing.scenario == self.scenario.name for listing in listings)

    def personal_model(self) -> DuelModel:
        path = self._find()
        return replace(self.model, counters=read_counters(path, self._unpack) if path else ())

    def relearn(self, progress: Progress) -> None:
        """The outdated file stays, since the user may go back to its rules."""
        self.notify(f"The rules have changed since the rival learned to counter {self.player}.")
        if not self.obstacle():
            self.notify(f"It has learned again from their duels. {self.learn(progress).outcome}")
            return
        self._write(self.model, None)  # So that this is said once.
        self.notify(
            "Too few of their duels replay under these rules, so it goes without. It can learn "
            f"again once there are {FEWEST_DUELS}."
        )

    def obstacle(self) -> str | None:
        """Why it cannot learn yet, if so."""
        if (count := len(self._duels)) >= FEWEST_DUELS:
            return None
        return (
            f"Learning a style takes {FEWEST_DUELS} finished duels, so that a counter can be "
            f"tested on other duels than it trained on. {self.player} has {count} under these "
            f"rules: play {FEWEST_DUELS - count} more."
        )

    def learn(
        self, progress: Progress, seed: int = 0, jobs: int | None = None, out: Path | None = None
    ) -> LearningReport:
        if obstacle := self.obstacle():
            raise InputError(obstacle)
        model, started = self.personal_model(), time.perf_counter()
        require_writable(folder := counter_folder(self.player, out))
        require_replaceable(folder / self._file_name)
        number = 1 + max((counter.number for counter in model.counters), default=0)
        tutor = Tutor(self.scenario, model, self._memory(model), seed, progress)
        verdict = tutor.learn(number, self._duels, jobs or ALL_CORES)
        progress.advance(0)  # A cancelled run stores nothing.
        path = self._write(with_counter(model, verdict.counter) if verdict.adopted else model, out)
        return LearningReport(
            mode="duel",
            path=str(path),
            steps=sum(each.steps for each in verdict.trained),
            states=max(each.states for each in verdict.trained),
            backups=sum(each.backups for each in verdict.trained),
            seconds=round(time.perf_counter() - started, 2),
            win_rate=round(verdict.win_rate, 4),
            player=self.player,
            duels=len(verdict.duels),
            adopted=verdict.adopted,
            name=verdict.counter.name,
            margin=round(verdict.margin, 1),
            rival_margin=round(verdict.rival_margin, 1),
            best=verdict.best,
            best_margin=round(verdict.best_margin, 1),
            gain=round(verdict.margin - verdict.best_margin, 1),
            interval=round(verdict.doubt, 1),
            habits=self._habits(verdict.counter.stand_in, Moves.joined(verdict.duels)),
        )

    @cached_property
    def _duels(self) -> list[Moves]:
        fights = load_player(self.player, self.notify).modes.get("duel", History()).fights
        actions = (zip(f.player_actions, f.agent_actions, strict=False) for f in fights)
        replays = map(partial(replayed, self.scenario), actions, (f.score for f in fights))
        duels = [moves for moves in replays if moves is not None]
        if skipped := len(fights) - len(duels):
            self.notify(
                f"Skipped {skipped} of {self.player}'s {len(fights)} duels, which do not replay to "
                "the same end under these rules."
            )
        return duels

    def _memory(self, model: DuelModel) -> dict[str, Any]:
        match = DuelMatch(self.scenario, model, RIVALS[LEARNER], 1, Engine(compiled=False))
        Keeper(self.player, "duel", LEARNER, match, self.notify).load()
        return match.memory()

    def _habits(self, stand_in: StandIn, moves: Moves) -> list[str]:
        """What the player did most in each of the stand-in's most visited leaves."""
        leaves, actions = stand_in.leaves(moves.cues), list(self.scenario.actions)
        visits, lines = np.bincount(leaves), []
        for leaf in sorted(np.argsort(-visits, kind="stable")[:_MOST_HABITS]):
            if visits[leaf]:
                shares = np.bincount(moves.made[leaves == leaf]) / visits[leaf]
                most = [n for n in np.argsort(-shares, kind="stable")[:3] if shares[n] >= 0.1]
                when = ", ".join(stand_in.conditions()[leaf]) or "throughout"
                lines.append(f"{when}: {', '.join(f'{actions[n]} {shares[n]:.0%}' for n in most)}")
        return lines

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint([duel_fingerprint(self.scenario), COUNTER_VERSION])

    @property
    def _file_name(self) -> str:
        return file_name(KIND, self._fingerprint)

    def _find(self) -> Path | None:
        folders = (counter_folder(self.player, within) for within in (self.first_folder, None))
        return next(filter(is_present, (folder / self._file_name for folder in folders)), None)

    def _write(self, model: DuelModel, out: Path | None) -> Path:
        arrays = {
            "scenario": np.array(self.scenario.name),
            "names": np.array([counter.name for counter in model.counters], dtype=str),
        }
        for counter in model.counters:
            arrays[f"{counter.name}.number"] = np.array(counter.number)
            arrays |= counter.stand_in.to_arrays(counter.name)
            arrays |= counter.values.to_arrays(counter.name)
        return write_model(counter_folder(self.player, out), KIND, self._fingerprint, arrays, {})

    def _unpack(self, arrays: Arrays) -> tuple[Counter, ...]:
        asked, actions = questions(self.scenario), len(self.scenario.actions)
        return tuple(
            Counter(
                int(checked(arrays, f"{name}.number", "i", ())),
                StandIn.from_arrays(arrays, name, asked, actions),
                ActionValues.from_arrays(arrays, name, actions),
            )
            for name in names_in(arrays)
        )
