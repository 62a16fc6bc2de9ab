"""The game's start in a browser, where a link's query stands for the command line."""

from urllib.parse import parse_qsl

from game.cli.arguments import options_of
from game.cli.window import Opening
from game.core.records.replay import EXPEDITION
from game.storage.errors import InputError, one_line, unknown
from game.ui.browser import BrowserGame, Page

LONGEST_QUERY = 2000  # Characters.
# No flag that names a file or a class is among them.
_SWITCHES, _VALUES = ("daily", "tour"), ("play", "seed", "level", "difficulty")
_ADDED_BY_SITES = ("utm_", "fbclid", "gclid")  # To links that people share there.


def open_link(query: str, page: Page) -> BrowserGame:
    """A link that is wrong opens the menu, which says why."""
    try:
        start, setup = opening_of(query)
    except InputError as error:
        cause = one_line(str(error).partition(" (see `")[0])
        game = BrowserGame(page)
        game.stack.notify(f"This link is not valid: {cause}")
        return game
    return BrowserGame(page, start, setup)


def opening_of(query: str) -> Opening:
    if not (arguments := arguments_of(query)):
        return None, None
    command, options = options_of(arguments)
    opening: Opening = command.opening(options)
    return opening


def arguments_of(query: str) -> list[str]:
    """None for the menu. Each value is joined to its flag, so that none can pass for another."""
    if len(query) > LONGEST_QUERY:
        raise InputError(f"it is longer than the limit of {LONGEST_QUERY:,} characters")
    given: dict[str, str] = {}
    for typed, value in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        if (key := typed.strip().lower()).startswith(_ADDED_BY_SITES):
            continue
        if key not in (*_SWITCHES, *_VALUES):
            raise InputError(unknown("key", key, (*_SWITCHES, *_VALUES)))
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
