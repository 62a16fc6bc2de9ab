"""Drives a live match of any mode, and keeps its records.

Importing this imports numba, so the scenes leave that to the loading thread.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from game.core.engine import Engine
from game.core.keeper import Keeper
from game.core.latest_replays import keep_replay
from game.core.lineup import named_bots
from game.core.models import build_model, find_model
from game.core.own_agent import AgentError
from game.core.progress import Progress
from game.core.replay import PERSON, FightRecord, Replay, write_replay
from game.core.runner import fight_seeds
from game.core.setup import Setup
from game.duel.counters.coach import LearningReport
from game.modes import MODES
from game.storage.errors import InputError
from game.storage.players import History, Notify
from game.storage.yaml_text import normal_name


class Playthrough:
    """One agent, through as many rounds as are asked of it. Only `keep` writes anything."""

    def __init__(
        self, setup: Setup, notify: Notify, start_build: Callable[[], Progress] = Progress
    ) -> None:
        """`start_build` is called if the model has to be built first."""
        mode = MODES[setup.mode].including(setup.own_agents)
        written = mode.scenario(setup.scenario)
        difficulty = setup.difficulty if setup.bot is None else None
        scenario = mode.at_difficulty(written, difficulty)
        self.setup, self._notify = setup, notify
        self.agent = mode.agent_name(setup.agent, difficulty)
        self.lineup = [] if setup.bot is None else mode.lineup(setup.bot, scenario, setup.scenario)
        model = find_model(mode, written, setup.models)
        if model is None:
            build_model(mode, written, start_build())
            model = find_model(mode, written)
        self._mode, self._scenario, self._model = mode, scenario, model
        self.can_learn = mode.coach is not None
        self.uses_counters = self.can_learn and self.agent in mode.coach.agents
        self._past = History()
        self._rounds = 0
        self._recorded: list[FightRecord] = []
        self._meet_player(start_build)
        self.next_round()

    def obstacle_to_learning(self) -> str | None:
        if not self.setup.player:
            return "Only a named player's duels are recorded, so choose one in the menu first."
        try:
            return self._coach().obstacle()
        except InputError as error:
            return str(error)

    def learn(self, progress: Progress) -> LearningReport:
        """Learn a counter to the player. If it is adopted, the next round has it."""
        report = self._coach().learn(progress)
        self._has_new_counter |= report.adopted
        return report

    def _coach(self) -> Any:
        player, models = self.setup.player, self.setup.models
        return self._mode.coach(self._scenario, self._model, player, self._notify, models)

    def _meet_player(self, start_build: Callable[[], Progress] = Progress) -> None:
        """Make the agent, with all that is stored about the player."""
        mode, player, model = self._mode, self.setup.player, self._model
        if player and self.uses_counters:
            with self._reporting("The rival goes without what it learned of this player."):
                if (coach := self._coach()).is_outdated():
                    coach.relearn(start_build())
                model = coach.personal_model()
        self.new_match = partial(mode.match, self._scenario, model, mode.agents[self.agent])
        self._match = self.new_match(1, Engine(compiled=False))
        self._keeper: Keeper | None = None
        self._has_new_counter = False
        if player:
            with self._reporting("Nothing is loaded or saved for this player."):
                keeper = Keeper(player, mode.name, self.agent, self._match, self._notify)
                self._past, self._keeper = keeper.load(), keeper

    def next_round(self) -> None:
        """Start a new fight. The agent keeps what it has learned."""
        if self._has_new_counter:
            self._meet_player()
        entry = self.lineup[self._rounds % len(self.lineup)] if self.lineup else None
        self._changes = entry.bots if entry else {}
        self.bot = self._changes.get(1)  # The last one seated; None if there has been none.
        self._match.seat(self.bot)
        self._match.begin(fight_seeds([self.setup.seed], self._rounds))
        self._rounds += 1
        self._kept = False
        self._last_tried = ""  # The name that `change_style` came to last.
        self.record = FightRecord(
            self.setup.mode,
            self.agent,
            self._match.stage,
            [self._match.frame()],
            bot=entry.name if entry else PERSON,
            round=self._rounds,
            watched=entry is not None,
            player=self.setup.player,
            played=self._past.played,
            agent_wins=self._past.agent_wins,
        )

    def step(self, action: str | None = None) -> None:
        """Play a turn, with a person's action or else the bot's."""
        match, record = self._match, self.record
        match.step(action)
        if bot := self._changes.get(len(record.frames) + 1):
            self.bot = bot
            match.seat(bot)
        record.trace += match.traces(np.array([0]))
        record.add(match.turn())
        if match.over[0]:
            won, scores, _ = match.results()
            record.over, record.won, record.score = True, bool(won[0]), float(scores[0])
            self._past.played += 1
            self._past.agent_wins += record.won

    def skip_to(self, turn: int) -> None:
        """Let the bot play until that many turns are done, or the fight is."""
        while len(self.record.turns) < turn and not self.record.over:
            self.step()

    def change_style(self) -> None:
        """Seat the next of the named bots. One that does not load is passed by the next time."""
        source = self.setup.scenario
        names = list(named_bots(self._mode.name, source))
        last = self._last_tried or normal_name(self.bot.name if self.bot else "")
        self._last_tried = names[(names.index(last) + 1) % len(names) if last in names else 0]
        with self._reporting("The bot stays as it was."):
            self.bot = self._mode.bot(self._last_tried, self._scenario, source)
            self.hand_over(to_bot=True)

    def hand_over(self, to_bot: bool) -> None:
        """From the coming turn on. Any change of style still to come is dropped."""
        record, bot = self.record, self.bot if to_bot else None
        turn = len(record.frames)
        for dropped in (at for at in self._changes if at > turn):
            record.bot = record.bot.replace(f":{self._changes[dropped].name}@{dropped}", "")
        self._changes = {}
        self._match.seat(bot)
        record.watched = bot is not None
        record.bot += f":{bot.name if bot else PERSON}@{turn}"

    def keep(self) -> None:
        """Store the fight, once it is over or left. A guest's is stored only if they asked."""
        setup, record = self.setup, self.record
        if self._kept or not record.turns:
            return
        self._kept, summary = True, self._match.summary(0)
        if self._keeper and record.over:
            with self._reporting("This fight is not in the player's save."):
                self._keeper.save(record.trace)
        if not setup.guest:
            with self._reporting("This fight has no replay."):
                keep_replay(Replay(setup.seed, [record], summary))
        if setup.record:
            self._recorded.append(record)
            with self._reporting("This fight is not recorded."):
                write_replay(setup.record, Replay(setup.seed, self._recorded, summary))

    @contextmanager
    def _reporting(self, consequence: str) -> Iterator[None]:
        """Trouble with a file is shown, and the game goes on."""
        try:
            yield
        except AgentError:
            raise
        except InputError as error:
            self._notify(f"{consequence} {error}")
