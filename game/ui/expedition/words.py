"""What the window says of a run. Every sentence follows from its rounds."""

from game.expedition.course import DUEL, common_scenario, course, scenario_of
from game.expedition.players import duel_scenario
from game.expedition.run import Run
from game.expedition.state import EncounterResult, favourite

PITCH = (
    "Seven encounters, with a relic drafted before each. Your ally and your rival are never told "
    "what you carry. They learn it from how you fight."
)


def title_of(encounter: str) -> str:
    return (
        f"Duel with {duel_scenario().rival_name}"
        if encounter == DUEL
        else scenario_of(encounter).name
    )


def read_from(played: EncounterResult) -> int | None:
    """The turn from which the ally's likeliest class was the strong one, to the end."""
    wrong = [n for n, belief in enumerate(played.beliefs, 1) if favourite(belief) != played.strong]
    last_wrong = max(wrong, default=0)
    return None if last_wrong == len(played.beliefs) else last_wrong + 1


def what_it_made_of_you(played: EncounterResult) -> str:
    if played.encounter == DUEL:
        style, rival = favourite(played.used), duel_scenario().rival_name
        return f"{rival} saw {played.used[style]:.0%} {style} moves." if style else ""
    ally, turn = common_scenario().ally.name, read_from(played)
    if not played.beliefs:
        return ""
    if not played.used:
        return f"{ally} saw you use no ability."
    if turn is None:
        return f"{ally} last took you for {favourite(played.beliefs[-1])}, not {played.strong}."
    fits = f"{played.combos} of its set-ups fitted"
    return f"{ally} read you as {played.strong} from turn {turn}, and {fits}."


def last_news(run: Run) -> str:
    if not run.state.rounds:
        return "Your weapon makes one class strong. Your ally has to find out which."
    played = run.state.rounds[-1]
    outcome = (
        f"{title_of(played.encounter)}: {'won' if played.won else 'lost'} in {played.turns} turns."
    )
    is_wounded = played.encounter == DUEL and played.score < 0
    loss = -common_scenario().relics[course().lost_duel].health
    cost = f" You carry a wound: {loss} health less in each fight." if is_wounded else ""
    return f"{outcome}{cost} {what_it_made_of_you(played)}"


def relic_note(run: Run, name: str) -> str:
    """What taking a weapon would mean for a player who has one."""
    relic, scenario = common_scenario().relics[name], common_scenario()
    if not (relic.style and run.weapon):
        return ""
    old, gain = scenario.relics[run.weapon].name, scenario.numbers.reforged
    return f"Your {old} is reforged into +{gain} power. {scenario.ally.name} must relearn you."
