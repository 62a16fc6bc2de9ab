"""The short duel: whether baiting the rival pays, and whether any blind trick does as well."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import derive_seeds
from game.core.game import Game
from game.core.jobs.progress import Progress
from game.core.players.lineup import Entry, Player
from game.core.rules.engine import COMPILED
from game.core.setup import Setup
from game.duel.agents.baiting import baiter_for
from game.duel.mode import DUEL
from game.duel.model import EQUILIBRIUM, DuelModel
from game.duel.scenario import DuelScenario
from game.lab.bench import effort_for
from game.lab.duel.loops import Loop, is_primitive, looping
from game.lab.findings import Study

_LONGEST_LOOP = 5
_FEWEST_TURNS, _MOST_TURNS = 7, 14
# For each round of elimination: the duels that a loop plays with each weapon, and the loops kept.
_SEARCH_ROUNDS = ((3, 300), (12, 40), (60, 5))
# The targets: two ranges of win rates, the most that one card wins, and the baiter's least lead.
_BAITER, _HALF = (0.75, 0.9), (0.43, 0.57)
_ONE_CARD, _LEAD = 0.15, 0.15


@dataclass(frozen=True)
class _Duels:
    won: Flags  # [player, duel]: by the player.
    turns: Ints

    @property
    def rates(self) -> Floats:
        rates: Floats = self.won.mean(axis=1)
        return rates


@dataclass(frozen=True)
class _FirstDuels:
    """First duels against the scenario's own rival, as many with each weapon."""

    scenario: DuelScenario
    model: DuelModel
    knows_boards: bool
    seed: int
    progress: Progress

    def play(self, player: Player, each: int, purpose: str, players: int = 1) -> _Duels:
        """Each of the `players` plays `each` duels with each weapon.

        If there are several, `player` plays as each of them in rotation through the batch.
        """
        won, turns, styles = [], [], self.scenario.styles
        for weapon in styles:
            scenario = self.scenario.armed(weapon)
            if self.knows_boards:
                scenario = scenario.knowing({weapon: 1.0})
            rival = DUEL.agent(None, scenario, "normal")
            game = Game(DUEL, Setup(DUEL.name), scenario, scenario, rival, [], self.model)
            match = game.match(each * players, COMPILED)
            match.player.seat([Entry.of(player)])
            seeds = derive_seeds(each * players, "short duel", self.seed, purpose, weapon)
            results = match.play(seeds, self.progress.check)
            won.append(results.scores.reshape(each, players) < 0)
            turns.append(results.turns.reshape(each, players))
        return _Duels(np.concatenate(won).T, np.concatenate(turns).T)

    def play_loops(self, loops: Sequence[Loop], each: int, purpose: str) -> _Duels:
        return self.play(looping(self.scenario, loops), each, purpose, len(loops))

    def best_loops(self, loops: Sequence[Loop], effort: float) -> Sequence[Loop]:
        """The loops that survive every round of elimination, the best first."""
        for heat, (each, kept) in enumerate(_SEARCH_ROUNDS):
            rates = self.play_loops(loops, max(1, round(each * effort)), f"heat {heat}").rates
            loops = [loops[number] for number in np.argsort(-rates, kind="stable")[:kept]]
        return loops


def _distinct_loops(scenario: DuelScenario, longest: int) -> list[Loop]:
    """The loops, without any that plays the same cards as another.

    Two can do that because a card that cannot be paid for is replaced.
    """
    actions, found = scenario.actions, dict[Loop, Loop]()
    last_resort = max(actions, key=lambda name: actions[name].energy)
    loops = (loop for n in range(1, longest + 1) for loop in product(actions, repeat=n))
    for loop in filter(is_primitive, loops):
        energy, cards = scenario.start_energy, []
        for name in islice(cycle(loop), scenario.turn_limit):
            cards.append(name if energy + actions[name].energy >= 0 else last_resort)
            energy = min(scenario.most_energy, energy + actions[cards[-1]].energy)
        found.setdefault(tuple(cards), loop)
    return list(found.values())


def measure(
    study: Study,
    scenario: DuelScenario,
    model: DuelModel,
    seed: int,
    rounds: int,
    progress: Progress,
) -> None:
    """Each figure is from `rounds` duels with each weapon. With few, only short loops are tried."""
    scenario, effort = scenario.at_difficulty("normal"), effort_for(rounds)
    longest = _LONGEST_LOOP if effort >= 0.1 else 3
    loops, cards = _distinct_loops(scenario, longest), [(name,) for name in scenario.actions]
    rows = []
    # For each kind of player: against a rival who does not know the boards, then one who does.
    rates, turns = defaultdict[str, list[float]](list), defaultdict[str, list[Ints]](list)
    for knows_boards in (False, True):
        first_duels = _FirstDuels(scenario, model, knows_boards, seed, progress)
        finalists = first_duels.best_loops(loops, effort)
        played = (
            (first_duels.play(baiter_for(scenario), rounds, "final"), "baiter", [()]),
            (
                first_duels.play(DUEL.player(EQUILIBRIUM, scenario), rounds, "final"),
                EQUILIBRIUM,
                [()],
            ),
            (first_duels.play_loops(cards, rounds, "final"), "best one card", cards),
            (first_duels.play_loops(finalists, rounds, "final"), "best blind loop", finalists),
        )
        for duels, name, which in played:
            best = int(duels.rates.argmax())
            rates[name].append(duels.rates[best])
            turns[name].append(duels.turns[best])
            rows.append(
                [
                    f"{name}: {', '.join(which[best])}" if which[best] else name,
                    "yes" if knows_boards else "no",
                    f"{duels.rates[best]:.1%}",
                    f"{duels.turns[best].mean():.1f}",
                    f"{_in_range(duels.turns[best]):.0%}",
                ]
            )
    study.table(
        "The short duel",
        f"First duels on normal, {rounds:,} with each weapon. A rival who knows the boards has "
        "seen only the weapon's class, as in a run. Every loop of up "
        f"to {longest} cards is tried ({len(loops):,} play differently), and the best "
        f"{len(finalists)} play again on other seeds. A card that cannot be paid for is replaced "
        "by the first that gains energy.",
        ["player", "knows the boards", "wins", "mean turns", f"{_FEWEST_TURNS} to {_MOST_TURNS}"],
        rows,
    )
    baiter, safe, one_card, loop = map(np.array, rates.values())
    lengths = np.concatenate([*turns["baiter"], *turns[EQUILIBRIUM]])  # These two play to win.
    study.target(
        "The duel",
        f"a baiter wins {_BAITER[0]:.0%} to {_BAITER[1]:.0%}, the equilibrium about half, and one "
        f"card under {_ONE_CARD:.0%}; no blind loop comes within {100 * _LEAD:.0f} points of the "
        "baiter",
        f"without and with the boards: baiter {_both(baiter)}; equilibrium {_both(safe)}; one "
        f"card {_both(one_card)}; best loop {_both(loop)}; {lengths.mean():.1f} turns, and "
        f"{_FEWEST_TURNS} to {_MOST_TURNS} in {_in_range(lengths):.0%} of duels",
        _are_within(baiter, _BAITER)
        and _are_within(safe, _HALF)
        and (one_card < _ONE_CARD).all()
        and (baiter - loop > _LEAD).all(),
    )


def _in_range(turns: Ints) -> float:
    return float(((turns >= _FEWEST_TURNS) & (turns <= _MOST_TURNS)).mean())


def _are_within(rates: Floats, bounds: tuple[float, float]) -> bool:
    return bool(((rates >= bounds[0]) & (rates <= bounds[1])).all())


def _both(rates: Floats) -> str:
    return " and ".join(f"{rate:.0%}" for rate in rates)
