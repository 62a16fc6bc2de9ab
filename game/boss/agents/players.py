"""The players that `--bot` knows in every boss scenario, since they name no ability."""

from ai.arrays import Ints
from ai.records import new_table
from game.boss.agents.partner import AllySetup
from game.boss.bot_file import BossBotFile, BossRule, vocabulary
from game.boss.env import BossObservation
from game.boss.rules.bots import Bot
from game.boss.rules.compiling import compile_rules
from game.boss.rules.planning import SetUpCounts
from game.boss.rules.structs import Fight
from game.core.agent import Agent
from game.core.players.bots import BotAgent, compile_bot
from game.core.players.lineup import Player

_CARELESS_DODGING = 0.5


class Planner(Agent[BossObservation, None]):
    """Takes the action with the best rollout: see `game.boss.rules.planning`."""

    def __init__(self, setup: AllySetup) -> None:
        rules = compile_rules(setup.scenario)
        rules["abilities"]["double"] = 0  # Like a preview, it counts on no luck.
        self._rules = setup.engine.hold(rules)
        self._copy = setup.engine.hold(new_table(Fight, 1))
        self._tallies = setup.engine.hold(new_table(SetUpCounts, setup.count))

    def begin(self, seeds: Ints, fights: Ints) -> None:
        for fight in fights:
            self._tallies[fight].offered[:] = self._tallies[fight].finished[:] = 0

    def act(self, observation: BossObservation) -> Ints:
        return observation.rollout_values(self._rules, self._copy, self._tallies).argmax(axis=1)


def careless(setup: AllySetup) -> BotAgent:
    """Leans to the abilities that do the most, misses half its dodges, and ignores set-ups."""
    abilities = setup.scenario.abilities.items()
    weights = {name: (1.0 + each.damage + each.heal) ** 2 for name, each in abilities}
    dodges = {name: 1.0 for name, each in abilities if each.dash} | {"walk": 0.01}
    dodge = BossRule.model_construct(warning=True, chance=_CARELESS_DODGING, weights=dodges)
    file = BossBotFile.model_construct(name="careless", mode="boss", weights=weights, when=[dodge])
    return BotAgent(compile_bot(file, vocabulary(setup.scenario), Bot), setup.engine)


PLAYERS = (Player("planner", Planner), Player("careless", careless))
