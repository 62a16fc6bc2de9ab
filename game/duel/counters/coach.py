"""Looks after one player's counters: loads them, learns a new one, and relearns outdated ones."""

import time
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from ai.cdms.stand_in import Moves, StandIn
from ai.compiling import can_compile
from ai.mdp.action_values import ActionValues
from game.core.jobs.parallel import ALL_CORES
from game.core.jobs.progress import Progress
from game.core.models.building import BuildReport
from game.core.models.coaching import CoachSetup, LearningReport
from game.core.models.finding import with_parts
from game.core.models.fingerprints import fingerprint
from game.duel.counters.counter import COUNTER_VERSION, Counter
from game.duel.counters.learning import LEARNER, CounterLearner, with_counter
from game.duel.counters.questions import questions
from game.duel.counters.recorded import FEWEST_DUELS, replayed
from game.duel.model import DuelModel, fingerprints
from game.duel.scenario import DuelScenario
from game.storage.atomic import require_writable
from game.storage.counter_files import KIND, counter_folder, list_counters, names_in, read_counters
from game.storage.errors import InputError
from game.storage.model_file import Arrays, checked, file_name, require_replaceable, write_model
from game.storage.players import load_player
from game.storage.reading import is_present
from game.storage.save_format import History

_MOST_HABITS = 5


class DuelCoach:
    def __init__(self, setup: CoachSetup[DuelScenario, DuelModel]) -> None:
        self.scenario, self.player = setup.scenario, setup.player
        self._setup, self._notify = setup, setup.host.notify
        self._model = replace(setup.model, counters=())
        self._fingerprints = [
            fingerprint([f, COUNTER_VERSION]) for f in fingerprints(self.scenario)
        ]

    def personal_model(self) -> DuelModel:
        if self._is_outdated() and can_compile():  # Playing must not need the compiler.
            self._setup.host.run(self._relearn)
        return self._stored_model()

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
        model, started = self._stored_model(), time.perf_counter()
        require_writable(folder := counter_folder(self.player, out))
        require_replaceable(folder / file_name(KIND, self._fingerprints[0]))
        number = 1 + max((counter.number for counter in model.counters), default=0)
        model = with_parts(self.scenario, model, LEARNER.needs, 0, progress.part())
        learner = CounterLearner(self.scenario, model, self._setup.memory(LEARNER), seed, progress)
        test = learner.learn(number, self._duels, jobs or ALL_CORES)
        progress.check()  # A cancelled run stores nothing.
        path = self._write(with_counter(model, test.counter) if test.adopted else model, out)
        seconds = time.perf_counter() - started
        return LearningReport(
            **vars(BuildReport.of("duel", path, test.trained, seconds, test.win_rate)),
            player=self.player,
            duels=len(test.duels),
            adopted=test.adopted,
            name=test.counter.name,
            margin=round(test.margin, 1),
            rival_margin=round(test.rival_margin, 1),
            best=test.best,
            best_margin=round(test.best_margin, 1),
            gain=round(test.margin - test.best_margin, 1),
            interval=round(test.half_width, 1),
            habits=self._habits(test.counter.stand_in, Moves.joined(test.duels)),
        )

    def _stored_model(self) -> DuelModel:
        path = self._find()
        return replace(self._model, counters=read_counters(path, self._unpack) if path else ())

    def _is_outdated(self) -> bool:
        """Whether the player has counters for this scenario only as its rules used to be."""
        if self._find():
            return False
        listings = list_counters(self.player, self._notify)
        return any(listing.scenario == self.scenario.name for listing in listings)

    def _relearn(self, progress: Progress) -> None:
        """The outdated file stays, since the user may go back to its rules."""
        self._notify(f"The rules have changed since the rival learned to counter {self.player}.")
        if not self.obstacle():
            self._notify(f"It has learned again from their duels. {self.learn(progress).outcome}")
            return
        self._write(self._model, None)  # So that this is said once.
        self._notify(
            "Too few of their duels replay under these rules, so it goes without. It can learn "
            f"again once there are {FEWEST_DUELS}."
        )

    @cached_property
    def _duels(self) -> list[Moves]:
        fights = load_player(self.player, self._notify).modes.get("duel", History()).fights
        actions = (zip(f.player_actions, f.agent_actions, strict=False) for f in fights)
        replays = map(partial(replayed, self.scenario), actions, (f.score for f in fights))
        duels = [moves for moves in replays if moves is not None]
        if skipped := len(fights) - len(duels):
            self._notify(
                f"Skipped {skipped} of {self.player}'s {len(fights)} duels, which do not replay to "
                "the same end under these rules."
            )
        return duels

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

    def _find(self) -> Path | None:
        folders = (counter_folder(self.player, at) for at in (self._setup.first_folder, None))
        paths = (folder / file_name(KIND, f) for folder in folders for f in self._fingerprints)
        return next(filter(is_present, paths), None)

    def _write(self, model: DuelModel, out: Path | None) -> Path:
        arrays = {
            "scenario": np.array(self.scenario.name),
            "names": np.array([counter.name for counter in model.counters], dtype=str),
        }
        for counter in model.counters:
            arrays[f"{counter.name}.number"] = np.array(counter.number)
            arrays |= counter.stand_in.to_arrays(counter.name)
            arrays |= counter.values.to_arrays(counter.name)
        return write_model(
            counter_folder(self.player, out), KIND, self._fingerprints[0], arrays, {}
        )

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
