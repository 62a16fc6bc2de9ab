"""A recorded fight, with a timeline that scrubs both ways."""

from game.core.records.replay import Replay, ReplayWriter
from game.storage.errors import InputError
from game.storage.folders import export_path
from game.ui.controls import widgets
from game.ui.controls.widgets import KeyHint
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.fight.moments import Moment, spaced
from game.ui.input import keys
from game.ui.input.intents import Command, Intent, Seek, Slot
from game.ui.looks import LOOKS
from game.ui.scenes.exporting import ExportScene
from game.ui.scenes.scene import Stack
from game.ui.scenes.viewing import ViewingScene

SAVE_FILE = Command.CHANGE_BOT  # A replay has no other use for its key.


class ReplayScene(ViewingScene):
    back_button = "Close", Command.BACK

    def __init__(self, stack: Stack, replay: Replay) -> None:
        super().__init__(stack, replay.rounds[0])
        self._replay, self._rounds = replay, replay.rounds
        self._sought: Moment | None = None  # The one just jumped to, which explains itself.
        self._open(0)

    @property
    def turn(self) -> int:
        """How many turns have been shown."""
        return len(self.view.record.turns)

    def handle(self, intent: Intent) -> None:
        super().handle(intent)
        match intent:
            case Command.BACK:
                self._stack.pop()
            case Seek(turn):
                self._jump(turn)
            case Slot(index) if index < len(self._moments):
                self._jump(self._moments[index].shown_after)
                self._sought = self._moments[index]
            case Command.EXPORT:
                self._stack.push(ExportScene(self._stack, self._whole))
            case _ if intent is SAVE_FILE:
                self._save_file()
            case Command.LEFT:
                self._jump(self.turn - 1)
            case Command.FIRST | Command.LAST:
                self._jump(0 if intent is Command.FIRST else len(self._whole.turns))
            case Command.NEXT | Command.PREVIOUS:
                step = 1 if intent is Command.NEXT else -1
                self._open((self._round + step) % len(self._rounds))
            case _ if self.playback.handle(intent):
                self._advance()

    def repeats(self, intent: Intent) -> bool:
        has_more = self.turn < len(self._whole.turns)
        return intent is Command.LEFT or (intent is Command.RIGHT and has_more)

    def drag(self, intent: Intent) -> None:
        if isinstance(intent, Seek):
            self._jump(intent.index)

    def lose_focus(self) -> None:
        self.playback.paused = True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.view.busy and self.playback.is_due(seconds):
            self._advance()

    def _save_file(self) -> None:
        path = export_path(self._whole.mode, ".json.gz")
        *earlier, last = self._rounds
        try:
            writer = ReplayWriter(path, self._replay.seed, earlier)
            writer.add(last, self._replay.summary)
            self._stack.notify(self._stack.platform.hand_over(path))
        except InputError as error:
            self._stack.notify(str(error))

    def _open(self, index: int) -> None:
        self._round, self._whole = index, self._rounds[index]
        self._look = LOOKS[self._whole.mode].against(self._whole.agent)
        self.view = self._look.view(self._whole.until(0), self._stack.settings)
        self._moments = self._look.moments(self._whole)
        self._show(0)

    def _advance(self) -> None:
        if self.turn < len(self._whole.turns):
            self._show(self.turn + 1)
        elif self._round + 1 < len(self._rounds):
            self._open(self._round + 1)
        else:
            self.playback.paused = True

    def _jump(self, turn: int) -> None:
        self.playback.paused = True
        self._show(max(0, turn))
        self.view.settle()

    def _show(self, turn: int) -> None:
        self._sought = None
        self.view.record = self._whole.until(turn)
        self.view.show_turn()

    def _draw_controls(self, canvas: Canvas, box: Box) -> None:
        widgets.button(canvas, box._replace(width=56), "Back", Command.LEFT)
        widgets.button(canvas, Box(box.right - 48, box.y, 48, box.height), "GIF", Command.EXPORT)
        file = Box(box.right - 98, box.y, 46, box.height)
        widgets.button(canvas, file, "File", SAVE_FILE)
        canvas.explain(file, "Save this replay as a file, which the `replay` command opens.")
        room = Box(box.x + 60, box.y, box.width - 162, box.height)
        if len(self._rounds) > 1:
            room = room._replace(width=room.width - 68)
            handle = Box(room.right + 4, box.y, 64, box.height)
            widgets.button(canvas, handle, "Round", Command.NEXT)
        widgets.panel(canvas, room)
        cells = room.inset(4, 0).grid(len(self._whole.turns) + 1)
        for turn, cell in enumerate(cells):
            canvas.offer(cell, Seek(turn))
        start, end = cells[0].centre[0], cells[-1].centre[0]
        track = Box(start, room.centre[1] + 1, end - start, 4)
        widgets.meter(canvas, track, self.turn / max(1, len(cells) - 1), palette.AGENT)
        places = spaced((cells[each.shown_after].centre[0] for each in self._moments), 11)
        for index, (moment, x) in enumerate(zip(self._moments, places, strict=True)):
            pin = Box(x - 5, room.y - 2, 10, 12)
            canvas.fill(pin, palette.GOLD, radius=2)
            canvas.text(keys.label(Slot(index)), pin, 10, palette.INK, CENTRE)
            canvas.offer(pin, Slot(index))
            words = f"Turn {moment.turn}: {moment.headline.rstrip('!')}. {moment.words}"
            canvas.explain(pin, words, focused=moment is self._sought)
        knob = Box(cells[self.turn].centre[0] - 2, room.y + 5, 4, room.height - 8)
        canvas.fill(knob, palette.BRIGHT, radius=2)

    def _key_hints(self) -> list[KeyHint]:
        whole = self._whole
        pins = keys.label(*map(Slot, range(len(self._moments))))
        return [
            ("Replay", f"{whole.player or whole.bot}, {self.turn} of {len(whole.turns)} turns"),
            (f"{keys.label(Command.LEFT, Command.RIGHT)} / arrows / drag", "scrub"),
            *([(pins, "where reading you mattered most")] if pins else []),
        ]
