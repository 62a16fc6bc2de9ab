"""IMPLANT (Tan and Cheng, 2010) and CDMS (Carneiro and Cunha), for any game.

Everything here works on integer states, actions and observations.
"""

from ai.cdms.agent import CDMS
from ai.cdms.manager import ProfileManager
from ai.cdms.monitor import Monitor
from ai.implant.advisers import StancePolicy, StyleValues
from ai.implant.agent import ImplantAgent
from ai.implant.belief import PlayerModel
from ai.implant.integrator import ActionIntegrator, IntegratorSettings
from ai.implant.live import LiveImplant
from ai.implant.model import ImplantModel
from ai.implant.pomdp import solve_pomdp
from ai.implant.tap import TAP
from ai.implant.training import learn_implant
from ai.mdp.environment import learn_model
from ai.mdp.solver import solve_mdp
from ai.opponent.model import OpponentModel

__all__ = [
    "CDMS",
    "TAP",
    "ActionIntegrator",
    "ImplantAgent",
    "ImplantModel",
    "IntegratorSettings",
    "LiveImplant",
    "Monitor",
    "OpponentModel",
    "PlayerModel",
    "ProfileManager",
    "StancePolicy",
    "StyleValues",
    "learn_implant",
    "learn_model",
    "solve_mdp",
    "solve_pomdp",
]
