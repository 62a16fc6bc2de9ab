"""The IMPLANT study: how the ally reads players, what each of its parts earns, and skill."""

from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seed
from ai.implant.belief import Told
from game.boss.agents.allies import ALLIES, Ally, Kit
from game.boss.rules.bots import BOT
from game.boss.scenario import Scaling
from game.core.runner import Round
from game.lab.bench import BOTS, Bench, lab_bots
from game.lab.findings import Lines
from game.lab.lookahead import DEPTH, Lookahead
from game.lab.statistics import half_width, points, turns_until, wins_text

_PLUS = "implant-plus"
_CHANGE = 15
_UNSURE = 0.6
_EASED = Scaling(health=0.85)
_FOLLOWERS = ("follower-idle", "follower-any")
_STYLED_FOLLOWERS = ("follower-melee", "follower-ranged")


def _beliefs(bench: Bench, bot: str, turns: int) -> Floats:
    """[fight, turn, style], after each of the first turns. A finished fight keeps its last."""
    seen: list[Floats] = []
    bench.play(_PLUS, bot, watch=lambda match: seen.append(match.team.ally.belief))
    return np.stack((seen + seen[-1:] * turns)[:turns], axis=1)


def _style(bench: Bench, bot: str) -> int:
    return int(bench.lineup(bot)[0].bots[1].style_mix.argmax())


def reading(bench: Bench) -> None:
    bench, rows, early, recoveries = bench.under("reading"), [], [], []
    for old in BOTS:
        early.append(np.mean(_beliefs(bench, old, 8)[:, -1].argmax(axis=1) == _style(bench, old)))
        cells = []
        for new in BOTS:
            if new == old:
                cells.append("")
                continue
            beliefs = _beliefs(bench, f"{old}:{new}@{_CHANGE}", 35)
            leads = beliefs[:, _CHANGE - 1 :].argmax(axis=2) == _style(bench, new)
            recoveries.append(np.median(turns_until(leads)))
            cells.append(f"{recoveries[-1]:.0f}")
            if (old, new) == BOTS[:2]:
                _chart_change(bench, beliefs.mean(axis=0), f"{old}, then {new}")
        rows.append([old, f"{early[-1]:.1%}", *cells])
    bench.study.table(
        "Reading the player",
        "How often the right style leads after turn 8, and the median turns until it leads again "
        f"after a change of style on turn {_CHANGE}.",
        ["bot", "right at turn 8", *(f"turns to {bot}" for bot in BOTS)],
        rows,
    )
    bench.study.target(
        "Reading the player",
        "right by turn 8 in 90% of fights, and within a median of 5 turns after a change",
        f"at least {min(early):.0%}; at most {max(recoveries):.0f} turns",
        min(early) >= 0.9 and max(recoveries) <= 5,
    )


def _chart_change(bench: Bench, belief: Floats, title: str) -> None:
    turns = range(1, len(belief) + 1)
    series = {s: (turns, belief[:, n].tolist()) for n, s in enumerate(bench.scenario.styles)}
    axes, notes = ("Turn", "Mean belief"), [(_CHANGE, "change of style")]
    bench.study.charts.append(Lines("implant-belief", title.capitalize(), axes, series, notes))


def circular_reading(bench: Bench) -> None:
    bench = bench.under("circular")
    sureness = {bot: _beliefs(bench, bot, 30)[:, 7:].max(axis=2).mean() for bot in _FOLLOWERS}
    after = _beliefs(bench, f"melee:half-follower@{_CHANGE}", 40)[:, _CHANGE - 1 :]
    escape = np.median(turns_until(after.argmax(axis=2) == _style(bench, "ranged")))
    bench.study.table(
        "Circular reading",
        "A follower finishes every set-up, and otherwise waits or uses any class. The "
        "half-follower prefers ranged attacks, and takes over from the melee bot.",
        ["bot", "measure", "result"],
        [[bot, "mean top belief, turns 8 to 30", f"{top:.0%}"] for bot, top in sureness.items()]
        + [["half-follower", "median turns until ranged leads", f"{escape:.0f}"]],
    )
    bench.study.target(
        "No circular reading",
        f"a follower leaves the top belief under {_UNSURE:.0%}; a half-follower escapes in 8 turns",
        f"at most {max(sureness.values()):.0%}; {escape:.0f} turns",
        max(sureness.values()) < _UNSURE and escape <= 8,
    )


def _believing(ally: str, belief: Floats, kit: Kit) -> Ally:
    agent = ALLIES[ally](kit)
    agent.reader = Told(belief)
    return agent


def ablations(bench: Bench) -> None:
    sure = np.eye(len(bench.scenario.styles))
    online = bench.scenario.online.model_copy(update={"step_size": 0.0})
    unweighted = bench.scenario.model_copy(update={"online": online})
    rows = []
    for ally in (_PLUS, "implant-tap"):
        cells = defaultdict(list)
        for bot in BOTS:
            wrong = sure[(_style(bench, bot) + 1) % len(sure)]
            variants = {
                "whole": (bench.scenario, None),
                "no online weights": (unweighted, None),
                "belief frozen at even": (bench.scenario, partial(_believing, ally, sure.mean(0))),
                "belief wrong": (bench.scenario, partial(_believing, ally, wrong)),
            }
            for name, (scenario, factory) in variants.items():
                played = bench.under(name, scenario=scenario).play(ally, bot, factory=factory)
                cells[name].append(wins_text(played.won))
        rows += [[ally, name, *wins] for name, wins in cells.items()]
    note = "Rounds won with one part changed. The wrong belief is sure of the next style."
    bench.study.table("Ablations", note, ["ally", "variant", *BOTS], rows)


def unfamiliar_players(bench: Bench) -> None:
    bench, gaps = bench.under("unfamiliar", rounds=10 * bench.rounds), []
    bots = lab_bots("unfamiliar")
    rows = [[bot] for bot in bots]
    eased = bench.under("unfamiliar, eased", scenario=bench.scenario.scaled(_EASED))
    for setting in (bench, eased):
        grid = setting.grid(("implant", _PLUS), bots)
        for row, bot in zip(rows, bots, strict=True):
            plain, plus = grid["implant"][bot].won, grid[_PLUS][bot].won
            gaps.append(plus.mean() - plain.mean())
            error = 100 * half_width(1.0 * plus - plain)
            row += [f"{plain.mean():.1%}", f"{points(gaps[-1])} ± {error:.1f}"]
    bench.study.table(
        "Unfamiliar players",
        f"{bench.rounds:,} fights a cell, with the bots of data/lab/unfamiliar. Several seldom win "
        f"with any ally, which could hide a loss, so they also meet foes with {_EASED.health:.0%} "
        "of the health.",
        ["bot", "implant", "plus gains", "eased: implant", "eased: plus gains"],
        rows,
    )
    worst, worst_eased = min(gaps[: len(bots)]), min(gaps[len(bots) :])
    bench.study.target(
        "Unfamiliar players",
        "`implant-plus` is never more than 3 points behind `implant`",
        f"at worst {points(worst)} points ({points(worst_eased)} in the eased fight)",
        worst >= -0.03,
    )


def play_looking_ahead(bench: Bench) -> Round:
    random = np.random.default_rng(derive_seed("imagination", bench.seed))
    thinker = Lookahead(bench.scenario, bench.lineup("follower-any")[0].bots[1], random)
    nobody = np.zeros(bench.rounds, BOT)

    def take_turn(match: Any) -> None:
        team = match.team
        team.step(nobody, thinker.choose(team.fights, team.ally, team.plan.actions))

    return bench.play_by(_PLUS, "lookahead", take_turn)


def skill(bench: Bench) -> None:
    bench = bench.under("skill")
    reflexes = {bot: bench.play(_PLUS, bot).won for bot in (*_FOLLOWERS, *_STYLED_FOLLOWERS)}
    thinker = play_looking_ahead(bench).won
    lead = thinker.mean() - max(reflexes[bot].mean() for bot in _FOLLOWERS)
    lead_over_all = thinker.mean() - max(won.mean() for won in reflexes.values())
    bench.study.table(
        "Skill",
        "Beside `implant-plus`. Followers never miss a dodge or a finisher, and differ in what "
        f"they do otherwise. The look-ahead player imagines {DEPTH} turns after each action. "
        "The two that keep to one style are perfectly regular, so their wins swing widely from one "
        "build to the next, with how their rhythm meets the ally's.",
        ["player", "won"],
        [[bot, wins_text(won)] for bot, won in (reflexes | {"lookahead": thinker}).items()],
    )
    bench.study.target(
        "A game of skill",
        "looking ahead wins 15 points more than dodging and finishing combos",
        f"{points(lead)} points ({points(lead_over_all)} if the follower also keeps to one style)",
        lead >= 0.15,
    )
