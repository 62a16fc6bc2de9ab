"""The art's palette, and what its colours mean on the screen."""

from game.storage.folders import shipped

Colour = tuple[int, int, int]


def _read() -> tuple[dict[str, Colour], dict[str, Colour]]:
    by_letter, by_name = {}, {}
    for line in shipped("assets", "palette.txt").read_text(encoding="utf-8").splitlines():
        letter, code, name = line.split()
        red, green, blue = bytes.fromhex(code)
        by_letter[letter] = by_name[name] = (red, green, blue)
    return by_letter, by_name


BY_LETTER, NAMED = _read()

INK = NAMED["outline"]
BACKGROUND = NAMED["navy"]
PANEL = NAMED["mortar"]
RAISED = NAMED["flagstone"]
EDGE = NAMED["stone-shadow"]
FAINT = NAMED["stone"]
MUTED = NAMED["stone-light"]
TEXT = NAMED["steel"]
BRIGHT = NAMED["white"]
GOLD = NAMED["gold"]
GOOD = NAMED["green"]
DANGER = NAMED["red"]
WARM = NAMED["orange"]
PLAYER = NAMED["blue"]
AGENT = NAMED["teal"]
INSIGHT = NAMED["lilac"]

# The first three are the usual classes. They differ in lightness too, for colour-blind eyes.
_SERIES = [NAMED[name] for name in ("orange", "blue", "mint", "violet", "gold", "red")]


def series(index: int) -> Colour:
    """The colour of a style, or of any other line in a chart."""
    return _SERIES[index % len(_SERIES)]
