"""Looking inside a rival: its profiles, their weights, and its forecast."""

from collections.abc import Mapping
from functools import partial
from heapq import nlargest

from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.drawing.palette import Colour
from game.ui.fight.mind import labelled_bar
from game.ui.workshop.controls import Group, choice, share_slider
from game.ui.workshop.inside import InsidePage
from game.ui.workshop.page import MIDDLE, SIDEBAR
from game.ui.workshop.sample_fight import SampleFight
from game.workshop.rival_probe import RivalProbe

_ARENA = MIDDLE._replace(height=170)
_PROFILES, _WEIGHTS = Box(MIDDLE.x, _ARENA.bottom + 4, MIDDLE.width, 256).grid(2, gap=4)
_MOST_BARS = 14
_CURRENT = "the current one"


class RivalPage(InsidePage):
    hints = (("Drag", "a bar, to see which profile would match"),)
    probe: RivalProbe
    _profile = _CURRENT  # The one whose weights are shown.

    def _probe(self, fight: SampleFight) -> None:
        self.probe, self._view = RivalProbe(fight.session), fight.view
        self._view.hush()
        self._profile = self._profile if self._profile in self.probe.profiles else _CURRENT

    def _groups(self) -> list[Group]:
        groups = [Group("The paused duel", palette.GOLD, [self._turn_row()], SIDEBAR)]
        if not (self._paused and self.probe.can_assume):
            return groups

        def set_share(style: str, share: float) -> None:
            self.probe.set_mix({style: share})

        features = [
            share_slider(
                style,
                share,
                partial(set_share, style),
                f"What if this share of the player's moves had been {style}? That changes the "
                "match. The forecast moves less, as it also rests on the exact moves played.",
                palette.PLAYER,
            )
            for style, share in self.probe.reasons.reading.features.items()
        ]
        shown = choice(
            "Profile",
            [_CURRENT, *self.probe.profiles],
            self._profile,
            partial(setattr, self, "_profile"),
            "The profile whose weights are shown. A weight says how well a decision system has "
            "done against that kind of player, and the heaviest is preferred.",
        )
        return [
            *groups,
            Group("The features: its count of you", palette.PLAYER, features, SIDEBAR),
            Group("Show the weights of", palette.INSIGHT, [shown], SIDEBAR),
        ]

    def _draw_mind(self, canvas: Canvas) -> None:
        self._view.draw_arena(canvas, _ARENA)
        reasons, profiles = self.probe.reasons, self.probe.profiles
        reading = reasons.reading
        note = "" if reading.threshold is None else f"threshold {reading.threshold:.2f}"
        cosines = {name: profile.cosine for name, profile in profiles.items()}
        bars = _chart(
            canvas,
            _PROFILES,
            "Profile matches",
            note,
            cosines,
            "{:.2f}",
            palette.WARM,
            reading.profile,
        )
        if cosines and reading.threshold is not None:
            line = bars.x + bars.width * reading.threshold
            canvas.line([(line, bars.y), (line, bars.bottom)], palette.GOLD)
        name = reading.profile if self._profile == _CURRENT else self._profile
        weights = profiles[name].weights if name in profiles else reading.weights
        heaviest = max(weights, key=weights.__getitem__, default=None)
        low, high = min(weights.values(), default=0) - 1, max(weights.values(), default=1)
        _chart(
            canvas,
            _WEIGHTS,
            "Weights",
            name or "default",
            weights,
            "{:.0f}",
            palette.INSIGHT,
            heaviest,
            (low, high),
        )
        upper, lower = OVERLAY.grid(1, 2, gap=4)
        _chart(
            canvas,
            upper,
            "Its forecast of your move",
            "",
            reasons.forecast,
            "{:.0%}",
            palette.PLAYER,
            None,
        )
        chances, system = self.probe.chances, self.probe.system
        _chart(
            canvas,
            lower,
            "Its own move",
            f"by {system}",
            chances,
            "{:.0%}",
            palette.AGENT,
            self.probe.action,
        )


def _chart(
    canvas: Canvas,
    box: Box,
    title: str,
    note: str,
    values: Mapping[str, float],
    form: str,
    colour: Colour,
    marked: str | None,
    span: tuple[float, float] = (0, 1),
) -> Box:
    """A panel with a bar for each value. Returns the room that the bars take."""
    widgets.panel(canvas, box)
    column, (low, high) = Column(box.inset(7, 3)), span
    rest = canvas.text(title, column.take(20), 13, palette.BRIGHT)
    canvas.text(note, rest, 11, palette.MUTED, RIGHT)
    if not values:
        canvas.paragraph("This rival has none at this turn.", column.rest, 12, palette.MUTED)
        return column.rest
    kept = nlargest(_MOST_BARS, values, key=values.__getitem__)
    bars = column.take(min(column.rest.height - 3, 24 * len(kept)))
    for name, row in zip(
        (n for n in values if n in kept), bars.grid(1, len(kept), gap=2), strict=True
    ):
        share = (values[name] - low) / (high - low)
        labelled_bar(canvas, row, name, form.format(values[name]), share, colour, size=12)
        if name == marked:
            canvas.outline(row, palette.GOLD, 1.5)
    return bars
