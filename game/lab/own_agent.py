"""The study of the user's own agent: it and every built-in one, on the same seeds."""

from functools import partial

from game.core.compare.comparison import Comparison
from game.core.compare.measures import SCORE, WINS
from game.core.players.lineup import Entry
from game.core.session import Round
from game.lab.bench import AnyBench, AnySpec, Plan
from game.lab.findings import Bars
from game.lab.roster import Roster, unused_name
from game.lab.statistics import half_width, mean_text, wins_text
from game.lab.text import WithCode
from game.storage.errors import one_line

_CHANGE = 12
_REMATCH = "fourth fight"

Results = dict[str, Round]  # By the kind of player.


def comparison_plan(mode: str, own: AnySpec) -> Plan:
    name, parts = f"agent-{mode}", {"Your agent": partial(_compare, own)}
    return Plan(name, "Your agent beside the built-in ones", parts, figures=[f"{name}-wins"])


def compared_bots(roster: Roster) -> list[str]:
    return [*roster.fitting(roster.shipped), *roster.own]


def _compare(spec: AnySpec, bench: AnyBench) -> None:
    names = [*bench.fitting(bench.roster.shipped), *bench.roster.own]
    first, second = (names * 2)[:2]
    changes = bench.changes([(first, second)] if first != second else [], _CHANGE)
    entries = [*map(bench.entry, names), *changes.values()]
    bots, rotation = [entry.name for entry in entries], [first, second] * 2
    rematch, specs = unused_name(_REMATCH, bots), bench.agents()
    bench.progress.total = (1 + len(specs)) * (len(bots) + 1)
    # Theirs goes first, so that a fault in it shows at once.
    played = {each.name: _play(bench, each, entries, rematch, rotation) for each in (spec, *specs)}
    own, *others = played
    kinds, study = list(played[own]), bench.study
    study.table(
        "Wins",
        _wins_note(bench.rounds, ",".join(rotation), len(played[own][rematch].won)),
        ["agent", *kinds],
        [[agent, *(wins_text(r.won) for r in row.values())] for agent, row in played.items()],
    )
    study.table(
        "Mean score",
        "The same fights. The score is the agent's side's remaining health less the other's.",
        ["agent", *kinds],
        [[agent, *(mean_text(r.scores) for r in row.values())] for agent, row in played.items()],
    )
    study.table(
        "Paired differences",
        "Your agent's score less each built-in one's, seed by seed, with 95% intervals. The last "
        "three columns average each seed's first fights over the bots.",
        ["against", *kinds, "all: score", "all: points of wins", "yours is"],
        [[agent, *_differences(played[own], played[agent], bots)] for agent in others],
    )
    series = {
        "yours" if agent == own else agent: [
            (100 * r.won.mean(), 100 * half_width(r.won)) for r in played[agent].values()
        ]
        for agent in (own, *others[:3])
    }
    study.charts.append(Bars(f"{study.name}-wins", "Your agent", "Fights won, %", kinds, series))


def _wins_note(rounds: int, lineup: str, series: int) -> str:
    note = (
        f"{rounds:,} first fights with each bot, with 95% intervals. The {_REMATCH} is the "
        f"last of `{lineup}` with one memory, in {series:,} series."
    )
    return note if "`" in lineup else WithCode(note)


def _play(
    bench: AnyBench, agent: AnySpec, entries: list[Entry], rematch: str, rotation: list[str]
) -> Results:
    bench.progress.stage, results = f"Playing {one_line(agent.name)}", {}
    for entry in entries:
        results[entry.name] = bench.play(agent, entry)
        bench.progress.advance(1)
    session = bench.session(agent, rotation, bench.seeds(max(2, bench.rounds // 4)))
    results[rematch] = bench.under("series").series(session)[-1]
    bench.progress.advance(1)
    return results


def _differences(own: Results, other: Results, bots: list[str]) -> list[str]:
    by_kind = (Comparison.of([other[kind]], [own[kind]]).difference(SCORE) for kind in own)
    overall = Comparison.of(*([side[bot] for bot in bots] for side in (other, own)))
    score, wins = overall.difference(SCORE), overall.difference(WINS)
    verdict = {None: "not told apart", 0: "worse", 1: "better"}[score.higher]
    return [*(each.text(0) for each in (*by_kind, score, wins)), verdict]
