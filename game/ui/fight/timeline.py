"""A turn laid out in time. It says what to see and hear at each moment, and draws nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, pi, sin

from game.ui.drawing.geometry import Point, between
from game.ui.drawing.palette import Colour

BURST, FLOAT, _WAVE = 0.3, 0.9, 0.7  # Seconds.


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
    reach: float = 0.25  # How far it leans that way.


@dataclass(frozen=True)
class Effect(Cue):
    name: str
    start: Point
    end: Point
    size: int = 1
    dye: Colour | None = None  # For art that is drawn in greys.

    def place(self, time: float) -> Point:
        return between(self.start, self.end, self.progress(time))


@dataclass(frozen=True)
class Popup(Cue):
    text: str
    place: Point
    colour: Colour
    size: float


@dataclass(frozen=True)
class Banner(Cue):
    text: str
    colour: Colour


@dataclass(frozen=True)
class Wave(Cue):
    place: Point
    radius: float
    colour: Colour


@dataclass(frozen=True)
class Daze(Cue):
    unit: int


class Timeline:
    """Places are in the arena's own units. A mode's subclass adds the cues."""

    def __init__(self, places: Sequence[Point], healths: Sequence[int]) -> None:
        self.time = 0.0
        self.length = 0.0  # Until the last deed is done. Numbers float on a little longer.
        self.calm = False  # Reduced motion: nothing shakes, hops or leans.
        self.effects: list[Effect] = []
        self.popups: list[Popup] = []
        self.banners: list[Banner] = []
        self.waves: list[Wave] = []
        self.dazes: list[Daze] = []
        self._stops: list[Cue] = []  # Moments at which the picture stands still, and for how long.
        self._elapsed = 0.0  # Unlike `time`, this runs on through them.
        self._starts, self._healths = places, healths
        self._places = list(places)  # As of the cue being added.
        self._walks: list[Walk] = []
        self._poses: list[Pose] = []
        self._shakes: list[Cue] = []
        self._sounds: list[tuple[float, str]] = []
        self._changes: list[tuple[float, int, int]] = []  # When, whose health, and by how much.

    @property
    def busy(self) -> bool:
        return self.time < self.length

    @property
    def moving(self) -> bool:
        """Whether anything is still to be seen, down to the last floating number."""
        return self.time < self.length + FLOAT

    @property
    def is_announcing(self) -> bool:
        return any(banner.is_on(self.time) for banner in self.banners)

    @property
    def shake(self) -> float:
        shaking = [cue for cue in self._shakes if cue.is_on(self.time) and not self.calm]
        return sum(3 * (1 - cue.progress(self.time)) * sin(self.time * 70) for cue in shaking)

    def advance(self, seconds: float) -> set[str]:
        """Returns the sounds that fall due."""
        self._elapsed += seconds
        since, self.time = self.time, self._elapsed
        for stop in () if self.calm else self._stops:
            self.time -= min(stop.length, max(0.0, self.time - stop.at))
        return {sound for at, sound in self._sounds if since <= at < self.time}

    def cue_sound(self, name: str, at: float) -> None:
        self._sounds.append((at, name))

    def health(self, unit: int) -> int:
        change = sum(by for at, whose, by in self._changes if whose == unit and at <= self.time)
        return max(0, self._healths[unit] + change)

    def footing(self, unit: int) -> Point:
        """Where it stands, whichever way it leans."""
        place = self._starts[unit]
        for walk in self._walks:
            if walk.unit == unit and walk.at <= self.time:
                progress = 1 if self.calm else walk.progress(self.time)
                x, y = between(walk.start, walk.end, progress)
                place = x, y - 0.12 * sin(pi * progress)
        return place

    def position(self, unit: int) -> Point:
        place, pose = self.footing(unit), self.pose(unit)
        if pose and pose.toward and not self.calm and (gap := dist(place, pose.toward)):
            lean = pose.reach * sin(pi * pose.progress(self.time))
            place = between(place, pose.toward, lean / gap)
        return place

    def pose(self, unit: int) -> Pose | None:
        poses = (pose for pose in reversed(self._poses) if pose.unit == unit)
        return next((pose for pose in poses if pose.is_on(self.time)), None)

    def _walk(self, unit: int, end: Point, seconds: float) -> None:
        self._walks.append(Walk(self.length, seconds, unit, self._places[unit], end))
        self._places[unit] = end

    def _burst(self, effect: str, place: Point, size: int = 1, dye: Colour | None = None) -> None:
        self.effects.append(Effect(self.length, BURST, effect, place, place, size, dye))

    def _sound(self, name: str) -> None:
        self.cue_sound(name, self.length)

    def _change(self, unit: int, by: int) -> None:
        self._changes.append((self.length, unit, by))

    def _say(self, text: str, unit: int, colour: Colour, size: float) -> None:
        self.popups.append(Popup(self.length, FLOAT, text, self._places[unit], colour, size))

    def _fall(self, unit: int) -> None:
        self._poses.append(Pose(self.length, BURST, unit, "fall"))
        self._sound("fall")
        self.length += BURST

    def _celebrate(self, place: Point, radius: float, colour: Colour, stop: float) -> None:
        """A shock wave, on whose first flash everything stops for so many seconds."""
        self.waves.append(Wave(self.length, _WAVE, place, radius, colour))
        self._stops.append(Cue(self.length + 0.01, stop))

    def _announce(self, text: str, colour: Colour) -> None:
        self._shakes.append(Cue(self.length, BURST))
        self.banners.append(Banner(self.length, FLOAT, text, colour))
