"""The parts of the IMPLANT study."""

from game.lab.boss import builds, ceiling, outside, paper, probes, reading, skill
from game.lab.plan import Plan

PLAN = Plan(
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
        "Ablations": probes.ablations,
        "Skill": skill.skill,
        "Difficulty": skill.difficulty,
        "Outside problems": outside.outside_problems,
    },
    figures=("implant-wins", "implant-score", "implant-effort", "implant-belief"),
)
