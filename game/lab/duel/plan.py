"""The parts of the CDMS study."""

from game.lab.duel import difficulty, loops, new_styles, paper, rivals, strong_players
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
        "Strong players": strong_players.against_strong_players,
        "Difficulty": difficulty.difficulty,
    },
    figures=("cdms-timeline", "cdms-wins"),
)
