"""The records that the duel's rules work on: `Rules`, which never changes in play, and `Duel`."""

from typing import Annotated

from ai.arrays import Floats, Ints
from ai.records import Table, new_table
from game.core.players.bot_file import number_of
from game.core.rules.dice import Dice
from game.core.rules.engine import set_fields
from game.duel.scenario import MOST_ACTIONS, MOST_STATUSES, DuelScenario
from game.duel.sections import MOST_DISTANCES

PLAYER, NPC = 0, 1  # A side's number is that of its seat.
SIDES = (PLAYER, NPC)


class ActionRecord:
    style: int
    energy: int
    is_attack: bool
    damage: Annotated[Ints, MOST_DISTANCES]
    beats: int  # A bit for each class.
    counter: int
    move: int
    heal: int
    inflicts: int
    grants: int
    cures: int


class StatusRecord:
    turns: int
    drain: int
    boost: float


class Rules:
    action_count: int
    status_count: int
    style_count: int
    distance_count: int
    healths: Annotated[Ints, len(SIDES)]  # At the start.
    weapon: int  # The class of the player's, or NONE if it is dealt.
    weapon_bonus: int
    start_energy: int
    most_energy: int
    start_distance: int
    fatigue_from: int
    fatigue: int
    turn_limit: int
    actions: Annotated[Table[ActionRecord], MOST_ACTIONS]
    statuses: Annotated[Table[StatusRecord], MOST_STATUSES]


class LastMove:
    """What a fighter did on the last turn, and what came of it."""

    action: int
    stopped: int
    dealt: int
    healed: int
    drained: int


class Fighter:
    health: int
    energy: int
    statuses: Annotated[Ints, MOST_STATUSES]  # Turns left.
    habits: Annotated[Floats, MOST_ACTIONS]  # A fading count of the classes used.
    last: LastMove
    dice: Dice  # For the bot or the scripts on this side. The rules themselves have no luck.


class Duel:
    turn: int  # The turn about to be played, from 1.
    over: bool
    distance: int
    weapon: int  # The class of the player's.
    fighters: Annotated[Table[Fighter], len(SIDES)]


def compile_rules(scenario: DuelScenario) -> Table[Rules]:
    """The scenario as a table of one record."""
    table = new_table(Rules, 1)
    rules, statuses = table[0], list(scenario.statuses)
    set_fields(rules, scenario)
    rules.action_count, rules.status_count = len(scenario.actions), len(statuses)
    rules.style_count, rules.distance_count = len(scenario.styles), len(scenario.distances)
    rules.healths[:] = scenario.start_healths
    rules.weapon = number_of(scenario.weapon, scenario.styles)
    rules.start_distance = scenario.distances.index(scenario.start_distance)
    for held, status in zip(rules.statuses, scenario.statuses.values(), strict=False):
        set_fields(held, status)
    for record, action in zip(rules.actions, scenario.actions.values(), strict=False):
        set_fields(record, action)
        record.style, record.is_attack = scenario.styles.index(action.style), bool(action.damage)
        record.damage[: rules.distance_count] = action.damage or 0
        record.beats = sum(1 << scenario.styles.index(style) for style in set(action.beats))
        for effect in ("inflicts", "grants", "cures"):
            setattr(record, effect, number_of(getattr(action, effect), statuses))
    return table
