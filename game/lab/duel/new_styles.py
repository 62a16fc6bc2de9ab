"""The CDMS study: what the rival gains by learning a counter from three duels with one player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seed
from ai.intervals import Difference
from game.core.jobs.parallel import ALL_CORES
from game.duel.counters.learning import LEARNER, CounterLearner, with_counter
from game.duel.counters.recorded import FEWEST_DUELS, replayed
from game.duel.model import DuelModel
from game.lab.bench import NotApplicableError
from game.lab.duel.bench import DuelBench
from game.lab.roster import lab_bots
from game.lab.statistics import mean_text
from game.lab.text import WithCode

_GAIN, _LOSS = 200, 30  # The targets, in health margin.
_PLAYERS = 2  # So many play each style, and each has three duels of their own.
_DUELS = 60  # After learning, for each player.
_FAMILIAR = ("melee", "ranged", "healer", "trickster", "mixed")


@dataclass(frozen=True)
class _Margins:
    """One player's margins, with and without what was learned, on the same seeds."""

    adopted: bool
    before: Floats
    after: Floats

    @property
    def gains(self) -> Floats:
        return self.after - self.before


_Results = Mapping[str, Sequence[_Margins]]  # By style, for each of its players.


def learning_new_styles(bench: DuelBench) -> None:
    players = max(1, round(_PLAYERS * bench.effort))
    most = max(2, bench.rounds // 10)  # A quick look takes only the first few of each kind.
    uncovered = bench.fitting(lab_bots("uncovered"))[:most]
    others = [*bench.fitting([*lab_bots("varied"), *_FAMILIAR]), *bench.roster.own][:most]
    if not (uncovered or others):
        raise NotApplicableError("no bot fits this scenario")
    results = {
        style: [_learn_style(bench, style, player) for player in range(players)]
        for style in (*uncovered, *others)
    }
    _table(bench, results, uncovered)
    _judge(bench, results, uncovered)


def _gains(players: Sequence[_Margins]) -> Floats:
    return np.concatenate([each.gains for each in players])


def _table(bench: DuelBench, results: _Results, uncovered: Sequence[str]) -> None:
    first = next(iter(results.values()))
    players, duels = len(first), len(first[0].gains)
    bench.study.table(
        "Learning a new style",
        WithCode(
            f"Each of {players} players of a style fights {FEWEST_DUELS} duels with "
            f"`{LEARNER.name}`, which then learns as in `build_model --player`. It plays {duels} "
            "fourth duels with each, with and without the outcome, from the same memory and seeds. "
            "An uncovered style changes with the situation, which no shipped policy expects. A "
            f"margin cannot pass {bench.scenario.health:,}. The intervals cover the duels, and the "
            "last column shows how much the first three matter."
        ),
        ["style", "uncovered", "adopted", "before", "after", "gain", "gain by player"],
        [
            [
                style,
                "yes" if style in uncovered else "",
                f"{sum(each.adopted for each in own)} of {players}",
                mean_text(np.concatenate([each.before for each in own])),
                mean_text(np.concatenate([each.after for each in own])),
                Difference.of(_gains(own)).text(0),
                ", ".join(f"{each.gains.mean():+z.0f}" for each in own),
            ]
            for style, own in results.items()
        ],
    )


def _judge(bench: DuelBench, results: _Results, uncovered: Sequence[str]) -> None:
    gains = {style: _gains(own) for style, own in results.items()}
    if uncovered:
        pooled = np.array([each.gains.mean() for style in uncovered for each in results[style]])
        means = [gains[style].mean() for style in uncovered]
        bench.study.target(
            "Learning an uncovered style",
            f"gains {_GAIN} health margin after three duels",
            f"{Difference.of(pooled).text(0)} over {len(pooled)} players; by style, "
            f"{min(means):+z.0f} to {max(means):+z.0f}",
            pooled.mean() >= _GAIN,
        )
    worst = min(gains, key=lambda style: gains[style].mean())
    unluckiest = min(each.gains.mean() for own in results.values() for each in own)
    bench.study.target(
        "Learning does no harm",
        f"over at least ten varied styles, never loses more than {_LOSS}",
        f"at worst {Difference.of(gains[worst]).text(0)} over {len(gains)} styles, "
        f"and {unluckiest:+z.0f} for one player",
        len(gains) >= 10 and gains[worst].mean() >= -_LOSS,
    )


def _learn_style(bench: DuelBench, style: str, player: int) -> _Margins:
    seed, duels = derive_seed("style", bench.seed, style, player) % 10**12, []
    session = bench.session(LEARNER, [style], [seed], trace=True)
    for _ in range(FEWEST_DUELS):
        played = session.play_round(bench.progress.check)
        actions = [(turn["player_action"], turn["agent_action"]) for turn in played.traces[0]]
        duels.append(replayed(bench.scenario, actions, played.scores[0]))
    memory = session.match.agent.memory()
    learner = CounterLearner(
        bench.scenario, bench.model, memory, seed, bench.progress.part(), bench.effort
    )
    test = learner.learn(1, [moves for moves in duels if moves is not None], ALL_CORES)

    def margins(condition: str, model: DuelModel) -> Floats:
        own = bench.under(f"{condition} learning, player {player + 1}", model=model, seed=seed)
        fourth = own.session(LEARNER, [style], own.seeds(max(2, round(_DUELS * bench.effort))))
        fourth.recall(memory)
        return own.series(fourth)[0].scores

    before = margins("before", bench.model)
    if not test.adopted:
        return _Margins(False, before, before)
    return _Margins(True, before, margins("after", with_counter(bench.model, test.counter)))
