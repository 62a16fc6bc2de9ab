"""A belief about what the player carries, by Bayes' rule.

The rules are certain, so a loadout either explains a turn or is ruled out by it. There are too many
loadouts to try them all. The belief holds the likeliest that fits for each weapon, and all that
differ from one of those in a single place. When none of them fits, it looks farther afield.

The prior takes each place of a loadout as independent. Between fights only those chances are kept.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ai.arrays import Floats, Ints
from ai.records import Table
from game.board.agents.simulator import SeenTurn, Simulator
from game.board.loadouts import REFORGED, TRINKETS, WEAPON, Loadouts
from game.board.records.insight import DEDUCED
from game.board.rules.structs import MOST_ABILITIES, MOST_CLASSES, Kit
from game.core.jobs.job import Slices

_REFORGED = (0.6, 0.2, 0.1, 0.05, 0.03, 0.02)  # The prior chance of each count,
_TRINKET = (0.899, 0.1, 0.001)  # and the same for each other relic.
# Between two fights: the chance of a weapon at random, of one more reforged, of one more of each
# other relic, and that any of these counts has nothing to do with what it was.
_NEW_WEAPON, _ONE_MORE_REFORGED, _GAINED, _FORGOTTEN = 0.4, 0.3, (0.08, 0.002), 0.02
_MOST_TURNS = 8  # Of those that have ruled something out, which a new loadout must explain.
_MOST_HELD = 200  # Loadouts.
_MOST_TRIED = 250  # In one look farther afield.
_MOST_STEPS = 3  # From the likeliest loadouts to their neighbours, on one turn.


@dataclass(frozen=True)
class Posterior:
    space: Loadouts
    loadouts: Ints  # [loadout, place], the likeliest first.
    chances: Floats

    @cached_property
    def kits(self) -> Table[Kit]:
        return self.space.kits(self.loadouts)

    @cached_property
    def relics(self) -> dict[str, float]:
        """The chance that each is carried."""
        chances = (self.chances @ (self.space.counts(self.loadouts) > 0)).clip(0, 1).round(6)
        return dict(zip([*self.space.weapons, *self.space.trinkets], chances.tolist(), strict=True))

    @cached_property
    def classes(self) -> Floats:
        """The chance that each is the strong one."""
        styles = self.space.styles[self.loadouts[:, WEAPON]]
        return np.bincount(styles, self.chances, MOST_CLASSES).clip(0, 1).round(6)

    def likeliest(self, style: int) -> Kit:
        """Of this class. It has only the abilities that are more likely than not."""
        of_class = self.kits["style"] == style
        kit, chances = self.kits[np.flatnonzero(of_class)[:1]], self.chances * of_class
        bits = 1 << np.arange(MOST_ABILITIES + 1)
        is_held = chances @ (self.kits["abilities"][:, None] & bits > 0) > 0.51 * chances.sum()
        kit["abilities"][0] = bits[is_held].sum()
        return kit[0]


def weapons_only(space: Loadouts, classes: Floats) -> Posterior:
    """The belief of one who knows only the chance of each class."""
    chances = _weapon_chances(space, classes)
    order = np.argsort(-chances, kind="stable")
    return Posterior(space, np.array([space.of([space.weapons[n]]) for n in order]), chances[order])


def first_prior(space: Loadouts, classes: Floats) -> Floats:
    """[place, value], from the chance of each class."""
    rows: list[Any] = [
        _weapon_chances(space, classes),
        _REFORGED,
        *[_TRINKET] * len(space.trinkets),
    ]
    prior = np.zeros((len(rows), max(len(space.weapons), len(_REFORGED))))
    for place, row in enumerate(rows):
        prior[place, : len(row)] = row
    return prior


def _weapon_chances(space: Loadouts, classes: Floats) -> Floats:
    chances = classes[space.styles] / np.bincount(space.styles)[space.styles]
    shares: Floats = chances / chances.sum()
    return shares


class Deduction:
    """Of one player."""

    def __init__(self, space: Loadouts, simulator: Simulator) -> None:
        self._space, self._simulator = space, simulator
        self.blank = first_prior(space, np.ones(MOST_CLASSES))
        self.start_from(None)

    def start_from(self, prior: Floats | None) -> None:
        """`prior` is by [place, value], or None for a stranger."""
        self.knows_nothing, self._prior = prior is None, self.blank if prior is None else prior
        self.turns: list[SeenTurn] = []  # The latest first.
        self._expanded: set[bytes] = set()
        self._tried: set[bytes] = set()
        self._posterior: Posterior | None = None

    @property
    def posterior(self) -> Posterior:
        if self._posterior is None:
            self._posterior = self._ranked(self._around(self._usual()))
        return self._posterior

    def chances(self) -> Floats:
        """[place, value], which is all that is kept between fights."""
        if not self.turns:
            return self._prior
        values = self.posterior.loadouts[..., None] == np.arange(self._prior.shape[1])
        chances: Floats = np.einsum("l,lpv->pv", self.posterior.chances, values).clip(0, 1).round(6)
        return chances

    def expect_changes(self) -> None:
        """The player may have a new weapon or relic."""
        if self.knows_nothing:
            return
        prior = self.chances().copy()
        prior[WEAPON] += _NEW_WEAPON * (self.blank[WEAPON] - prior[WEAPON])
        for places, rates in (
            (prior[REFORGED:TRINKETS], [_ONE_MORE_REFORGED] * (len(_REFORGED) - 1)),
            (prior[TRINKETS:], _GAINED),
        ):
            moved = places[:, : len(rates)] * rates
            places[:, : len(rates)] -= moved
            places[:, 1 : len(rates) + 1] += moved
        self.start_from(prior + _FORGOTTEN * (self.blank - prior))

    def learning(self, turn: SeenTurn) -> Slices[None]:
        before = self.posterior
        fits = yield from self._simulator.explaining([turn], before.kits)
        if fits.all():
            return
        state, chances = dict(vars(self)), self.chances()
        self.knows_nothing, self.turns = False, [turn, *self.turns][:_MOST_TURNS]
        self._tried, self._expanded = set(self._tried), set(self._expanded)
        found = yield from self._searching(before.loadouts[fits], before.loadouts[0])
        if not len(found) or _has_lost_a_relic(before, self._ranked(found)):
            # This is no longer the player whom it knew, so it keeps little but this turn.
            self.start_from((chances + 2 * self.blank) / 3)
            self.turns, loadouts = [turn], self.posterior.loadouts
            found = yield from self._searching((yield from self._fitting(loadouts)), loadouts[0])
        if len(found):
            self._posterior = self._ranked(found)
        else:  # Nothing that it can imagine explains the turn, so it learns nothing from it.
            vars(self).update(state)

    def _searching(self, found: Ints, last_best: Ints) -> Slices[Ints]:
        """More loadouts that explain every turn, beside those already found."""
        if not len(found):
            near = self._changed(last_best[None])
            farther = self._changed(near)
            likeliest = farther[np.argsort(-self._weights(farther), kind="stable")]
            found = yield from self._fitting(self._untried(likeliest, _MOST_TRIED))
        for _ in range(_MOST_STEPS if len(found) else 0):
            ranked = found[np.argsort(-self._weights(found), kind="stable")]
            _, firsts = np.unique(ranked[:, WEAPON], return_index=True)
            if not len(new := self._around(ranked[np.sort(firsts)])):
                break
            found = np.concatenate([found, (yield from self._fitting(new))])
        return found

    def _fitting(self, loadouts: Ints) -> Slices[Ints]:
        fits = yield from self._simulator.explaining(self.turns, self._space.kits(loadouts))
        return loadouts[fits]

    def _usual(self) -> Ints:
        """Each weapon, with the likeliest value in every other place."""
        loadouts = np.tile(self._prior.argmax(axis=1), (len(self._space.weapons), 1))
        loadouts[:, WEAPON] = np.arange(len(loadouts))
        return loadouts

    def _around(self, centres: Ints) -> Ints:
        """Those not yet tried among these loadouts and their neighbours with the same weapon."""
        centres = centres[[each.tobytes() not in self._expanded for each in centres]]
        self._expanded.update(each.tobytes() for each in centres)
        return self._untried(
            np.concatenate([centres, self._changed(centres, REFORGED)]), _MOST_HELD
        )

    def _changed(self, loadouts: Ints, first_place: int = WEAPON) -> Ints:
        """Each with every possible value in one place at a time."""
        places, values = np.nonzero(self.blank[first_place:])
        changed = np.repeat(loadouts[:, None], len(places), axis=1)
        changed[:, np.arange(len(places)), first_place + places] = values
        return changed.reshape(-1, loadouts.shape[1])

    def _untried(self, loadouts: Ints, most: int) -> Ints:
        """The first so many, which count as tried from now on."""
        keys = loadouts.view(f"V{loadouts.itemsize * loadouts.shape[1]}").ravel().tolist()
        rows = {key: row for row, key in enumerate(keys) if key not in self._tried}
        self._tried.update(islice(rows, most))
        return loadouts[list(islice(rows.values(), most))]

    def _weights(self, loadouts: Ints) -> Floats:
        weights: Floats = self._prior[np.arange(len(self._prior)), loadouts].prod(axis=1)
        return weights + 1e-300

    def _ranked(self, loadouts: Ints) -> Posterior:
        weights = self._weights(loadouts)
        order = np.argsort(-weights, kind="stable")[:_MOST_HELD]
        return Posterior(self._space, loadouts[order], weights[order] / weights[order].sum())


def _has_lost_a_relic(before: Posterior, after: Posterior) -> bool:
    """Within a run, only a weapon is ever given up."""
    names = before.space.trinkets
    return any(before.relics[name] >= DEDUCED and not after.relics[name] for name in names)
