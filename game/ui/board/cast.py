"""The art and the colours of a board fight's units and classes."""

from game.board.records.turns import Body, Frame, Stage
from game.board.rules.structs import ALLY, FIRST_FOE, PLAYER
from game.board.scenario import LOOKS
from game.board.sections import DEFENDED_LOOKS, FOE_LOOKS
from game.ui.drawing import palette, sprites
from game.ui.drawing.armoury import armed_hero
from game.ui.drawing.palette import Colour

_SHEETS = {"hero", "robot", *FOE_LOOKS, *DEFENDED_LOOKS}


def sheet_of(body: Body) -> str:
    """A replay from a later release may name art that this one lacks."""
    return body.look if body.look in _SHEETS else FOE_LOOKS[0]


def art_of(stage: Stage, frame: Frame, body: Body) -> sprites.Sheet:
    """The hero holds the weapon that they took last."""
    if body.look != "hero":
        return sprites.sheet(sheet_of(body))
    weapons = (name for name in reversed(frame.relics) if stage.relics[name].is_weapon)
    return armed_hero(next(weapons, None), frame.strong)


def tiles_of(look: str) -> str:
    return look if look in LOOKS else LOOKS[0]


def colour_of(unit: int) -> Colour:
    friend = {PLAYER: palette.PLAYER, ALLY: palette.AGENT}.get(unit, palette.GOLD)
    return palette.DANGER if unit >= FIRST_FOE else friend


def style_icon(stage: Stage, style: str) -> str:
    """That of the class's first ability."""
    return next((card.name for card in stage.abilities if card.style == style), style)


def style_of(stage: Stage, ability: str) -> str | None:
    return next((card.style for card in stage.abilities if card.name == ability), None)


def set_up_by(stage: Stage, ability: str) -> str | None:
    return next((card.sets_up for card in stage.abilities if card.name == ability), None)
