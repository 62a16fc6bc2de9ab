"""The study of each paper, by its mode. The board's is part of the expedition's."""

from game.lab.bench import Plan
from game.lab.boss import ablations, builds, ceiling, outside, paper, reading, skill
from game.lab.duel import loops, new_styles, rivals, strong_players
from game.lab.duel import paper as cdms_paper

PLANS = {
    "boss": Plan(
        "implant",
        "IMPLANT: the boss fight",
        {
            "Every ally, other builds and other players": paper.headline,
            "The ceiling": ceiling.ceiling,
            "New scenarios": ceiling.new_scenarios,
            "The control scenario": builds.control,
            "Build effort": builds.build_effort,
            "Reading the player": reading.reading,
            "Circular reading": reading.circular_reading,
            "Belief and play": reading.belief_and_play,
            "Ablations": ablations.ablations,
            "Skill": skill.skill,
            "Difficulty": skill.difficulty,
            "Outside problems": outside.outside_problems,
        },
        figures=("implant-wins", "implant-score", "implant-effort", "implant-belief"),
    ),
    "duel": Plan(
        "cdms",
        "CDMS: the duel",
        {
            "Bots against scripts": cdms_paper.table_one,
            "The paper's experiment": cdms_paper.paper_experiment,
            "Every rival": rivals.all_rivals,
            "Cheap tricks": loops.search_for_exploits,
            "Learning new styles": new_styles.learning_new_styles,
            "Strong players": strong_players.against_strong_players,
            "Difficulty": strong_players.difficulty,
        },
        figures=("cdms-timeline", "cdms-wins"),
    ),
}
