"""What `evaluate` asks of a duel."""

from collections import Counter
from collections.abc import Iterator

from game.core.players.bots import compile_bot
from game.core.players.lineup import Entry, Player
from game.duel.bot_file import DuelBotFile
from game.duel.rules.bots import Bot
from game.lab.bench import AnyBench, AnySpec
from game.lab.evaluation import Evaluator, bot_entry
from game.lab.verdict import PROBE_FIGHTS

_EQUILIBRIUM = "equilibrium"
_UNUSED = 0.003  # A share of the turns.


def _one_key_bots(bench: AnyBench) -> list[Entry]:
    """A bot for each action. When that action is not legal, it gains energy."""
    words, entries = bench.scenario.vocabulary, []
    for name in bench.scenario.actions:
        file = DuelBotFile.model_construct(name=name, mode="duel", weights={name: 1.0})
        entries.append(bot_entry(name, compile_bot(file, words, Bot)))
    return entries


def _weak_classes(bench: AnyBench, agent: AnySpec) -> Iterator[str]:
    """A class that the equilibrium leaves out is never the best answer to a good player."""
    scenario, spec = bench.scenario, bench.agent(_EQUILIBRIUM)
    player = Entry.of(Player(spec.name, spec.make))
    session = bench.session(spec, [player], bench.seeds(PROBE_FIGHTS), trace=True)
    turns = [turn for trace in bench.series(session)[0].traces for turn in trace]
    used = Counter(scenario.actions[turn["agent_action"]].style for turn in turns)
    for style in scenario.styles:
        if used[style] < _UNUSED * len(turns):
            yield (
                f"The class {style} is never worth using: the equilibrium plays it on "
                f"{used[style] / len(turns):.1%} of its turns. Make it cheaper or stronger."
            )


EVALUATOR = Evaluator(
    adaptive="cdms-plus",
    blind="generalist",
    others=["cdms"],
    is_ally=False,
    one_key_bots=_one_key_bots,
    weak_classes=_weak_classes,
    probes=[_EQUILIBRIUM],
)
