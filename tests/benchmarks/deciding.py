"""How long an agent thinks on a turn of a live fight, where nothing is compiled."""

from statistics import fmean
from unittest.mock import patch

from game.core.engine import Engine
from game.core.lineup import parse_lineup
from game.core.models import find_model
from game.core.runner import fight_seeds, play_round
from game.modes import BOSS, DUEL
from tests.benchmarks.measuring import ABOUT, Row, timed

FIGHTS = 30


def rows():
    for mode, agents, agent_of, decide in (
        (BOSS, ("implant-plus", "implant-tap"), lambda match: match.team.ally, "choose"),
        (DUEL, ("cdms-plus", "cdms"), lambda match: match.rivals[0], "act"),
    ):
        for agent in agents:
            deciding, learning = milliseconds(mode, agent, agent_of, (decide, "observe"))
            yield Row(
                f"A decision of `{agent}`",
                "about 0.2 ms",
                f"{deciding:.2f} ms, and {learning:.2f} ms to learn from the turn",
                deciding <= 0.2 * ABOUT,
            )


def milliseconds(mode, name, agent_of, methods):
    """The mean time of each of an agent's methods, over some fights."""
    scenario = mode.scenario()
    match = mode.match(scenario, find_model(mode, scenario), mode.agents[name], 1, Engine(False))
    lineup = parse_lineup("melee,ranged,healer", lambda bot: mode.bot(bot, scenario))
    agent, times = agent_of(match), {method: [] for method in methods}
    with patch.multiple(agent, **{m: timed(getattr(agent, m), times[m]) for m in methods}):
        for number in range(FIGHTS):
            play_round(match, lineup[number % len(lineup)], fight_seeds([1], number))
    return [1000 * fmean(times[method]) for method in methods]
