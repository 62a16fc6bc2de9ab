"""The game's start in a browser, where a link's query stands for the command line."""

from urllib.parse import parse_qsl

from game.cli.arguments import options_of
from game.core.records.replay import EXPEDITION
from game.storage.errors import InputError, one_line, unknown
from game.storage.players import Notify
from game.ui.browser import BrowserGame, Page

LONGEST_QUERY = 2000  # Characters.
# No flag that names a file or a class is among them.
_SWITCHES, _VALUES = ("daily", "tour"), ("play", "seed", "level", "difficulty")
_ADDED_BY_SITES = ("utm_", "fbclid", "gclid")  # To links that people share there.


def open_link(query: str, page: Page) -> BrowserGame:
    """A link that is wrong opens the menu, which says why."""
    notices: list[str] = []
    start, setup = None, None
    try:
        if arguments := arguments_of(query, notices.append):
            command, options = options_of(arguments)
            start, setup = command.opening(options)
    except InputError as error:
        notices = [f"This link is not valid: {str(error).partition(' (see `')[0]}"]
    game = BrowserGame(page, start, setup)
    for notice in notices[:1]:
        game.stack.notify(one_line(notice))
    return game


def arguments_of(query: str, notify: Notify) -> list[str]:
    """Empty for the menu. Each value is joined to its flag, so that none can pass for another."""
    if len(query) > LONGEST_QUERY:
        raise InputError(f"it is longer than the limit of {LONGEST_QUERY:,} characters")
    given: dict[str, str] = {}
    for typed, value in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        if (key := typed.strip().lower()).startswith(_ADDED_BY_SITES):
            continue
        if key not in (*_SWITCHES, *_VALUES):
            notify(f"A part of this link is ignored: {unknown('key', key, (*_SWITCHES, *_VALUES))}")
            continue
        if key in _SWITCHES and value.lower() not in ("", "1", "yes", "true"):
            raise InputError(f"`{key}` takes no value")
        if given.setdefault(key, value.strip()) != value.strip():
            raise InputError(f"`{key}` is given twice")
    if not given:
        return []
    is_tour = given.pop("tour", None) is not None
    mode = [] if is_tour else ["--", given.pop("play", EXPEDITION)]
    flags = [f"--{key}" if key in _SWITCHES else f"--{key}={value}" for key, value in given.items()]
    return ["tour" if is_tour else "play", *flags, *mode]
