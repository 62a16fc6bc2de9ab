"""What `evaluate` asks of a board fight."""

from collections.abc import Iterator
from typing import Any

from game.board.bot_file import BoardBotFile, bot_player, vocabulary
from game.board.scenario import BoardScenario
from game.core.players.lineup import Entry
from game.lab.bench import AnyBench, AnySpec
from game.lab.evaluation import Evaluator, far_behind
from game.lab.verdict import PROBE_FIGHTS


def planner_with(scenario: BoardScenario, name: str, **keys: Any) -> Entry:
    """The planner bot, with these keys of its file changed."""
    file = BoardBotFile(name=name, mode="boss", rules="board", **keys)
    return Entry.of(bot_player(file, vocabulary(scenario)))


def one_key(scenario: BoardScenario, ability: str) -> Entry:
    """A bot that uses one ability from wherever it does most, and never dodges."""
    style = scenario.abilities[ability].style
    return planner_with(scenario, ability, only=ability, style=style, dodges=0, minds_guess=False)


def _one_key_bots(bench: AnyBench) -> list[Entry]:
    return [one_key(bench.scenario, name) for name in bench.scenario.player.abilities]


def _weak_classes(bench: AnyBench, agent: AnySpec) -> Iterator[str]:
    count, scenario = min(bench.rounds, PROBE_FIGHTS), bench.scenario
    rates = {
        style: float(
            bench.play(agent, planner_with(scenario, style, style=style), count).won.mean()
        )
        for style in scenario.styles
    }
    for style, best in far_behind(rates, count):
        yield (
            f"The class {style} has little chance here: the planner wins {rates[style]:.0%} with "
            f"its weapons, and {rates[best]:.0%} with those of {best}."
        )


EVALUATOR = Evaluator(_one_key_bots, _weak_classes)
