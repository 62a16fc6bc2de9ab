"""What `--bot` means in an expedition, on the board and in the duels."""

from functools import partial

from game.core.players.lineup import Entry, Player, named_bots, parse_lineup
from game.duel.agents.baiting import baiter_for
from game.duel.mode import DUEL
from game.expedition.course import Course
from game.storage.yaml_text import normal_name


def duel_lineup(spec: str, course: Course) -> list[Entry]:
    return parse_lineup(spec, partial(_duellist, course), course.duel.turn_limit)


def _duellist(course: Course, name: str) -> Player:
    """The planner baits and switches. A bot with no namesake among the duel's plays at random."""
    if normal_name(name) == "planner":
        return baiter_for(course.duel)
    if normal_name(name) in named_bots(DUEL.name, course.duel_path):
        return DUEL.player(name, course.duel, course.duel_path)
    scenario = course.duel
    weights = dict.fromkeys(scenario.actions, 1.0)
    file = DUEL.bot_schema.model_construct(name="careless", mode=DUEL.name, weights=weights)
    return DUEL.bot_player(file, DUEL.vocabulary(scenario))
