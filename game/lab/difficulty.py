"""What easy, normal and hard mean in each mode, measured with careless and careful players."""

import numpy as np

from ai.chance import derive_seed
from game.core.runner import Round
from game.core.setup import DIFFICULTIES
from game.duel.match import DuelMatch
from game.duel.model import system_names
from game.duel.training.trials import action_styles, harmful_styles
from game.lab.bench import BOTS, Bench
from game.lab.implant_probes import play_looking_ahead
from game.lab.statistics import wins_text

_GLANCE = 0.3  # The chance, each turn, that the baiter reads the overlay.
_DISCIPLINE = 0.7  # The chance that it keeps to its plan, and does not act on a whim.


def boss_difficulty(bench: Bench) -> None:
    rows = []
    for level in DIFFICULTIES:
        scenario = bench.scenario.at_difficulty(level)
        at = bench.under(level, scenario=scenario, rounds=max(2, bench.rounds // 2))
        won = [at.play("implant-plus", bot).won for bot in ("beginner", *BOTS)]
        won.append(play_looking_ahead(at).won)
        rows.append([level, *map(wins_text, won)])
    note = "Wins beside `implant-plus`. The beginner misses half its dodges and ignores set-ups."
    bench.study.table("Difficulty", note, ["level", "beginner", *BOTS, "lookahead"], rows)


def _bait(bench: Bench, rival: str) -> Round:
    """A player who now and then reads which system is in use, and takes up the style it fears."""
    scenario, count = bench.scenario, bench.rounds
    random = np.random.default_rng(derive_seed("baiter", bench.seed))
    rates = np.where(harmful_styles(scenario)[:, None], bench.model.rates, np.inf)
    answers = dict(zip(system_names(scenario), rates.argmin(axis=0), strict=True))
    fighting = np.flatnonzero(harmful_styles(scenario))
    plans = np.full(count, -1)

    def take_turn(match: DuelMatch) -> None:
        reads = (random.random(count) < _GLANCE) | (plans < 0)
        # No style beats a rival that answers move by move, so any will do.
        seen = [answers.get(each.system, random.choice(fighting)) for each in match.rivals]
        plans[:] = np.where(reads, seen, plans)
        keeps = random.random((count, 1)) < _DISCIPLINE
        appeal = random.random((count, len(scenario.actions)))
        appeal += keeps & (action_styles(scenario) == plans[:, None])
        match.step_each((appeal * match.duels.player_legal()).argmax(axis=1))

    return bench.play_by(rival, "baiter", take_turn)


def duel_difficulty(bench: Bench) -> None:
    rows, wins = [], {}
    for level in DIFFICULTIES:
        at, rival = bench.under(level), bench.mode.agent_name(None, level)
        played = [*(at.play(rival, bot) for bot in BOTS), _bait(at, rival)]
        wins[level] = [np.mean(each.scores < 0) for each in played]
        rows.append([f"{level}: {rival}", *(wins_text(each.scores < 0) for each in played)])
    bench.study.table(
        "Difficulty",
        f"The player's wins in a first duel. The baiter reads the overlay on {_GLANCE:.0%} of "
        "turns, takes up the style that beats the system in use, and keeps to it "
        f"{_DISCIPLINE:.0%} of the time.",
        ["level", *BOTS, "baiter"],
        rows,
    )
    *habits, baiter = wins["normal"]
    bench.study.target(
        "Normal difficulty",
        "a player who baits and switches wins 55% to 70%, and one with a single habit loses",
        f"{baiter:.0%}; at most {max(habits):.0%}",
        0.55 <= baiter <= 0.7 and max(habits) < 0.5,
    )
