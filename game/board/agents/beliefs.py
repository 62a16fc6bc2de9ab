"""The POMDP abstract of a board: a belief about what the player carries, and how they choose.

`implant-plus` holds a `DeducingPartner`. Each of the other searching allies differs from it in
nothing but its partner.
"""

from copy import copy
from typing import Any

import numpy as np

from ai.arrays import Floats, Ints
from ai.records import Table, new_table
from game.ally.reasons import Use
from game.board.agents.clues import clues
from game.board.agents.deduction import Deduction, Posterior, first_prior, weapons_only
from game.board.agents.partner import BoardPartner, PlayerMemory, belief_from
from game.board.agents.simulator import SeenTurn, Simulator
from game.board.agents.temperament import KINDS, Temperament
from game.board.compiling import compile_rules
from game.board.env import BoardObservation
from game.board.loadouts import WEAPON, Loadouts
from game.board.model import AllySetup
from game.board.records.insight import Clue
from game.board.rules.lookahead import Hypothesis
from game.board.rules.structs import MOST_CLASSES
from game.core.agent import in_order
from game.core.jobs.job import Slices
from game.core.rules.engine import NONE

# The most players in a search, and the least chance of each. There is one for each of the likeliest
# classes or, where a set-up is for one particular move, for each of the likeliest weapons.
_BY_CLASS, _BY_WEAPON = (3, 0.05), (8, 0.1)
_ONLY_THE_LAST = 1e-9  # A decay so fast that only the last action counts.


class SearchPartner(BoardPartner):
    """The partner of `implant-blind`, whose belief never changes. The others build on it.

    It imagines any weapon, in the hands of a player who notices everything.
    """

    use: Use = ""

    def __init__(self, setup: AllySetup) -> None:
        super().__init__(setup)
        self._scenario, engine = setup.scenario, setup.engine
        self._space, self._fights = Loadouts(setup.scenario), range(setup.count)
        self.simulator = Simulator(
            engine.hold(compile_rules(setup.scenario), as_lists=True), engine
        )
        self.stranger = weapons_only(self._space, np.ones(MOST_CLASSES))
        usual = Temperament(setup.scenario)
        self.strangers = self._imagine(self.stranger, usual)
        self.temperaments = [copy(usual) for _ in self._fights]

    def belief(self, fight: int) -> Posterior:
        return self.stranger

    def clues(self, fight: int) -> tuple[Clue, ...]:
        """The evidence for whatever it deduced from the last turn."""
        return ()

    def learning(self, fight: int, turn: SeenTurn) -> Slices[None]:
        yield from ()

    def imagined(self, fight: int) -> Table[Hypothesis]:
        return self._imagine(self.belief(fight), self.temperaments[fight])

    def strong_classes(self) -> Floats:
        return np.array([self.belief(fight).classes[: len(self.styles)] for fight in self._fights])

    def _imagine(self, belief: Posterior, temperament: Temperament) -> Table[Hypothesis]:
        """The likeliest few players, for a search. Rows that are left over have a chance of 0."""
        by_weapon = self._scenario.sets_up_moves
        most, least = _BY_WEAPON if by_weapon else _BY_CLASS
        groups = belief.loadouts[:, WEAPON] if by_weapon else belief.kits["style"]
        chances = np.bincount(groups, belief.chances).clip(0, 1).round(6)
        players = new_table(Hypothesis, most)
        temperament.describe(players)
        for row, group in enumerate(np.argsort(-chances, kind="stable")[:most].tolist()):
            if chances[group] >= min(least, chances.max()):
                players["kit"][row] = belief.likeliest(groups == group)
                players["chance"][row] = chances[group]
        players["chance"][:] /= players["chance"].sum()
        return players


class LastActionPartner(SearchPartner):
    """Goes by the class of the player's last action that had one, and by nothing else."""

    use: Use = "tap"

    def __init__(self, setup: AllySetup) -> None:
        super().__init__(setup)
        self.tap.decay, classes = _ONLY_THE_LAST, np.eye(len(self.styles))
        self._is_telling = self._styles != NONE
        self._after = [
            weapons_only(self._space, each) if each[self._space.styles].any() else self.stranger
            for each in classes
        ]

    def belief(self, fight: int) -> Posterior:
        evidence = self.evidence(fight)
        return self._after[int(evidence.argmax())] if evidence.any() else self.stranger


class DeducingPartner(SearchPartner):
    use: Use = "tap"
    may_overlook = True  # Whether it allows that the player misses some kinds of play.

    def __init__(self, setup: AllySetup) -> None:
        super().__init__(setup)
        self._deductions = [Deduction(self._space, self.simulator) for _ in self._fights]
        self._before: dict[int, Posterior] = {}  # Each belief before the last turn.

    def meet(self, fights: Ints) -> None:
        super().meet(fights)
        for fight in fights.tolist():
            self._deductions[fight] = self._deductions[fight].for_next_fight()
            self._before.pop(fight, None)

    def belief(self, fight: int) -> Posterior:
        return self._deductions[fight].posterior

    def clues(self, fight: int) -> tuple[Clue, ...]:
        now, turns = self.belief(fight), self._deductions[fight].turns
        before = self._before.get(fight, now)
        if before is now:
            return ()
        return tuple(clues(self._scenario, self.simulator, before, now, turns))

    def learning(self, fight: int, turn: SeenTurn) -> Slices[None]:
        self._before[fight] = self.belief(fight)
        usual = belief_from(self.evidence(fight))
        self._deductions[fight] = yield from self._deductions[fight].learning(turn, usual)
        kit = self.belief(fight).kits[0]
        yield from self.temperaments[fight].learning(self.simulator, turn, kit, self.may_overlook)

    def memory(self) -> dict[str, Any]:
        memory, deduction = super().memory() | self.temperaments[0].memory(), self._deductions[0]
        if deduction.knows_nothing:
            return memory
        rows = zip(deduction.chances(), deduction.blank > 0, strict=True)
        weapon, reforged, *trinkets = (
            chances[is_possible].tolist() for chances, is_possible in rows
        )
        return memory | {
            "weapon": dict(zip(self._space.weapons, weapon, strict=True)),
            "reforged": reforged,
            "trinkets": dict(zip(self._space.trinkets, trinkets, strict=True)),
        }

    def recall(self, stored: dict[str, Any], fights: Ints) -> None:
        super().recall(stored, fights)
        known = PlayerMemory.model_validate(stored)
        for fight in fights.tolist():
            self._deductions[fight] = Deduction(
                self._space, self.simulator, self._prior(known, fight)
            )
            self._before.pop(fight, None)
            notices = known.notices if self.may_overlook else {}
            self.temperaments[fight].recall(notices, known.noise, known.favours)

    def _prior(self, known: PlayerMemory, fight: int) -> Floats | None:
        """The prior that a memory gives, or None if it holds nothing.

        Whatever it lacks is as for a stranger, except that the TAP suggests the weapon's class.
        """
        if not (known.weapon or self.tap.counts[fight].any()):
            return None
        prior = first_prior(self._space, belief_from(self.evidence(fight)))
        trinkets = (known.trinkets.get(name, []) for name in self._space.trinkets)
        rows = in_order(self._space.weapons, known.weapon), known.reforged, *trinkets
        for usual, row in zip(prior, rows, strict=True):
            if len(row) == np.count_nonzero(usual) and any(row):
                # A row that misses 1 only by rounding is not scaled, so that it is recalled
                # exactly.
                usual[: len(row)] = np.divide(row, round(sum(row), 3) or sum(row))
        return prior


class TrustingPartner(DeducingPartner):
    """Supposes that the player notices every kind of play."""

    may_overlook = False


class OraclesPartner(SearchPartner):
    """Is told the relics and a bot's blind spots. The rest of their temperament it learns."""

    use: Use = "told"

    def __init__(self, setup: AllySetup) -> None:
        super().__init__(setup)
        self._true_players, self._told = setup.true_players, [self.stranger] * setup.count

    def look(self, observation: BoardObservation) -> None:
        for fight, (relics, file) in enumerate(self._true_players()):
            self._told[fight] = Posterior(self._space, self._space.of(relics)[None], np.ones(1))
            sees = {kind: float(getattr(file, key, True)) for kind, key in KINDS.items()}
            self.temperaments[fight].sees = sees

    def belief(self, fight: int) -> Posterior:
        return self._told[fight]

    def learning(self, fight: int, turn: SeenTurn) -> Slices[None]:
        kit = self._told[fight].kits[0]
        yield from self.temperaments[fight].learning(self.simulator, turn, kit, False)
