"""The CDMS study: `cdms-plus` against players who cannot be read, and players who read it."""

from collections import Counter
from functools import partial

from game.core.agent import required
from game.core.players.lineup import Entry
from game.core.session import Round
from game.duel.agents.baiting import SLIP
from game.duel.model import EQUILIBRIUM
from game.lab.duel.adversaries import AdversaryMaker, Answerer, Insider
from game.lab.duel.bench import PLUS, DuelBench
from game.lab.statistics import wins_text
from game.lab.text import WithCode

_ANSWERER, _INSIDER = "answerer", "insider"
_ADVERSARIES: dict[str, AdversaryMaker] = {
    _ANSWERER: partial(Answerer, 0.8),
    "hasty answerer": partial(Answerer, 0.5),
    "slow answerer": partial(Answerer, 0.95),
    _INSIDER: Insider,
}
_TARGETS = {
    EQUILIBRIUM: ("Against the equilibrium", 0.42),
    _ANSWERER: ("Against a player who answers its recent moves", 0.65),
    _INSIDER: ("Against a player who is told its chances", 0.4),
}


def against_strong_players(bench: DuelBench) -> None:
    bench = bench.under("strong players")
    unreadable = Entry.of(bench.game.mode.player(EQUILIBRIUM, bench.scenario))
    results = {}
    for rival in (PLUS, EQUILIBRIUM):
        session = bench.session(rival, [unreadable], bench.seeds(bench.rounds), trace=rival == PLUS)
        results[rival] = {EQUILIBRIUM: bench.series(session)[0]} | {
            name: bench.play_onlooker(rival, name, make) for name, make in _ADVERSARIES.items()
        }
    bench.study.table(
        "Against strong players",
        "The rival's wins in a first duel. An answerer best answers counts of the rival's moves, "
        "which keep 80% a turn (hasty: 50%; slow: 95%). The insider is told the rival's chance of "
        "each move, and best answers those. They value future turns by the solved duel, and move "
        f"at random on {SLIP:.0%} of turns.",
        ["rival", *results[PLUS]],
        [[rival, *(wins_text(r.won) for r in row.values())] for rival, row in results.items()],
    )
    for player, (name, least) in _TARGETS.items():
        won, goal = results[PLUS][player].won, WithCode(f"`{PLUS}` wins {least:.0%}")
        bench.study.target(name, goal, wins_text(won), won.mean() >= least)
    _classes_used(bench, results[PLUS][EQUILIBRIUM])


def _classes_used(bench: DuelBench, played: Round) -> None:
    scenario, gap = bench.scenario, required(bench.model.equilibrium).gap
    actions = (turn["player_action"] for trace in played.traces for turn in trace)
    used = Counter(scenario.actions[action].style for action in actions)
    bench.study.table(
        "What an equilibrium player does",
        WithCode(
            "Its share of turns by class against `cdms-plus`: a class that it uses is worth using. "
            f"A best reply to this solution gains {gap:.2f} health in the mean situation."
        ),
        scenario.styles,
        [[f"{used[style] / used.total():.1%}" for style in scenario.styles]],
    )
    won = played.scores < 0
    goal = WithCode("an equilibrium player wins 45% against `cdms-plus`")
    bench.study.target("Still a game", goal, wins_text(won), won.mean() >= 0.45)
