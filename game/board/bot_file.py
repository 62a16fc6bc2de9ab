"""The schema of a board fight's bot files, and the player that each describes."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationInfo, model_validator

from ai.records import Table, new_table
from game.board.rules.bots import Bot
from game.board.scenario import BoardScenario
from game.core.agent import in_order
from game.core.players.bot_file import Vocabulary, number_of
from game.core.players.bots import BotAgent
from game.core.players.lineup import Player
from game.core.players.mixed_bot import Shares
from game.core.rules.engine import NONE, set_fields
from game.storage.schema import Amount, AnyCase, Caveat, Chance, File, Name, Title, require_known

_FAVOURS = 4.0  # Points for an action of the class that a mixed bot has drawn.
_MOST_NOISE = 30.0  # Points.


class BoardBotFile(File):
    """With its defaults it describes the planner. Each key makes the bot worse in some way."""

    name: Title
    mode: Annotated[Literal["boss"], AnyCase]
    rules: Annotated[Literal["board"], AnyCase]
    style: Name | None = None
    # By class. If there are any, it draws its style by these on each turn.
    weights: dict[Name, Amount] = Field(default_factory=dict)
    favours: Amount = 0.0  # Points added to every action of its style.
    noise: Amount = 0.0  # Up to so many points are added to each action at random.
    dodges: Chance = 1.0  # The share of turns on which it minds damage to itself.
    sees_set_ups: bool = True
    sees_hazards: bool = True  # What collisions, fire and pits do.
    sees_friendly_fire: bool = True
    minds_guess: bool = True
    baits: bool = True  # Whether it shows the rival a habit on purpose, in a fight with a veil.
    moves: bool = True
    greedy: bool = False  # Whether it takes the most damage now, with no thought of the strikes.
    only: Name | None = None  # The one ability that it uses.

    @model_validator(mode="after")
    def _names_exist(self, info: ValidationInfo) -> Self:
        if isinstance(words := info.context, Vocabulary):
            require_known(("style",), "style", self.style, words.styles)
            for style in self.weights:
                require_known(("weights", style), "class", style, words.styles)
            require_known(("only",), "ability", self.only, words.keys.keys() - words.styles)
        return self

    def caveats(self, context: Any) -> Iterator[Caveat]:
        if self.weights and not any(self.weights.values()):
            yield ("weights",), "every weight is 0, so no class is ever drawn"
        elif self.weights and not self.favours:
            yield ("weights",), "the class that is drawn changes nothing without `favours`"
        elif self.favours and not (self.style or self.weights):
            yield ("favours",), "no class is favoured without `style` or `weights`"


def vocabulary(scenario: BoardScenario) -> Vocabulary:
    classes = {name: scenario.abilities[name].style for name in scenario.player_abilities}
    return Vocabulary.of("board", {"wait": None} | classes, ())


def compile_bot(file: BoardBotFile, words: Vocabulary) -> Table[Bot]:
    table = new_table(Bot, 1)
    bot: Any = table[0]
    set_fields(bot, file)
    bot.style = number_of(file.style, words.styles)
    bot.weights[: len(words.styles)] = in_order(words.styles, file.weights)
    bot.only = words.keys[file.only][0] if file.only else NONE
    return table


def bot_player(file: BoardBotFile, words: Vocabulary) -> Player:
    bot = compile_bot(file, words)
    weights = np.array(in_order(words.styles, file.weights or {file.style or "": 1.0}))
    mix = weights / weights.sum() if weights.any() else None
    weapon_class = number_of(file.style, words.styles)
    return Player(file.name, partial(BotAgent.of, bot), mix, weapon_class=weapon_class, file=file)


def mixed_bot(scenario: BoardScenario, mix: Shares, noise: float) -> dict[str, Any]:
    weights = {style: round(share, 4) for style, share in mix.items() if share}
    misjudging = round(noise * _MOST_NOISE, 4)
    return {"rules": "board", "weights": weights, "favours": _FAVOURS, "noise": misjudging}
