"""What the window says of a run. Every sentence follows from its rounds."""

from game.board.mode import BOARD
from game.board.moves import Move
from game.board.records.turns import BoardRecord
from game.core.memory.habits import YES
from game.core.records.claims import Claim, Counted, FightStatistic, Remembered, joined
from game.expedition.course import Course
from game.expedition.levels import Level
from game.expedition.portrait import STYLES
from game.expedition.run import Run
from game.expedition.scoring import Records, score
from game.expedition.state import EncounterResult, RunState, favourite
from game.ui.ally.voice import SURE
from game.ui.board.hints import in_words

PITCH = "A run of short fights, with an ally and a rival who both learn how you play."
_OBJECTIVE = {True: "The objective earns a relic.", False: "The objective was missed."}


def outcome_of(result: EncounterResult) -> str:
    is_drawn = result.is_duel and result.score == 0
    return "won" if result.won else "drawn" if is_drawn else "lost"


def read_from(result: EncounterResult, stage: int) -> FightStatistic | None:
    """The turn from which the ally was sure of the strong class, and then kept to it.

    It goes by the belief that the ally held when it chose, and not by the one after that turn.
    """
    turn, strong = None, result.strong or ""
    for number, belief in enumerate(result.acted_on, 1):
        if favourite(belief) != strong:
            turn = None
        elif turn is None and belief[strong] >= SURE:
            turn = number
    return None if turn is None else FightStatistic("sure from", strong, turn, stage)


def _is_told(run: Run) -> bool:
    return run.ally.name == "oracle"


def what_it_made_of_you(run: Run, stage: int) -> Claim:
    result = run.state.rounds[stage]
    if result.is_duel:
        if not (style := favourite(result.used)):
            return Claim()
        used = FightStatistic("used", style, result.used[style], stage)
        return Claim(f"{run.course.duel.rival_name} saw {used.value:.0%} {used.name} moves.", used)
    ally = run.course.scenarios[result.encounter].ally.name
    if made := sum((springs := result.counts.get("springs", {})).values()):
        fact = Counted(BOARD.name, "springs", YES, springs.get(YES, 0), made)
        return Claim(f"Set-ups of {ally}'s that you sprang: {fact.count} of {made}.", fact)
    if not result.beliefs:
        return Claim(f"{ally} kept no reading of you.")
    if _is_told(run):
        return Claim(f"{ally} was told which class to set up.")
    if sure := read_from(result, stage):
        fits = FightStatistic("combos", "", result.combos, stage)
        words = f"{ally} read you as {sure.name} from turn {sure.value}"
        return Claim(f"{words}, and {fits.value} of its set-ups fitted.", sure, fits)
    last = result.acted_on[-1]
    if len(set(last.values())) < 2 or not (style := favourite(last)):
        return Claim(f"{ally} formed no view of your class.")
    belief = FightStatistic("last belief", style, last[style], stage)
    if style == result.strong:
        return Claim(f"{ally} leaned to {belief.name} at the end, {belief.value:.0%} sure.", belief)
    return Claim(f"{ally} last took you for {belief.name}, not {result.strong}.", belief)


def moral(run: Run) -> Claim:
    fights = [(n, each) for n, each in enumerate(run.state.rounds) if not each.is_duel]
    combos = [FightStatistic("combos", "", each.combos, stage) for stage, each in fights]
    count = f"{sum(each.value for each in combos)} of {sum(each.turns for _, each in fights)}"
    ally, is_physical = run.course.common.ally.name, run.course.common.sets_up_moves
    words = f"{ally} set up the class that you then used on {count} turns."
    words = f"You sprang {ally}'s set-ups on {count} turns." if is_physical else words
    if not (style := favourite(run.rivals_profile)):
        return Claim(words, *combos)
    known = Remembered(style, "duels", run.rivals_profile[style])
    words += f" {run.course.duel.rival_name} saw {known.move} moves most."
    return Claim(words, *combos, known)


def last_news(run: Run) -> Claim:
    if not run.state.rounds:
        ally = "is told" if _is_told(run) else "has to find out"
        gives = (
            "gives you two abilities"
            if run.course.common.sets_up_moves
            else "makes one class strong"
        )
        return Claim(f"Your weapon {gives}. {run.course.common.ally.name} {ally} which.")
    result, wound = run.state.rounds[-1], run.course.file.lost_duel
    outcome = (
        f"{run.course.title_of(result.encounter)}: {outcome_of(result)} in {result.turns} turns."
    )
    cost = ""
    if run.course.file.drafts == "earned":
        cost = "That earns a relic." if run.earns_draft(result) else "No relic is earned."
        cost = cost if result.objective is None else _OBJECTIVE[result.objective]
    if wound and result.is_duel and result.score < 0:
        loss = -run.course.common.relics[wound].health * run.state.relics.count(wound)
        cost = f"You are wounded, and start each fight with {loss} health less."
    return joined(outcome, cost, what_it_made_of_you(run, run.stage - 1))


def relic_note(run: Run, name: str) -> str:
    """What taking a weapon would mean for a player who has one."""
    relic, scenario = run.course.common.relics[name], run.course.common
    if not (relic.style and run.weapon):
        return ""
    old, gain = scenario.relics[run.weapon].name, scenario.numbers.reforged
    relearning = "" if _is_told(run) else f" {scenario.ally.name} must relearn you."
    fate = f"is reforged into +{gain} power" if gain else "is left behind"
    return f"Your {old} {fate}.{relearning}"


def duel_about(course: Course) -> str:
    stake = "Win, and you earn a relic." if course.file.drafts == "earned" else ""
    loss = f"If you lose, the run goes on{', with a wound' * bool(course.file.lost_duel)}."
    learns = f"{course.duel.rival_name} learns your habits, and brings them to the finale."
    return " ".join(filter(None, ("You both choose in secret.", learns, stake, loss)))


def gains(run: Run, score_before: int) -> str:
    """From the fight that has just ended."""
    result, points = run.state.rounds[-1], score(run.state) - score_before
    is_rewarded = run.earns_draft(result) and not run.state.is_over
    return f"+{points:,} points" + ", and a relic" * is_rewarded if points > 0 else ""


def terms(state: RunState) -> str:
    """What a friend needs, to play the same run."""
    if state.daily:
        return f"daily run of {state.daily}, seed {state.seed}"
    keepsake = ", with a keepsake" * bool(state.keepsake)
    return f"{state.difficulty}, level {state.level}, seed {state.seed}{keepsake}"


def level_rules(level: Level) -> str:
    """Its own rule, and the names of those that it adds to."""
    earlier = [each.title for each in Level if 1 < each < level]
    return level.rule + f" This adds to {', '.join(earlier)}." * bool(earlier)


def records(kept: Records) -> dict[str, str]:
    return {
        "best score": f"{kept.best:,}",
        "runs won": f"{kept.wins} of {len(kept.runs)}",
        "most wins in a row": str(kept.longest_streak),
        "styles found": f"{len(kept.styles)} of {len(STYLES)}",
    }


def last_chance(record: BoardRecord, way: Move | None) -> str:
    """Of the turn that lost a board fight."""
    frame = record.frames[-2]
    if way is None:
        return f"No move could have saved turn {frame.turn}: the fight was lost before it."
    return f"There was a way through turn {frame.turn}: {in_words(record.stage, frame, way)}."
