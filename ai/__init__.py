"""IMPLANT (Tan and Cheng, 2010) and CDMS (Carneiro and Cunha), for any game.

Everything here works on integer states, actions and observations.
"""

from ai.cdms.agent import CDMS
from ai.implant.agent import ImplantAgent
from ai.implant.integrator import ActionIntegrator
from ai.implant.pomdp import solve_pomdp
from ai.implant.tap import TAP
from ai.mdp.environment import learn_model
from ai.mdp.solver import solve_mdp

__all__ = [
    "CDMS",
    "TAP",
    "ActionIntegrator",
    "ImplantAgent",
    "learn_model",
    "solve_mdp",
    "solve_pomdp",
]
