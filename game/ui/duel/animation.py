"""A duel's turn as a `Timeline`. Both fighters act at once.

Positions are measured in fighters' widths, from the middle of the court.
"""

from game.duel.records.turns import Frame, Move, Stage, Turn
from game.ui.drawing import palette, sprites
from game.ui.drawing.geometry import Point, between
from game.ui.duel.cast import PLAYER, SIDES
from game.ui.fight.timeline import BURST, Cue, Effect, Pose, Timeline

_WIND_UP, _STEP, _PAUSE = 0.34, 0.2, 0.22  # Seconds.
_HEAVY = 70  # The damage that shakes the screen, as does a quarter of a fighter's health.

# The effect and the sound of each class, for an action with no effect of its own name.
_ART_BY_CLASS = {
    "movement": ("evade", "step"),
    "physical": ("slash", "swing"),
    "ranged": ("fireball", "shot"),
    "defensive": ("guard", "step"),
    "debuff": ("hex", "shot"),
    "cleanse": ("heal", "heal"),
}
_ANIMATED_AS = {"melee": "physical", "healer": "defensive"}
_DEFAULT_ART = ("energize", "charge")


def places(stage: Stage, distance: int) -> list[Point]:
    steps = len(stage.distances) - 1
    half = 0.75 + 1.5 * (distance / steps if steps else 0.5)
    return [(-half, 0), (half, 0)]


class Animation(Timeline):
    def __init__(self, stage: Stage, before: Frame, turn: Turn | None = None) -> None:
        super().__init__(places(stage, before.distance), [f.health for f in before.fighters])
        self.before = before
        self._styles = {
            card.name: _ANIMATED_AS.get(card.style, card.style) for card in stage.actions
        }
        self._heavy = min(_HEAVY, stage.health / 4)
        self.impact = 0.0  # When the two moves meet.
        if turn is None:
            return
        for side in SIDES:
            self._begin(side, turn.deeds[side], turn.deeds[1 - side])
        self.impact = self.length = _WIND_UP
        for side, place in enumerate(places(stage, turn.after.distance)):
            if place != self._places[side]:
                self._walk(side, place, _STEP)
        for side in SIDES:
            self._land(side, turn.deeds[side], turn.deeds[1 - side])
        self.length += _PAUSE
        self._end(turn)

    def _effect(self, deed: Move) -> tuple[str, str]:
        effect, sound = _ART_BY_CLASS.get(self._styles[deed.action], _DEFAULT_ART)
        return deed.action if deed.action in sprites.sheet("effects") else effect, sound

    def _begin(self, side: int, deed: Move, other: Move) -> None:
        here, there = self._places[side], self._places[1 - side]
        style, (effect, sound) = self._styles[deed.action], self._effect(deed)
        self._sound(sound)
        if style == "physical":
            reach = abs(there[0] - here[0]) - 0.9
            if self._styles[other.action] == "physical":  # They meet in the middle.
                reach /= 2
            self._poses.append(Pose(0, 2 * _WIND_UP, side, "attack", there, reach))
            return
        if style != "movement":
            self._poses.append(
                Pose(0, 2 * _WIND_UP, side, "guard" if style == "defensive" else "cast")
            )
        if style in ("ranged", "debuff"):
            # A shot that is cut down never arrives.
            is_cut = deed.stopped and self._styles[other.action] != "movement"
            end = between(here, there, 0.2) if is_cut else there
            self.effects.append(Effect(0, _WIND_UP, effect, here, end))
        else:
            # It lasts until the moves meet, so that a guard is seen to block.
            self.effects.append(Effect(0, _WIND_UP + BURST, effect, here, here))

    def _land(self, side: int, deed: Move, other: Move) -> None:
        foe, style = 1 - side, self._styles[deed.action]
        if deed.stopped and other.stopped:
            if side == PLAYER:
                self._say("cancelled!", foe, palette.GOLD, 16)
                self._sound("block")
        elif deed.stopped:
            self._say(f"{other.action} {deed.stopped}!", foe, palette.GOLD, 16)
            self._sound("block")
        elif style == "debuff":
            self._burst(self._effect(deed)[0], self._places[foe])
        if deed.healed:
            self._change(side, deed.healed)
            self._say(f"+{deed.healed}", side, palette.GOOD, 18)
        if not deed.dealt:
            return
        self._change(foe, -deed.dealt)
        self._burst(self._effect(deed)[0] if style == "physical" else "impact", self._places[foe])
        self._say(f"-{deed.dealt}", foe, palette.DANGER if foe == PLAYER else palette.BRIGHT, 26)
        self._sound("hurt" if foe == PLAYER else "hit")
        # One who is in mid-charge flinches only when back in place.
        delay = _WIND_UP if self._styles[other.action] == "physical" else 0
        self._poses.append(Pose(self.length + delay, _STEP, foe, "hurt"))
        if deed.dealt >= self._heavy:
            self._shakes.append(Cue(self.length, BURST))

    def _end(self, turn: Turn) -> None:
        for side, deed in enumerate(turn.deeds):
            if deed.drained:
                self._change(side, -deed.drained)
                self._say(f"-{deed.drained} drained", side, palette.INSIGHT, 13)
        if turn.alert:
            self._sound("alert")
        self.length += _PAUSE
        for side in SIDES:
            if not turn.after.fighters[side].health:
                self._fall(side)
