"""The CDMS study: a search for an exploit, a fixed loop that beats `cdms-plus`."""

from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seed
from game.core.players.bots import BotAgent, compile_bot
from game.core.players.lineup import Entry, Player
from game.core.rules.engine import stacked
from game.duel.bot_file import DuelBotFile
from game.duel.rules.bots import Bot
from game.duel.scenario import DuelScenario
from game.lab.duel.bench import PLUS, DuelBench
from game.lab.text import WithCode

Loop = tuple[str, ...]

_DUELS = 10
_LONGEST = 9
_GENERATIONS, _POPULATION, _PARENTS = 5, 100, 20
_FINALISTS, _RETRIES = 10, 10
_BATCH = 500


def play_loops(
    bench: DuelBench,
    loops: Sequence[Loop],
    purpose: str,
    rival: str = PLUS,
    duels: int | None = None,
) -> tuple[Floats, Floats]:
    """Each loop's share of wins and mean margin over some duels in a row with one rival."""
    scores = []
    for first in range(0, len(loops), _BATCH):
        batch = loops[first : first + _BATCH]
        seeds = [derive_seed(purpose, bench.seed, first + n) for n in range(len(batch))]
        session = bench.session(rival, [Entry.of(looping(bench.scenario, batch))], seeds)
        played = [-session.play_round(bench.progress.check).scores for _ in range(duels or _DUELS)]
        scores.append(np.stack(played, axis=1))
    margins = np.concatenate(scores)
    return (margins > 0).mean(axis=1), margins.mean(axis=1)


def looping(scenario: DuelScenario, loops: Sequence[Loop]) -> Player:
    """A player who plays a different one of the loops in each duel of a batch, in rotation."""
    files = (DuelBotFile.model_construct(name="loop", mode="duel", sequence=[*s]) for s in loops)
    bots = stacked([compile_bot(file, scenario.vocabulary, Bot) for file in files])
    return Player("loop", partial(BotAgent.of, bots))


def short_loops(scenario: DuelScenario, longest: int) -> list[Loop]:
    """Every action, and every loop of classes up to this length."""
    loops = (loop for n in range(1, longest + 1) for loop in product(scenario.styles, repeat=n))
    return [*((action,) for action in scenario.actions), *filter(is_primitive, loops)]


def is_primitive(loop: Loop) -> bool:
    """Whether the loop is not just a shorter one repeated."""
    return all(loop != loop[shift:] + loop[:shift] for shift in range(1, len(loop)))


def _mutated(loop: Loop, names: Sequence[str], random: np.random.Generator) -> Loop:
    """The loop with one step replaced, added or removed."""
    place, removed = random.integers(len(loop)), random.integers(2)
    added = (str(random.choice(names)),) * (not removed or random.random() < 0.7)
    return (loop[:place] + added + loop[place + removed :])[:_LONGEST] or loop


def search_for_exploits(bench: DuelBench) -> None:
    scenario, random = bench.scenario, np.random.default_rng(derive_seed("loops", bench.seed))
    actions, fitness = list(scenario.actions), dict[Loop, float]()

    def examine(loops: Sequence[Loop]) -> None:
        if fresh := [loop for loop in dict.fromkeys(loops) if loop not in fitness]:
            wins, scores = play_loops(bench, fresh, "search")
            fitness.update(zip(fresh, (wins * scenario.health + scores).tolist(), strict=True))

    def leaders(count: int) -> list[Loop]:
        return sorted(fitness, key=fitness.__getitem__, reverse=True)[:count]

    longest = 3 if bench.effort == 1 else 2
    examine(short_loops(scenario, longest))
    population = max(4, round(_POPULATION * bench.effort))
    lengths = random.integers(5, _LONGEST + 1, population)
    examine([tuple(random.choice(actions, length).tolist()) for length in lengths])
    for _ in range(_GENERATIONS):
        parents = leaders(_PARENTS)
        examine([_mutated(parents[n % len(parents)], actions, random) for n in range(population)])

    finalists, retries = leaders(_FINALISTS), max(2, round(_RETRIES * bench.effort))
    wins, scores = play_loops(bench, finalists * retries, "retry")
    wins, scores = wins.reshape(retries, -1).mean(axis=0), scores.reshape(retries, -1).mean(axis=0)
    best = np.lexsort((-scores, -wins))[:3]
    bench.study.table(
        WithCode("The best fixed loops against `cdms-plus`"),
        f"Of {len(fitness):,} loops: every action, every loop of classes up to {longest} turns, "
        f"and an evolutionary search up to {_LONGEST}. Each plays {_DUELS} duels in a row. The "
        f"leaders then play {retries} fresh series, which are the figures here.",
        ["loop", "loop wins", "loop's margin"],
        [[", ".join(finalists[n]), f"{wins[n]:.1%}", f"{scores[n]:+.0f}"] for n in best],
    )
    goal = "no action or loop of up to 9 turns wins more than 40% of ten duels in a row"
    bench.study.target("Cheap tricks", goal, f"at most {wins.max():.1%}", wins.max() <= 0.4)
