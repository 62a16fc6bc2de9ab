"""A scenario's own abilities and statuses, for the help."""

from game.boss.records.turns import Stage
from game.ui import palette
from game.ui.boss.cast import style_colour
from game.ui.view import Term


def glossary(stage: Stage) -> list[Term]:
    terms = [
        Term(card.name, card.style or "", style_colour(stage, card.style), card.about, card.numbers)
        for card in stage.abilities
    ]
    ice = palette.NAMED["ice"]
    return terms + [Term(c.name, "status", ice, c.combo, c.numbers) for c in stage.statuses]
