"""A model that knows nothing, so that any scenario can be played without a build."""

import numpy as np

from ai.implant.advisers import StancePolicy
from ai.implant.pomdp import POMDPSolution
from ai.mdp.action_values import ActionValues
from ai.values.network import Layer, ValueNetwork
from game.board.model import BoardModel
from game.board.rules.features import FEATURES
from game.board.scenario import BoardScenario
from game.boss.agents.adaptive_script import all_habits
from game.boss.agents.script import all_scripts
from game.boss.agents.tap_inputs import TapInputs
from game.boss.model import TUNED, BossModel, PlusModel
from game.boss.rules.feature_table import context_count
from game.boss.rules.inputs import input_count
from game.duel.equilibrium import Equilibrium, Transitions, condition_shape
from game.duel.model import DuelModel, policy_names, system_names


def blank_network(inputs, actions):
    return ValueNetwork((Layer(np.zeros((inputs, actions)), np.zeros(actions)),))


def blank_equilibrium(scenario):
    shape, places = condition_shape(scenario), len(scenario.distances)
    count, actions = np.prod(shape), len(scenario.actions)
    transitions = Transitions(
        np.zeros((places, actions, actions), dtype=int),
        np.zeros((count, actions, actions), dtype=int),
        np.zeros((places, count, actions, actions)),
    )
    values = np.zeros((places, count, count))
    return Equilibrium(shape, transitions, values, np.zeros((*values.shape, actions), int), 0.0)


def blank_model(scenario):
    if isinstance(scenario, BoardScenario):
        return BoardModel(blank_network(FEATURES, 1))
    styles = len(scenario.styles)
    actions = len(scenario.abilities if scenario.mode == "boss" else scenario.actions)
    values = ActionValues(np.zeros(actions), ())
    if scenario.mode == "duel":
        even = np.zeros((styles, len(system_names(scenario))))
        policies = dict.fromkeys(policy_names(scenario), values)
        return DuelModel(policies, np.eye(styles), even, 0.7, blank_equilibrium(scenario))
    solution = POMDPSolution(np.zeros((1, styles)), np.zeros(1, dtype=np.int64))
    of_fight, of_tap = input_count(scenario), TapInputs(scenario).count
    return BossModel(
        values,
        np.ones((styles + 1, context_count(scenario), actions)),
        StancePolicy(np.ones((1, actions), dtype=bool), solution),
        dict.fromkeys(TUNED, 1.0),
        all_scripts(scenario)[0],
        PlusModel(blank_network(of_fight + of_tap, actions), np.zeros((styles, of_tap))),
        all_habits(scenario)[[0] * styles],
        blank_network(of_fight, actions),
    )
