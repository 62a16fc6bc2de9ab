"""The parts of the IMPLANT study."""

from game.lab.boss import builds, outside, paper, probes, reading, skill
from game.lab.plan import Plan

PLAN = Plan(
    "implant",
    "IMPLANT: the boss fight",
    {
        "Six allies, and other builds": paper.headline,
        "The control scenario": builds.control,
        "Build effort": builds.build_effort,
        "Reading the player": reading.reading,
        "Circular reading": reading.circular_reading,
        "Ablations": probes.ablations,
        "Unfamiliar players": probes.unfamiliar_players,
        "Skill": skill.skill,
        "Difficulty": skill.difficulty,
        "Outside problems": outside.outside_problems,
    },
    figures=("implant-wins", "implant-score", "implant-effort", "implant-belief"),
)
