"""What passes between a run and the player's save: memories, lessons and records."""

from itertools import product

from game.board.mode import BOARD
from game.core.memory.dossier import lasting_memory, read_dossier
from game.core.memory.habits import Heading, best_first
from game.core.mode import AnyMode
from game.core.records.claims import Claim
from game.duel.mode import DUEL as DUEL_MODE
from game.expedition.portrait import STYLES, habits_in, portrait_of
from game.expedition.run import Run
from game.expedition.scoring import finished
from game.storage.players import Notify, updating
from game.storage.save_format import Save


def remember(run: Run, save: Save, notify: Notify) -> None:
    """The ally starts a new run knowing what the player tends to notice, unless it is the daily."""
    if not run.state.daily:
        run.keep_notices_of(lasting_memory(save, BOARD, notify))


def rivals_quote(run: Run, save: Save | None, notify: Notify) -> Claim:
    """A line for the rival to quote from the dossier, from her own page if it has one.

    On a daily run she has only this run to go by.
    """
    ally = run.course.common.ally.name
    pages: dict[AnyMode, str] = {DUEL_MODE: "My notes", BOARD: f"{ally}'s notes"}
    for heading, (mode, source) in product((Heading.TELL, Heading.TEMPERAMENT), pages.items()):
        if save and not run.state.daily:
            habits = read_dossier(save, [mode], notify).habits[heading]
        else:
            habits = best_first(habits_in(run, mode), heading)
        if habits:
            sentence = habits[run.stage % len(habits)].sentence
            return Claim(f"{source} say: “{sentence}”", *sentence.facts)
    return Claim()


def add_to_records(run: Run, player: str, notify: Notify) -> None:
    """Add a finished run to the player's records.

    If the game was killed before the run was saved, the run ends twice, and replaces its own entry.
    """
    style = portrait_of(run).style
    ended = finished(run.state, str(style) if style in STYLES else "")
    with updating(player, notify) as save:
        save.runs = [*(each for each in save.runs if each.id != ended.id), ended]


def note_lesson(mode: str, player: str, notify: Notify) -> None:
    with updating(player, notify) as save:
        save.lessons = sorted({*save.lessons, mode})
