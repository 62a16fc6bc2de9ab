"""The IMPLANT study: how well and how soon the ally reads a player's style."""

from itertools import permutations

import numpy as np

from ai.arrays import Floats
from game.core.players.lineup import Entry
from game.core.session import AnySession
from game.lab.bench import NotApplicableError
from game.lab.boss.bench import PLUS, BossBench
from game.lab.findings import Lines
from game.lab.statistics import turns_until
from game.lab.text import WithCode

_CHANGE = 15
_UNSURE, _SURE = 0.6, 0.7
FOLLOWERS = ("follower-idle", "follower-any")


def _beliefs(bench: BossBench, bot: str | Entry, turns: int) -> Floats:
    """[fight, turn, style], after each of the first turns. A finished fight keeps its last."""
    seen: list[Floats] = []

    def watch(session: AnySession) -> None:
        if len(seen) < turns:
            reasons = session.reasons(np.arange(bench.rounds))
            seen.append(np.array([list(r.reading.belief.values()) for r in reasons if r]))

    bench.play(PLUS, bot, watch=watch)
    return np.stack((seen + seen[-1:] * turns)[:turns], axis=1)


def style_of(bench: BossBench, bot: str) -> int:
    mix = bench.roster.players[bot].style_mix
    assert mix is not None
    return int(mix.argmax())


def reading(bench: BossBench) -> None:
    bench, bots, early = bench.under("reading"), bench.main_bots(), {}
    styles, recoveries = {bot: style_of(bench, bot) for bot in bots}, dict[tuple[str, str], float]()
    pairs = [(old, new) for old, new in permutations(bots, 2) if styles[old] != styles[new]]
    changes = bench.changes(pairs, _CHANGE)
    for old in bots:
        early[old] = np.mean(_beliefs(bench, old, 8)[:, -1].argmax(axis=1) == styles[old])
        for new in (bot for bot in bots if (old, bot) in changes):
            beliefs = _beliefs(bench, changes[old, new], 35)
            if not recoveries:
                _chart_change(bench, beliefs.mean(axis=0), f"{old[0].upper()}{old[1:]}, then {new}")
            leads = beliefs[:, _CHANGE - 1 :].argmax(axis=2) == styles[new]
            recoveries[old, new] = float(np.median(turns_until(leads)))
    cells = {pair: f"{turns:.0f}" for pair, turns in recoveries.items()}
    bench.study.table(
        "Reading the player",
        "How often the right style leads after turn 8, and the median turns until it leads again "
        f"after a change of style on turn {_CHANGE}.",
        ["bot", "right at turn 8", *(f"turns to {bot}" for bot in bots)],
        [[old, f"{early[old]:.1%}", *(cells.get((old, new), "") for new in bots)] for old in bots],
    )
    if not recoveries:
        bench.study.note("The target for reading the player needs a change between two styles.")
        return
    bench.study.target(
        "Reading the player",
        "right by turn 8 in 90% of fights, and within a median of 5 turns after a change",
        f"at least {min(early.values()):.0%}; at most {max(recoveries.values()):.0f} turns",
        min(early.values()) >= 0.9 and max(recoveries.values()) <= 5,
    )


def _chart_change(bench: BossBench, belief: Floats, title: str) -> None:
    turns = range(1, len(belief) + 1)
    series = {s: (turns, belief[:, n].tolist()) for n, s in enumerate(bench.scenario.styles)}
    axes, notes = ("Turn", "Mean belief"), [(_CHANGE, "change of style")]
    bench.study.charts.append(Lines("implant-belief", title, axes, series, notes))


def circular_reading(bench: BossBench) -> None:
    bench, pair = bench.under("circular"), ("melee", "half-follower")
    bench.require([*FOLLOWERS, *pair, "ranged"])
    if not (changes := bench.changes([pair], _CHANGE)):
        raise NotApplicableError(f"it needs a change of style on turn {_CHANGE}")
    top_belief = {bot: _beliefs(bench, bot, 30)[:, 7:].max(axis=2).mean() for bot in FOLLOWERS}
    after = _beliefs(bench, changes[pair], 40)[:, _CHANGE - 1 :]
    escape = np.median(turns_until(after.argmax(axis=2) == style_of(bench, "ranged")))
    bench.study.table(
        "Circular reading",
        "A follower finishes every set-up, and otherwise waits or uses any class. The "
        "half-follower prefers ranged attacks, and takes over from the melee bot.",
        ["bot", "measure", "result"],
        [[bot, "mean top belief, turns 8 to 30", f"{top:.0%}"] for bot, top in top_belief.items()]
        + [["half-follower", "median turns until ranged leads", f"{escape:.0f}"]],
    )
    bench.study.target(
        "No circular reading",
        f"a follower leaves the top belief under {_UNSURE:.0%}; a half-follower escapes in 8 turns",
        f"at most {max(top_belief.values()):.0%}; {escape:.0f} turns",
        max(top_belief.values()) < _UNSURE and escape <= 8,
    )


def belief_and_play(bench: BossBench) -> None:
    bench, bots = bench.under("belief and play"), bench.main_bots()
    changes = bench.changes(list(zip(bots, bots[1:] + bots[:1], strict=True)), _CHANGE)
    rows = []
    for entry in (*map(bench.entry, bots), *changes.values()):
        agreed = _set_ups_for_the_believed_style(bench, entry)
        rows.append([entry.name, f"{len(agreed):,}", f"{np.mean(agreed):.1%}" if agreed else ""])
    bench.study.table(
        "Belief and play",
        WithCode(
            "`implant-plus` plays by its TAP, and the belief only sums that up. These are the "
            f"set-ups that it chose while {_SURE:.0%} sure of a style."
        ),
        ["bot", "set-ups", "for that style"],
        rows,
    )


def _set_ups_for_the_believed_style(bench: BossBench, bot: Entry) -> list[bool]:
    set_ups, agreed = bench.scenario.set_ups, []

    def watch(session: AnySession) -> None:
        for reasons in session.reasons(np.flatnonzero(~session.match.env.over)):
            assert reasons and reasons.plan
            belief, action = reasons.reading.belief, reasons.plan.action
            if action in set_ups and max(belief.values()) >= _SURE:
                agreed.append(belief[set_ups[action].style] >= _SURE)

    bench.play(PLUS, bot, max(2, bench.rounds // 5), watch)
    return agreed
