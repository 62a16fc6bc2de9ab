"""The last stage of what to play: a game's rounds, seated, recorded and saved.

The commands, the window and the lab all play through this. It plays a batch of series side by side,
one for each seed. Records, saves and replays are of the first, so they are for a batch of one.

Whatever makes the agent think has a form that pauses, such as `stepping` for `step`, so that a
window can draw meanwhile.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import derive_seed
from game.core.agent import Memory, ModelT, ReasonsT
from game.core.env import Seat
from game.core.game import AnyGame, Game
from game.core.host import Host
from game.core.jobs.job import Slices, finished
from game.core.match import EnvT
from game.core.memory.saving import Fought
from game.core.models.building import ScenarioT
from game.core.players.lineup import Entry, Player
from game.core.records.fight import PERSON, AnyRecord, FightRecord, PlayedTurn
from game.core.records.replay import Replay
from game.core.rules.engine import INTERPRETED, Engine
from game.core.stores import Stores
from game.storage.interrupts import uninterrupted

_FIRST = np.array([0])


@dataclass(frozen=True)
class Round:
    """One round of a batch of series."""

    bot: str
    won: Flags
    scores: Floats
    turns: Ints
    traces: list[list[dict[str, Any]]] = field(default_factory=list)

    def as_json(self, series: int, trace: bool) -> dict[str, Any]:
        won, score, turns = self.won[series], self.scores[series], self.turns[series]
        traced = self.traces[series] if trace else []
        return round_json(self.bot, bool(won), float(score), int(turns), traced)


def round_json(
    bot: str, won: bool, score: float, turns: int, trace: list[dict[str, Any]]
) -> dict[str, Any]:
    """A round, as `watch --json` and `replay --json` print it."""
    return {"bot": bot, "won": won, "score": score, "turns": turns, "trace": trace}


def fight_seeds(series_seeds: Sequence[int], round_index: int) -> Ints:
    """A build derives its seeds under another label, so no match replays one of its fights."""
    seeds = [derive_seed("match", seed, round_index) for seed in series_seeds]
    return np.array(seeds, dtype=np.int64)


class Session(Generic[ScenarioT, ModelT, EnvT, ReasonsT]):
    def __init__(
        self,
        game: Game[ScenarioT, ModelT, EnvT, ReasonsT],
        seeds: Sequence[int] | None = None,
        engine: Engine = INTERPRETED,
        *,
        trace: bool = False,
        record: bool = False,
        stores: Stores | None = None,
    ) -> None:
        """By default it plays the setup's seed. With `record`, `self.record` follows each round.

        If the game has a `memory`, the agent starts from that. A save then learns each fight apart.
        """
        self.agent, self.lineup, self.seeds = game.agent, game.lineup, seeds or [game.setup.seed]
        self.is_outdated = False  # Whether the next round needs a new agent, made from the save.
        self.stores = stores or Stores()
        self.rounds = 0  # Begun so far.
        self.record: AnyRecord
        self._engine = engine
        self.is_recorded = record or self.stores.needs_records
        self._is_traced = trace or self.is_recorded or self.stores.save is not None
        self._is_stored, self._memory = True, game.memory
        self._played = self._agent_wins = 0  # A guest has these too, for as long as the session.
        self._use(game)

    @classmethod
    def begun(cls, game: AnyGame, host: Host) -> "AnySession":
        return finished(cls.opening(game, host))

    @classmethod
    def opening(cls, game: AnyGame, host: Host) -> Slices["AnySession"]:
        """In its first round, with a record for the screen. A guest leaves no replay."""
        stores = Stores.of(game, host, keeps_latest=not game.setup.guest)
        session = Session(game, record=True, stores=stores)
        yield from session.beginning()
        return session

    def _use(self, game: Game[ScenarioT, ModelT, EnvT, ReasonsT]) -> None:
        """From the next round on, play with a new agent, which knows what the save knows."""
        self.game, self.match = game, game.match(len(self.seeds), self._engine)
        self._recorder = game.mode.recorder(self.match.env, self.agent.name)
        self._saved = self.stores.load()
        if memory := self._memory or self._saved:
            self.recall(memory)

    def recall(self, memory: Memory) -> None:
        self.match.agent.recall(memory, np.arange(len(self.seeds)))

    @property
    def over(self) -> bool:
        return bool(self.match.env.over.all())

    @property
    def player(self) -> Player | None:
        """Whoever is to play the coming turn; or, while a person does, who did before."""
        return self._entry.player_on(self._turn) if self._entry else None

    def next_round(self) -> None:
        finished(self.beginning())

    def beginning(self) -> Slices[None]:
        """Start a new fight. The agent keeps what it has learned."""
        if self.is_outdated:
            self._use(self.game.loaded(self.stores.host))
            self.is_outdated = False
        if self.rounds and not self._memory and (newer := self.stores.reload()):
            self.recall(newer)
        if save := self.stores.save:
            self._played, self._agent_wins = save.history.played, save.history.agent_wins
        self._entry = self.lineup[self.rounds % len(self.lineup)] if self.lineup else None
        self._bot = self._entry.name if self._entry else PERSON
        self._seatings = [(1, [self._entry] if self._entry else [])]  # Each with its first turn.
        self._actions: list[Ints] = []  # [seat, fight], for each turn that has been traced.
        self.match.player.seat(self._seatings[0][1])
        self.match.begin(fight_seeds(self.seeds, self.rounds))
        self.rounds += 1
        self._relearned: Memory | None = None
        self._turn = 1
        self.traces: list[list[dict[str, Any]]] = [[] for _ in self.seeds]
        if self.is_recorded:
            yield from self.reasoning(_FIRST)
            self.record = self._new_record()
        self._is_stored = False  # Last, or an interrupt could store the round before once more.

    def step(self, action: str | None = None) -> None:
        finished(self.stepping(action))

    def stepping(self, action: str | None = None) -> Slices[None]:
        """Play a turn, with a person's action or else the lineup's."""
        match, given = self.match, None
        if action is not None:
            given = np.full(len(self.seeds), match.env.action_named(Seat.PLAYER, action), np.int64)
        yield from match.thinking()
        self._turn += 1
        if not self._is_traced:
            match.step(given)
            return
        fights, chosen = np.flatnonzero(~match.env.over), match.commit()
        before = self.reasons(fights)
        step = match.step(given)
        yield from self.reasoning(fights)
        done, rewards = step.actions[Seat.PLAYER], step.rewards[Seat.AGENT].tolist()
        for fight, *reasons in zip(fights.tolist(), before, self.reasons(fights), strict=True):
            played = PlayedTurn(
                fight, int(done[fight]), int(chosen[fight]), rewards[fight], *reasons
            )
            self.traces[fight].append(self._recorder.trace(played))
            if self.is_recorded and fight == 0:
                self._add_to_record(played)
        self._actions.append(np.array([done, chosen]))

    def play_round(self, on_turn: Callable[[], object] = lambda: None) -> Round:
        """Play the next round to its end, and store it."""
        self.next_round()
        while not self.over:
            self.step()
            on_turn()
        return self.end_round()

    def end_round(self) -> Round:
        self.store()
        return Round(self._bot, *self.match.env.results(), self.traces)

    def skip_to(self, turn: int) -> None:
        """Let the lineup play until that many turns are done, or the fight is."""
        while self._turn <= turn and not self.over:
            self.step()

    def hand_over(self, player: Player | None) -> None:
        """Give the seat to this player, or with None to a person, from the coming turn on.

        Later changes of style lapse.
        """
        for turn, later in self._entry.players.items() if self._entry else ():
            if turn > self._turn:
                self._bot = self._bot.replace(f":{later.name}@{turn}", "")
        self._bot += f":{player.name if player else PERSON}@{self._turn}"
        last = player or self.player
        self._entry = Entry.of(last) if last else None
        self._seatings.append((self._turn, [Entry.of(player)] if player else []))
        self.match.player.seat(self._seatings[-1][1])
        self.match.player.equip()
        self.record.bot, self.record.watched = self._bot, player is not None

    def reasoning(self, fights: Ints) -> Slices[None]:
        """Do the agent's long work now, so that `reasons` is quick."""
        yield from self.match.thinking()
        self.match.announced()
        yield from self.match.agent.reasoning(fights)

    def reasons(self, fights: Ints) -> Sequence[ReasonsT | None]:
        """The agent's, in each of these fights. They cover its next move if that is announced."""
        self.match.announced()
        return self.match.agent.reasons(fights) or [None] * len(fights)

    def summaries(self) -> list[dict[str, Any]]:
        """What the JSON says of each series besides its rounds."""
        return list(map(self._recorder.summary, self.reasons(np.arange(len(self.seeds)))))

    def replay(self) -> Replay:
        """Of the present round."""
        return Replay(self.seeds[0], [self.record], self.summaries()[0])

    def storing(self) -> Slices[None]:
        """As `store`. If the save must learn the fight apart, it does that first."""
        if self._memory and self._saved and self.over:
            self._relearned = yield from self._relearning(self._saved)
        self.store()

    def store(self) -> None:
        """Store the round, once it is over or has been left. Nothing else here writes a file."""
        if self._is_stored or not self.traces[0]:
            return
        with uninterrupted():
            self._is_stored = True
            try:
                if self.stores.needs_records and self.record.turns:
                    self.stores.save_replays(self.seeds[0], self.record, self.summaries()[0])
            finally:
                # A signal may have come between the last blow and the end of that turn.
                if self.stores.save and self.over and len(self._actions) == self._turn - 1:
                    self.stores.save_fight(self._fought())

    def close(self) -> None:
        try:
            self.store()
        finally:
            self.stores.close()

    def _fought(self) -> Fought:
        won, scores, _ = self.match.env.results()
        memory = None if self._memory else self.match.agent.memory()
        return Fought(bool(won[0]), float(scores[0]), self.traces[0], memory, self._relearn)

    def _relearn(self, memory: Memory) -> Memory:
        if self._relearned and memory == self._saved:
            return self._relearned
        return finished(self._relearning(memory))

    def _relearning(self, memory: Memory) -> Slices[Memory]:
        """A new agent with this memory sees the round again, with both sides' actions given."""
        match = self.game.match(1, self._engine)
        match.agent.recall(memory, _FIRST)
        match.begin(fight_seeds(self.seeds[:1], self.rounds - 1))
        for turn, actions in enumerate(self._actions, 1):
            for lineup in (lineup for first, lineup in self._seatings if first == turn):
                match.player.seat(lineup)
                match.player.equip()
            yield from match.agent.watch(match.env.observe(Seat.AGENT))
            match.step(*actions[:, :1])
        yield from match.agent.reasoning(_FIRST[:0])  # It finishes learning from the last turn.
        return match.agent.memory()

    def _new_record(self) -> AnyRecord:
        save = self.stores.save
        return FightRecord(
            self.game.mode.name,
            self.agent.name,
            self._recorder.stage,
            [self._frame(self.reasons(_FIRST)[0])],
            trace=self.traces[0],
            bot=self._bot,
            round=self.rounds,
            watched=self._entry is not None,
            player=save.player if save else None,
            played=self._played,
            agent_wins=self._agent_wins,
            difficulty=self.game.difficulty,
        )

    def _frame(self, reasons: ReasonsT | None) -> Any:
        if self.agent.shows_plan and not self.over:
            self.match.commit()
            reasons = self.reasons(_FIRST)[0]
        announced = self.match.announced()
        return self._recorder.frame(0, None if announced is None else int(announced[0]), reasons)

    def _add_to_record(self, played: PlayedTurn[ReasonsT]) -> None:
        record, frame = self.record, self._frame(played.after)
        record.turns.append(self._recorder.turn(played, frame))
        record.frames.append(frame)
        if self.match.env.over[0]:
            won, scores, _ = self.match.env.results()
            record.over, record.won, record.score = True, bool(won[0]), float(scores[0])
            self._played, self._agent_wins = self._played + 1, self._agent_wins + record.won


AnySession = Session[Any, Any, Any, Any]
