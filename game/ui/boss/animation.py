"""A turn's events as a `Timeline`, one after another. Positions are measured in tiles."""

from math import dist

from game.boss.records import turns
from game.core.records.fight import Tile
from game.ui.ally.story import style_colour
from game.ui.boss.cast import BOSS, HELPER, SHIELD_COLOUR
from game.ui.boss.scenery import scenery
from game.ui.drawing import palette, sprites
from game.ui.drawing.palette import Colour
from game.ui.fight.timeline import BURST, Cue, Effect, Pose, Timeline

_STEP, _SWING, _FLIGHT, _RECOIL = 0.13, 0.2, 0.14, 0.07  # Seconds.
_WHIRLS = ("cyclone", "snowblast", "any-around")  # These surround their user; others fly.
_BY_AIM = {"foe": "any-foe", "around": "any-around"}  # For an ability with no art of its own.


class Animation(Timeline):
    def __init__(
        self, stage: turns.Stage, before: turns.Frame, events: tuple[turns.Event, ...] = ()
    ) -> None:
        super().__init__([u.tile for u in before.units], [u.health for u in before.units])
        self.before = before
        self._stage, self._scenery = stage, scenery(stage.look)
        self._effect = "impact"  # The art of the latest action, which its hits also use.
        self._dye: Colour | None = None
        for event in events:
            self._lay_out(event)

    def _lay_out(self, event: turns.Event) -> None:
        match event:
            case turns.Moved(unit, _, end):
                self._walk(unit, end, _STEP)
                self._sound("step")
                self.length += _STEP
            case turns.Used(actor, target, ability):
                self._use(actor, target, ability)
            case turns.Attacked(actor, target):
                art = self._scenery
                self._act(actor, target, art.helper_blow if actor >= HELPER else art.boss_blow)
            case turns.Hit(_, target, amount, doubled, status, blocked):
                if blocked:
                    self._shield(target, f"{blocked} blocked")
                if amount and status:
                    self._drain(target, amount, status)
                elif amount:
                    self._hit(target, amount, doubled)
            case turns.Healed(_, target, amount):
                self._change(target, amount)
                self._burst("heal", self._places[target])
                self._sound("heal")
                self._say(f"+{amount}", target, palette.GOOD, 15)
            case turns.Marked(_, target, status):
                self._say(status, target, palette.NAMED["ice"], 12)
            case turns.Combo(_, target, name):
                self._celebrate(self._places[target], 1.6, palette.INSIGHT, _RECOIL)
                self._sound("combo")
                self._announce(f"{name.upper()}!", palette.GOLD)
                self.length += _RECOIL
            case turns.Fell(unit):
                self._fall(unit)
            case turns.Rose(unit, tile, health):
                self._appear(unit, tile, health)
                self._burst("heal", tile, size=2)
                self._say("up again", unit, palette.GOOD, 13)
            case turns.Warned():
                self._poses.append(Pose(self.length, _SWING, BOSS, "windup"))
                self._sound("alert")
                self.length += _SWING
            case turns.Struck():
                self._strike()
            case turns.Enraged(phase):
                self._burst("rage", self._places[BOSS], size=2)
                self._sound("slam")
                self._announce(phase.upper(), palette.WARM)
            case turns.Shoved(unit, _, end, way):
                self._walk(unit, end, _STEP)
                self._say(way, unit, palette.BRIGHT, 12)
                self._sound("step")
                self.length += _STEP
            case turns.Shielded(_, target, amount):
                self._shield(target, f"shield {amount}")
            case turns.Summoned(unit, tile, health):
                self._appear(unit, tile, health)
                self._burst("hex", tile)
                self._sound("charge")
                self._say("summoned", unit, palette.WARM, 13)
                self.length += _SWING

    def _appear(self, unit: int, tile: Tile, health: int) -> None:
        self._places[unit] = tile
        self._walk(unit, tile, _STEP)
        self._change(unit, health)

    def _use(self, actor: int, target: int, ability: str) -> None:
        card = next((card for card in self._stage.abilities if card.name == ability), None)
        if card is None or ability in sprites.sheet("effects"):
            self._act(actor, target, ability if card else "any-aid")
        else:
            dye = style_colour(self._stage, card.style)
            self._act(actor, target, _BY_AIM.get(card.aim, "any-aid"), dye)

    def _act(self, actor: int, target: int, effect: str, dye: Colour | None = None) -> None:
        here, there = self._places[actor], self._places[target]
        self._effect, self._dye = effect, dye
        self._poses.append(Pose(self.length, _SWING, actor, "attack", there))
        self.length += _SWING / 2
        if effect in _WHIRLS:
            self._burst(effect, here, 3, dye)
            self._sound("swing")
            self.length += _FLIGHT
        elif actor == target:
            self._burst(effect, here, dye=dye)
            self._sound("charge")
            self.length += _RECOIL
        elif dist(here, there) > 1.5:
            self.effects.append(Effect(self.length, _FLIGHT, effect, here, there, dye=dye))
            self._sound("shot")
            self.length += _FLIGHT

    def _hit(self, target: int, amount: int, doubled: bool) -> None:
        self._change(target, -amount)
        self._poses.append(Pose(self.length, _SWING, target, "hurt"))
        self._burst(self._effect, self._places[target], dye=self._dye)
        self._sound("hit" if target >= BOSS else "hurt")
        colour = palette.GOLD if doubled else palette.BRIGHT if target >= BOSS else palette.DANGER
        text = f"-{amount} double!" if doubled else f"-{amount}"
        self._say(text, target, colour, min(24, 14 + amount / 4))
        self.length += _RECOIL

    def _drain(self, target: int, amount: int, cause: str) -> None:
        self._change(target, -amount)
        self._say(f"-{amount} {cause}", target, palette.INSIGHT, 13)
        self.length += _RECOIL

    def _shield(self, unit: int, words: str) -> None:
        self._burst("guard", self._places[unit])
        self._say(words, unit, SHIELD_COLOUR, 13)
        self.length += _RECOIL

    def _strike(self) -> None:
        self._effect, self._dye = "impact", None
        self._poses.append(Pose(self.length, BURST, BOSS, "attack"))
        self.length += _SWING / 2
        self._shakes.append(Cue(self.length, BURST))
        self._sound("slam")
        for tile in self.before.threat.tiles if self.before.threat else ():
            self._burst(self._scenery.big_attack, tile)
        self.length += _SWING
