"""A turn's events laid out in time. It says what to show at each moment, and draws nothing."""

from dataclasses import dataclass
from math import dist, pi, sin

from game.boss import turns
from game.ui import palette, sprites
from game.ui.boss.cast import BOSS, HELPER
from game.ui.geometry import Point, between
from game.ui.palette import Colour

# In seconds.
_STEP, _SWING, _FLIGHT, _BURST, _RECOIL, _FLOAT = 0.13, 0.2, 0.14, 0.3, 0.07, 0.9

_WHIRLS = ("cyclone", "snowblast")  # These effects surround their user; others fly at a target.


@dataclass(frozen=True)
class Cue:
    at: float
    length: float

    def progress(self, time: float) -> float:
        return min(1.0, max(0.0, (time - self.at) / self.length))

    def is_on(self, time: float) -> bool:
        return self.at <= time < self.at + self.length


@dataclass(frozen=True)
class Walk(Cue):
    unit: int
    start: Point
    end: Point


@dataclass(frozen=True)
class Pose(Cue):
    unit: int
    animation: str
    toward: Point | None = None


@dataclass(frozen=True)
class Effect(Cue):
    name: str
    start: Point
    end: Point
    size: int = 1


@dataclass(frozen=True)
class Popup(Cue):
    text: str
    tile: Point
    colour: Colour
    size: float
    line: int  # How many others it has to clear.


@dataclass(frozen=True)
class Banner(Cue):
    text: str
    colour: Colour


class Performance:
    def __init__(self, before: turns.Frame, events: tuple[turns.Event, ...] = ()) -> None:
        self.before = before
        self.time = 0.0
        self.length = 0.0  # Until the last deed is done. Numbers float on a little longer.
        self.effects: list[Effect] = []
        self.popups: list[Popup] = []
        self.banners: list[Banner] = []
        self._walks: list[Walk] = []
        self._poses: list[Pose] = []
        self._shakes: list[Cue] = []
        self._changes: list[tuple[float, int, int]] = []  # When, whose health, and by how much.
        self._tiles: list[Point] = [unit.tile for unit in before.units]
        self._effect = "impact"  # That of the deed whose consequences are being laid out.
        for event in events:
            self._lay_out(event)

    @property
    def busy(self) -> bool:
        return self.time < self.length

    @property
    def shake(self) -> float:
        shaking = [cue for cue in self._shakes if cue.is_on(self.time)]
        return sum(3 * (1 - cue.progress(self.time)) * sin(self.time * 70) for cue in shaking)

    def health(self, unit: int) -> int:
        change = sum(by for at, whose, by in self._changes if whose == unit and at <= self.time)
        return max(0, self.before.units[unit].health + change)

    def position(self, unit: int) -> Point:
        place: Point = self.before.units[unit].tile
        for walk in self._walks:
            if walk.unit == unit and walk.at <= self.time:
                x, y = between(walk.start, walk.end, walk.progress(self.time))
                place = x, y - 0.12 * sin(pi * walk.progress(self.time))
        pose = self.pose(unit)
        if pose and pose.toward and (gap := dist(place, pose.toward)):
            place = between(place, pose.toward, 0.25 * sin(pi * pose.progress(self.time)) / gap)
        return place

    def pose(self, unit: int) -> Pose | None:
        poses = (pose for pose in reversed(self._poses) if pose.unit == unit)
        return next((pose for pose in poses if pose.is_on(self.time)), None)

    def _lay_out(self, event: turns.Event) -> None:
        match event:
            case turns.Moved(unit, start, end):
                self._walks.append(Walk(self.length, _STEP, unit, start, end))
                self._tiles[unit] = end
                self.length += _STEP
            case turns.Used(actor, target, ability):
                known = ability in sprites.sheet("effects")
                self._act(actor, target, ability if known else "energize")
            case turns.Attacked(actor, target):
                self._act(actor, target, "hex" if actor >= HELPER else "impact")
            case turns.Hit(_, target, amount, doubled):
                self._hit(target, amount, doubled)
            case turns.Healed(_, target, amount):
                self._changes.append((self.length, target, amount))
                self._burst("heal", self._tiles[target])
                self._say(f"+{amount}", target, palette.GOOD, 15)
            case turns.Marked(_, target, status):
                self._say(status, target, palette.NAMED["ice"], 12)
            case turns.Combo(_, target, name):
                self._burst("combo", self._tiles[target], size=2)
                self._announce(f"{name.upper()}!", palette.GOLD)
                self.length += _RECOIL
            case turns.Fell(unit):
                self._poses.append(Pose(self.length, _BURST, unit, "fall"))
                self.length += _BURST
            case turns.Rose(unit, tile, health):
                self._walks.append(Walk(self.length, _STEP, unit, tile, tile))
                self._changes.append((self.length, unit, health))
                self._tiles[unit] = tile
                self._burst("heal", tile, size=2)
                self._say("up again", unit, palette.GOOD, 13)
            case turns.Warned():
                self._poses.append(Pose(self.length, _SWING, BOSS, "windup"))
                self.length += _SWING
            case turns.Struck():
                self._strike()
            case turns.Enraged(phase):
                self._burst("rage", self._tiles[BOSS], size=2)
                self._announce(phase.upper(), palette.WARM)

    def _act(self, actor: int, target: int, effect: str) -> None:
        here, there = self._tiles[actor], self._tiles[target]
        self._effect = effect
        self._poses.append(Pose(self.length, _SWING, actor, "attack", there))
        self.length += _SWING / 2
        if effect in _WHIRLS:
            self._burst(effect, here, size=3)
            self.length += _FLIGHT
        elif actor == target:
            self._burst(effect, here)
            self.length += _RECOIL
        elif dist(here, there) > 1.5:
            self.effects.append(Effect(self.length, _FLIGHT, effect, here, there))
            self.length += _FLIGHT

    def _hit(self, target: int, amount: int, doubled: bool) -> None:
        self._changes.append((self.length, target, -amount))
        self._poses.append(Pose(self.length, _SWING, target, "hurt"))
        self._burst(self._effect, self._tiles[target])
        colour = palette.GOLD if doubled else palette.BRIGHT if target >= BOSS else palette.DANGER
        text = f"-{amount} double!" if doubled else f"-{amount}"
        self._say(text, target, colour, min(24, 14 + amount / 4))
        self.length += _RECOIL

    def _strike(self) -> None:
        self._effect = "impact"
        self._poses.append(Pose(self.length, _BURST, BOSS, "attack"))
        self.length += _SWING / 2
        self._shakes.append(Cue(self.length, _BURST))
        for tile in self.before.threat.tiles if self.before.threat else ():
            self._burst("fireball", tile)
        self.length += _SWING

    def _burst(self, effect: str, tile: Point, size: int = 1) -> None:
        self.effects.append(Effect(self.length, _BURST, effect, tile, tile, size))

    def _say(self, text: str, unit: int, colour: Colour, size: float) -> None:
        tile = self._tiles[unit]
        line = sum(popup.tile == tile for popup in self.popups)
        self.popups.append(Popup(self.length, _FLOAT, text, tile, colour, size, line))

    def _announce(self, text: str, colour: Colour) -> None:
        self._shakes.append(Cue(self.length, _BURST))
        self.banners.append(Banner(self.length, _FLOAT, text, colour))
