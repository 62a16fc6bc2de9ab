"""The parts of the CDMS study."""

from game.lab.duel import difficulty, equilibrium_player, loops, new_styles, paper, rivals
from game.lab.plan import Plan

PLAN = Plan(
    "cdms",
    "CDMS: the duel",
    {
        "Bots against scripts": paper.table_one,
        "The paper's experiment": paper.paper_experiment,
        "Every rival": rivals.all_rivals,
        "Cheap tricks": loops.search_for_exploits,
        "Learning new styles": new_styles.learning_new_styles,
        "The equilibrium": equilibrium_player.against_equilibrium,
        "Difficulty": difficulty.difficulty,
    },
    figures=("cdms-timeline", "cdms-wins"),
)
