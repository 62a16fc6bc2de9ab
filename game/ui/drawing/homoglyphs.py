"""Tells apart names that look alike on the screen."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from game.ui.drawing import fonts, lettering

# Cyrillic, Greek and Latin characters, under the Latin letter that each can pass for.
_TWINS = {
    **{"a": "аα", "b": "вβ", "c": "с", "e": "еε", "h": "нηһ", "i": "іιl1|ӏ", "j": "ј"},  # noqa: RUF001
    **{"k": "кκ", "m": "мμ", "n": "ν", "o": "оο0", "p": "рρ", "s": "ѕ", "t": "тτ"},  # noqa: RUF001
    **{"x": "хχ", "y": "уυү", "z": "ζ", "-": "‐‑–−", "'": "’ʼ"},  # noqa: RUF001
}
_AS_LATIN = {ord(twin): latin for latin, twins in _TWINS.items() for twin in twins}


def numbers_for(names: Sequence[str], size: int, room: int) -> dict[str, int]:
    """Counts from 1 within each group that looks alike when cut to `room`. The rest get none."""
    fonts.look_for(" ".join(names))
    groups = defaultdict(list)
    for name in names:
        groups[_outline(lettering.shortened(name, size, room))].append(name)
    alike = (group for group in groups.values() if len(group) > 1)
    return {name: number for group in alike for number, name in enumerate(group, 1)}


def _outline(name: str) -> str:
    drawn = "".join(run.text for run in fonts.runs(lettering.clean(name)))
    return unicodedata.normalize("NFKD", drawn).casefold().translate(_AS_LATIN)
