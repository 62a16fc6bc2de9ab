"""What `evaluate` asks of a boss fight."""

from collections.abc import Iterator

from ai.chance import derive_seed
from game.boss.bot_file import BossBotFile, vocabulary
from game.boss.rules.bots import Bot
from game.boss.training.partners import generate_partners
from game.core.players.bots import compile_bot
from game.core.players.lineup import Entry
from game.lab.bench import AnyBench, AnySpec
from game.lab.evaluation import Evaluator, bot_entry, far_behind
from game.lab.verdict import PROBE_FIGHTS


def _one_key_bots(bench: AnyBench) -> list[Entry]:
    """A bot for each ability. They never dodge, and walk only to get into range."""
    words, entries = vocabulary(bench.scenario), []
    for name in bench.scenario.abilities:
        file = BossBotFile.model_construct(name=name, mode="boss", weights={name: 1.0})
        entries.append(bot_entry(name, compile_bot(file, words, Bot)))
    return entries


def _weak_classes(bench: AnyBench, agent: AnySpec) -> Iterator[str]:
    """Each class is played by generated players who favour it, dodge, and finish its set-ups."""
    count, rates = min(bench.rounds, PROBE_FIGHTS), {}
    for number, style in enumerate(bench.scenario.styles):
        seed = derive_seed("evaluate", bench.seed, style)
        bots = generate_partners(bench.scenario, [number] * count, seed)
        rates[style] = float(bench.play(agent, bot_entry(style, bots), count).won.mean())
    for style, best in far_behind(rates, count):
        yield (
            f"The class {style} is never worth using: players who favour it win "
            f"{rates[style]:.0%}, and those who favour {best} win {rates[best]:.0%}. "
            "Strengthen it, or its combo."
        )


EVALUATOR = Evaluator(_one_key_bots, _weak_classes)
