"""A session in the window, where trouble with a file is a notice and the game goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.core.host import Host
from game.core.mode import AnyGame
from game.core.models.coaching import LearningReport
from game.core.opening import Opening
from game.core.players.lineup import named_bots
from game.core.players.own_agent import AgentError
from game.core.progress import Progress, Result
from game.core.records.fight import AnyRecord
from game.storage.errors import InputError
from game.storage.players import Notify
from game.storage.yaml_text import normal_name


class WindowHost(Host):
    def __init__(self, notify: Notify, start_build: Callable[[], Progress]) -> None:
        self._notify, self._start_build = notify, start_build

    def notify(self, message: str) -> None:
        self._notify(message)

    def log(self, message: str) -> None:
        """The loading screen says it."""

    def run(self, work: Callable[[Progress], Result]) -> Result:
        return work(self._start_build())

    @contextmanager
    def storing(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except AgentError:
            raise
        except InputError as error:
            self.notify(f"{consequence} {error}")


class Playthrough:
    """What the window's buttons can do to a session, besides stepping it."""

    def __init__(
        self,
        opening: Opening,
        notify: Notify,
        start_build: Callable[[], Progress] = Progress,
        game: AnyGame | None = None,
    ) -> None:
        """`start_build` is called if the model has to be built first, unless `game` has it."""
        self.setup, self._opening = opening.setup, opening
        self._host = host = WindowHost(notify, start_build)
        self.session = opening.session(
            game or opening.game(host),
            host,
            trace=True,
            record=True,
            keeps_latest=not self.setup.guest,
        )
        self._is_outdated = False  # Whether the save has changed under the agent.
        self.next_round()

    @property
    def record(self) -> AnyRecord:
        return self.session.record

    def next_round(self) -> None:
        if self._is_outdated:
            self.session.use(self._opening.game(self._host))
        self._is_outdated = False
        self._last_tried = ""  # The name that `change_style` came to last.
        self.session.next_round()

    def note_forgetting(self, mode: str) -> None:
        """That mode's memories have been deleted from the save, so the agent must drop its own."""
        self._is_outdated |= mode == self.setup.mode

    def skip_to(self, turn: int) -> None:
        """Let the bot play until that many turns are done, or the fight is."""
        while len(self.record.turns) < turn and not self.record.over:
            self.session.step()

    def change_style(self) -> None:
        """Seat the next of the named bots. One that does not load is passed by the next time."""
        mode, source, seated = self._opening.mode, self.setup.scenario, self.session.player
        names = list(named_bots(mode.name, source))
        last = self._last_tried or normal_name(seated.name if seated else "")
        self._last_tried = names[(names.index(last) + 1) % len(names) if last in names else 0]
        with self._host.storing("The bot stays as it was."):
            self.session.hand_over(mode.player(self._last_tried, self._opening.scenario, source))

    def obstacle_to_learning(self) -> str | None:
        if not (coach := self._opening.coach(self.session.game.model, self._host)):
            return "Only a named player's duels are recorded, so choose one in the menu first."
        try:
            return coach.obstacle()
        except InputError as error:
            return str(error)

    def learn(self, progress: Progress) -> LearningReport:
        """Learn a counter to the player. If it is adopted, the next round has it."""
        coach = self._opening.coach(self.session.game.model, self._host)
        assert coach is not None
        report = coach.learn(progress)
        self._is_outdated |= report.adopted
        return report
