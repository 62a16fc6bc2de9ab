"""A turn's events as a `Timeline`. Its units are figures, since a foe's number can be reused."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import dist

from game.board.records.turns import Body, Event, Frame, Stage, body_of
from game.board.rules.structs import FIRST_FOE, PLAYER
from game.ui.ally.story import style_colour
from game.ui.board.cast import set_up_by, sheet_of, style_of
from game.ui.drawing import palette, sprites
from game.ui.fight.timeline import BURST, FLOAT, Cue, Daze, Effect, Pose, Timeline

_STEP, _SWING, _FLIGHT, _RECOIL = 0.18, 0.2, 0.14, 0.08  # Seconds.
_HIT_STOP, _SPREAD = 0.12, BURST  # A set-up stops time, and then its wave has to reach the foes.
_NOTES = {
    "snare": "snared",
    "explosion": "blast",
    "collision": "bump",
    "fire": "burn",
    "hex": "hex",
    "rebound": "rebound",
    "pit": "falls",
    "drain": "cost",
}


_NEW_FIGURES = ("arrived", "changed")


@dataclass(frozen=True)
class Figure:
    number: int
    body: Body
    most_health: int
    is_leftward: bool = False


class Animation(Timeline):
    def __init__(
        self, stage: Stage, before: Frame, events: Sequence[Event] = (), has_moved: bool = False
    ) -> None:
        """With `has_moved`, the player is already shown where their move ends."""
        self.before, self._stage = before, stage
        self.figures = [
            Figure(u.number, body_of(stage, u.number, u.kind), u.most_health, u.facing[0] < 0)
            for u in before.units
        ]
        places, healths = [u.tile for u in before.units], [u.health for u in before.units]
        self._figure_of = {unit.number: index for index, unit in enumerate(before.units)}
        if has_moved and events and (events[0].kind, events[0].unit) == ("walked", PLAYER):
            places[self._figure_of.get(PLAYER, 0)], events = events[0].tiles[1], events[1:]
        for arrival in (event for event in events if event.kind in _NEW_FIGURES):
            self.figures.append(Figure(arrival.unit, stage.foes[arrival.name], arrival.amount))
            places, healths = [*places, arrival.tiles[0]], [*healths, 0]
        super().__init__(places, healths)
        self._arrived = len(before.units)
        for index, event in enumerate(events):
            self._lay_out(event, events[index + 1 :])

    def _lay_out(self, event: Event, later: Sequence[Event]) -> None:
        following = later[0] if later else None
        if event.kind == "changed" and (old := self._figure_of.get(event.unit)) is not None:
            self._fall(old)
            body = self._stage.foes[event.name]
            self._announce("VEILED!" if body.veiled else "A NEW FORM!", palette.INSIGHT)
        if event.kind in _NEW_FIGURES:
            self._figure_of[event.unit], self._arrived = self._arrived, self._arrived + 1
        if (figure := self._figure_of.get(event.unit)) is None:
            return
        match event.kind:
            case "walked" | "forced":
                self._walk(figure, event.tiles[1], _STEP)
                self._sound("step")
                are_foes = following and min(event.unit, following.unit) >= FIRST_FOE
                is_together = are_foes and following and following.kind == event.kind == "walked"
                self.length += 0 if is_together else _STEP
            case "used":
                self._use(figure, event)
            case "attacked":
                self._strike(figure, event)
            case "hit":
                self._hit(figure, event)
            case "healed" | "arrived" | "changed":
                self._change(figure, event.amount)
                self._burst("heal" if event.kind == "healed" else "hex", self._places[figure])
                if event.kind == "healed":
                    self._sound("heal")
                    self._say(f"+{event.amount}", figure, palette.GOOD, 15)
            case "blocked" | "shielded":
                self._burst("guard", self._places[figure])
                self._sound("block")
                self._say(event.kind, figure, palette.NAMED["ice"], 12)
            case "frozen" if self._stage.set_ups:
                self.dazes.append(Daze(self.length, FLOAT, figure))
                self._say("stunned", figure, palette.GOLD, 13)
            case "turned" | "frozen" | "exposed" | "goaded":
                self._say(event.kind, figure, palette.NAMED["ice"], 12)
            case "sprung":
                self._spring(event, later)
            case "scored":
                self._say(
                    f"{event.amount} of {self._stage.objective_count}", figure, palette.GOLD, 15
                )
            case "marked":
                dye = style_colour(self._stage, event.name)
                self._burst("any-aid", self._places[figure], dye=dye)
            case "ignited" | "burst":
                for tile in event.tiles:
                    self._burst("fireball", tile)
            case "fell":
                self._change(figure, -self.figures[figure].most_health)
                self._fall(figure)
                if any((each.kind, each.unit) == ("sprung", event.unit) for each in later):
                    self.length -= BURST  # The reward comes with the blow.
            case "guessed":
                self._guess(event)

    def _spring(self, event: Event, later: Sequence[Event]) -> None:
        its_own = takewhile(lambda each: each.kind in ("scored", "frozen"), later)
        stunned = sum(each.kind == "frozen" for each in its_own)
        self._celebrate(event.tiles[0], 1.6, palette.AGENT, _HIT_STOP)
        self._announce("SET-UP!" + f" {stunned} STUNNED" * bool(stunned), palette.GOLD)
        self._sound("fanfare")
        self.length += _SPREAD

    def _pose(self, figure: int, toward: tuple[float, float] | None) -> None:
        if "attack" in sprites.sheet(sheet_of(self.figures[figure].body)):
            self._poses.append(Pose(self.length, _SWING, figure, "attack", toward))
        self.length += _SWING / 2

    def _use(self, figure: int, event: Event) -> None:
        stage, here = self._stage, self._places[figure]
        there = (
            event.tiles[0]
            if event.tiles
            else self._places[self._figure_of.get(event.amount, figure)]
        )
        dye = style_colour(stage, style_of(stage, event.name) or set_up_by(stage, event.name))
        self._pose(figure, there)
        if dist(here, there) > 1.5:
            self.effects.append(Effect(self.length, _FLIGHT, "any-foe", here, there, dye=dye))
        elif here == there:
            self._burst("any-around", here, 3, dye)
        else:
            self._burst("slash", there)
        self._sound("shot" if dist(here, there) > 1.5 else "swing")
        self.length += _FLIGHT

    def _strike(self, figure: int, event: Event) -> None:
        self.length += _RECOIL
        self._pose(figure, event.tiles[0] if event.tiles else None)
        self._sound("swing")
        for tile in event.tiles:
            self._burst("impact", tile)
        self.length += _FLIGHT

    def _hit(self, figure: int, event: Event) -> None:
        is_foe, is_combo = event.unit >= FIRST_FOE, event.name == "combo"
        self._change(figure, -event.amount)
        self._poses.append(Pose(self.length, _SWING, figure, "hurt"))
        self._sound("combo" if is_combo else "hit" if is_foe else "hurt")
        if is_combo:
            if self._stage.set_ups:  # There, the reward is for the kill that may follow.
                self._burst("combo", self._places[figure])
            else:
                self._celebrate(self._places[figure], 1, palette.INSIGHT, _HIT_STOP / 2)
            self._shakes.append(Cue(self.length, BURST))
        colour = palette.GOLD if is_combo else palette.BRIGHT if is_foe else palette.NAMED["pink"]
        note = "COMBO" if is_combo else _NOTES.get(event.name, "")
        self._say(f"-{event.amount} {note}".strip(), figure, colour, 22 if is_combo else 16)
        self.length += _RECOIL

    def _guess(self, event: Event) -> None:
        for tile in event.tiles:
            self._burst("hex", tile)
        is_right = event.name == "right"
        words, colour = ("FORESEEN!", palette.DANGER) if is_right else ("BAITED!", palette.GOLD)
        self._announce(words, colour)
        self._sound("alert")
        self.length += BURST
