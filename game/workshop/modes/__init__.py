"""What the workshop needs of each mode."""

from game.workshop.modes.board import BoardParts
from game.workshop.modes.boss import BossParts
from game.workshop.modes.parts import Parts

PARTS = {
    "boss": BossParts("implant-tap"),
    "duel": Parts("generalist"),
    "board": BoardParts("implant-blind"),
}
