"""IMPLANT (Tan and Cheng, 2010) and CDMS (Carneiro and Cunha), for any game.

Actions are integers, and states are integers or rows of numbers. Every import within the package is
relative, so a copy of the folder works under any name.
"""

from .cdms.agent import CDMS
from .cdms.manager import ProfileManager
from .cdms.monitor import Monitor
from .implant.advisers import StancePolicy, StyleValues
from .implant.agent import ImplantAgent
from .implant.belief import PlayerModel
from .implant.integrator import ActionIntegrator, IntegratorSettings
from .implant.live import LiveImplant
from .implant.model import ImplantModel
from .implant.pomdp import solve_pomdp
from .implant.tap import TAP
from .implant.training import learn_implant
from .mdp.environment import learn_model
from .mdp.solver import solve_mdp
from .opponent.model import OpponentModel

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
