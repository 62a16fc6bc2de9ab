"""How often the planner takes each relic."""

from collections import Counter

from game.lab.expedition.runs import Runs
from game.lab.findings import Study


def report_drafts(study: Study, planner: Runs) -> tuple[float, float]:
    """Add the table of the planner's drafts. Returns the lowest and highest shares taken."""
    course = planner.runs[0].course
    offered = Counter(name for draft in planner.drafts for name in draft.offer)
    picked = Counter(draft.pick for draft in planner.drafts)
    shares = {name: picked[name] / offered[name] for name in course.drafted if offered[name]}
    study.table(
        "The planner's drafts",
        "On normal. It takes the relic that the build measured as best for its weapon and route.",
        ["relic", "offered", "taken"],
        [
            [course.common.relics[name].name, str(offered[name]), f"{s:.0%}"]
            for name, s in shares.items()
        ],
    )
    return min(shares.values()), max(shares.values())
