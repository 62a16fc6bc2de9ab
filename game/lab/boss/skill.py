"""The IMPLANT study: what skill is worth, and what easy, normal and hard mean."""

from functools import partial

from ai.chance import derive_seed
from game.core.session import Round
from game.core.setup import DIFFICULTIES
from game.lab.boss.bench import PLUS, BossBench
from game.lab.boss.lookahead import PLAYER_DEPTH, LookaheadPlayer
from game.lab.boss.reading import FOLLOWERS
from game.lab.statistics import wins_text
from game.lab.text import WithCode

_STYLED_FOLLOWERS = ("follower-melee", "follower-ranged")
_ROLLOUT_BOT = "follower-any"


def _play_looking_ahead(bench: BossBench) -> Round:
    bot, seed = bench.roster.players[_ROLLOUT_BOT], derive_seed("imagination", bench.seed)
    return bench.play_custom(PLUS, "lookahead", partial(LookaheadPlayer, bot, seed))


def skill(bench: BossBench) -> None:
    bench = bench.under("skill")
    bench.require(FOLLOWERS)
    bots = bench.fitting([*FOLLOWERS, *_STYLED_FOLLOWERS])
    levels = bench, bench.under("skill, hard", scenario=bench.scenario.at_difficulty("hard"))
    rows = [[bot, *(wins_text(at.play(PLUS, bot).won) for at in levels)] for bot in bots]
    rows.append(["lookahead", *(wins_text(_play_looking_ahead(at).won) for at in levels)])
    bench.study.table(
        "Skill",
        WithCode(
            "Beside `implant-plus`. Followers never miss a dodge or a finisher, and differ in "
            f"what they do otherwise. The look-ahead player imagines {PLAYER_DEPTH} turns after "
            "each action. The two that keep to one style are perfectly regular, so their wins "
            "swing widely from one build to the next, with how their rhythm meets the ally's."
        ),
        ["player", "won", "won on hard"],
        rows,
    )


def difficulty(bench: BossBench) -> None:
    rows, bots = [], [*bench.fitting(["beginner"]), *bench.main_bots()]
    searchers = ["lookahead"] if bench.fitting([_ROLLOUT_BOT]) else []
    for level in DIFFICULTIES:
        scenario = bench.scenario.at_difficulty(level)
        at = bench.under(level, scenario=scenario, rounds=max(2, bench.rounds // 2))
        won = [at.play(PLUS, bot).won for bot in bots]
        won += [_play_looking_ahead(at).won for _ in searchers]
        rows.append([level, *map(wins_text, won)])
    note = WithCode(
        "Wins beside `implant-plus`. The beginner misses half its dodges and ignores set-ups."
    )
    bench.study.table("Difficulty", note, ["level", *bots, *searchers], rows)
