"""Bots: a bot file as a record that the rules can read, and as an agent."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np

from ai.arrays import Floats, Ints
from ai.records import Row, Table, new_table
from game.core.agent import Agent, AgentSetup
from game.core.env import Observation
from game.core.players.bot_file import BotFile, Vocabulary
from game.core.players.lineup import Player
from game.core.rules.engine import Engine


class Conditions:
    """The fields that every mode's record of a rule starts with. An absent mark is NONE."""

    chance: float
    health_below: float
    distance_at_least: int
    distance_at_most: int
    mark: int


class BotAgent(Agent[Observation, None]):
    """Plays by a table that has either one bot for all the fights, or a bot for each."""

    def __init__(self, bots: Table[Any], engine: Engine) -> None:
        self._bots = engine.hold(bots)

    @classmethod
    def of(cls, bots: Table[Any], setup: AgentSetup[Any, Any]) -> Self:
        return cls(bots, setup.engine)

    def act(self, observation: Observation) -> Ints:
        return observation.bot_actions(self._bots)


def weighted_player(kind: Callable[..., Row], file: BotFile, words: Vocabulary) -> Player:
    """A bot that draws its actions by weight. `kind` is its mode's record of one."""
    bot = compile_bot(file, words, kind)
    return Player(file.name, partial(BotAgent.of, bot), style_mix(file, words))


def compile_bot(file: BotFile, words: Vocabulary, kind: Callable[..., Row]) -> Table[Row]:
    """A table of one bot. Its `weights` have a row for each step of its sequence."""
    table = new_table(kind, 1)
    bot: Any = table[0]
    options = bot.weights.shape[1]
    steps = _steps(file)
    bot.steps, bot.rule_count = len(steps), len(file.when)
    bot.weights[: len(steps)] = [words.spread(weights, options) for weights in steps]
    for record, rule in zip(bot.rules, file.when, strict=False):
        for name, number in rule.numbers(words).items():
            record[name] = number
        record.weights = words.spread(rule.weights, options)
    return table


def style_mix(file: BotFile, words: Vocabulary) -> Floats:
    """Each class's share of the bot's play, as an oracle is told it."""
    options = 1 + max(max(numbers) for numbers in words.keys.values())
    steps = [{file.style: 1.0}] if file.style else _steps(file)
    weights_by_action = np.sum([words.spread(weights, options) for weights in steps], axis=0)
    mix = (
        np.array([weights_by_action[list(words.keys[style])].sum() for style in words.styles])
        + 1e-9
    )
    return mix / mix.sum()


def _steps(file: BotFile) -> list[dict[str, float]]:
    return [{key: 1.0} for key in file.sequence] or [file.weights]
