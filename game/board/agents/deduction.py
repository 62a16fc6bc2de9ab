"""A belief about what the player carries, by Bayes' rule.

The rules are certain, so a loadout either explains a turn or is ruled out by it. There are too many
loadouts to try them all. The belief holds the likeliest that fits for each weapon, and all that
differ from one of those in a single place. When none of them fits, a best-first search changes
those that came nearest, one place at a time.

The prior takes each place of a loadout as independent. Between fights only those chances are kept.
"""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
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
_KEPT = 0.3  # The share of its belief that it keeps when the player proves to be someone else.
# The turns that it keeps of those that ruled something out. A new loadout must explain them all.
_MOST_TURNS = 8
_MOST_HELD = 200  # The loadouts in a belief.
_MOST_WEAPONS = 4  # The weapons whose likeliest loadouts have their neighbours tried.
_MOST_STEPS = 3  # From the likeliest loadouts to their neighbours, on one turn.
_SEARCH_STEPS, _BEAM_WIDTH = 4, 3  # Of the best-first search.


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

    def likeliest(self, among: Flags) -> Kit:
        """The likeliest kit among these loadouts, with only the abilities that are probable."""
        kit, chances = self.kits[np.flatnonzero(among)[:1]], self.chances * among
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
    """The belief about one player. `prior` is by [place, value], or None for a stranger."""

    def __init__(self, space: Loadouts, simulator: Simulator, prior: Floats | None = None) -> None:
        self._space, self._simulator = space, simulator
        self.blank = first_prior(space, np.ones(MOST_CLASSES))
        self.knows_nothing, self._prior = prior is None, self.blank if prior is None else prior
        self.turns: list[SeenTurn] = []  # The latest first.
        self._centres = self._usual()  # The loadouts whose neighbours have been tried.
        self._posterior: Posterior | None = None

    @property
    def posterior(self) -> Posterior:
        if self._posterior is None:
            self._posterior = self._ranked(_distinct(self._changed(self._centres, REFORGED)))
        return self._posterior

    def chances(self) -> Floats:
        """[place, value], which is all that is kept between fights."""
        if not self.turns:
            return self._prior.clip(0, 1)
        values = self.posterior.loadouts[..., None] == np.arange(self._prior.shape[1])
        chances: Floats = np.einsum("l,lpv->pv", self.posterior.chances, values).clip(0, 1).round(6)
        return chances

    def for_next_fight(self) -> "Deduction":
        """The belief for a new fight, before which the player may have gained a weapon or relic."""
        if self.knows_nothing:
            return self
        prior = self.chances()
        prior[WEAPON] += _NEW_WEAPON * (self.blank[WEAPON] - prior[WEAPON])
        for places, rates in (
            (prior[REFORGED:TRINKETS], [_ONE_MORE_REFORGED] * (len(_REFORGED) - 1)),
            (prior[TRINKETS:], _GAINED),
        ):
            moved = places[:, : len(rates)] * rates
            places[:, : len(rates)] -= moved
            places[:, 1 : len(rates) + 1] += moved
        return self._afresh(prior + _FORGOTTEN * (self.blank - prior))

    def learning(self, turn: SeenTurn, usual_classes: Floats) -> Slices["Deduction"]:
        """The belief after this turn. `usual_classes` is each class's share of the TAP."""
        after = yield from self._given(turn)
        if after and _keeps_relics(self.posterior, after.posterior):
            return after
        # This is not the player whom it knew, so it keeps little but this turn.
        doubted = self.blank + _KEPT * ((after or self).chances() - self.blank)
        if after := (yield from self._afresh(doubted)._given(turn)):
            return after
        # Nothing that it can imagine explains the turn, so it goes by the class that they use.
        if self.posterior.classes[usual_classes.argmax()] >= usual_classes.max():
            return self
        prior = self.chances()
        prior[WEAPON] = first_prior(self._space, usual_classes)[WEAPON]
        return self._afresh(prior)

    def _afresh(self, prior: Floats) -> "Deduction":
        return Deduction(self._space, self._simulator, prior)

    def _given(self, turn: SeenTurn) -> Slices["Deduction | None"]:
        """The belief given this turn, or None if no loadout found explains it and the earlier."""
        before = self.posterior
        fits, _ = yield from self._simulator.explaining([turn], before.kits)
        if fits.all():
            return self
        after = copy(self)
        after.knows_nothing, after.turns = False, [turn, *self.turns][:_MOST_TURNS]
        found = before.loadouts[fits] if fits.any() else (yield from after._searching(before))
        if not len(found):
            return None
        after._posterior = self._ranked((yield from after._with_neighbours(found)), _MOST_HELD)
        return after

    def _searching(self, belief: Posterior) -> Slices[Ints]:
        """Search from the belief's loadouts for some that explain every turn. It may find none."""
        tried = new = _distinct(
            np.concatenate([belief.loadouts, self._changed(belief.loadouts[:1])])
        )
        nearness = np.zeros(0)
        for _ in range(1 + _SEARCH_STEPS):
            fits, agreements = yield from self._simulator.explaining(
                self.turns, self._space.kits(new)
            )
            if fits.any():
                return new[fits]
            # A weight is below 1, so it only settles ties.
            nearness = np.concatenate([nearness, agreements + self._weights(new)])
            nearest = np.argsort(-nearness, kind="stable")[:_BEAM_WIDTH]
            nearness[nearest], new = -1, _distinct(self._changed(tried[nearest]), tried)
            tried = np.concatenate([tried, new])
        return new[:0]

    def _with_neighbours(self, found: Ints) -> Slices[Ints]:
        """These, and the neighbours of the likeliest with each weapon that also fit."""
        for _ in range(_MOST_STEPS):
            ranked = found[np.argsort(-self._weights(found), kind="stable")]
            _, firsts = np.unique(ranked[:, WEAPON], return_index=True)
            centres = _distinct(ranked[np.sort(firsts)[:_MOST_WEAPONS]], self._centres)
            if not len(centres):
                break
            self._centres = np.concatenate([self._centres, centres])
            new = _distinct(self._changed(centres), found)
            fits, _ = yield from self._simulator.explaining(self.turns, self._space.kits(new))
            found = np.concatenate([found, new[fits]])
        return found

    def _usual(self) -> Ints:
        """Each weapon, with the likeliest value in every other place."""
        loadouts = np.tile(self._prior.argmax(axis=1), (len(self._space.weapons), 1))
        loadouts[:, WEAPON] = np.arange(len(loadouts))
        return loadouts

    def _changed(self, loadouts: Ints, first_place: int = WEAPON) -> Ints:
        """The neighbours of these loadouts: each with every possible value in one place."""
        places, values = np.nonzero(self.blank[first_place:])
        changed = np.repeat(loadouts[:, None], len(places), axis=1)
        changed[:, np.arange(len(places)), first_place + places] = values
        return changed.reshape(-1, loadouts.shape[1])

    def _weights(self, loadouts: Ints) -> Floats:
        """Each loadout's prior probability. None is quite 0, so that they can be normalised."""
        weights: Floats = self._prior[np.arange(len(self._prior)), loadouts].prod(axis=1)
        return weights + 1e-300

    def _ranked(self, loadouts: Ints, most: int | None = None) -> Posterior:
        weights = self._weights(loadouts)
        order = np.argsort(-weights, kind="stable")[:most]
        return Posterior(self._space, loadouts[order], weights[order] / weights[order].sum())


def _distinct(loadouts: Ints, known: Ints | None = None) -> Ints:
    """The loadouts without repeats, and without any that is `known`."""
    rows = {row.tobytes(): number for number, row in enumerate(loadouts)}
    for row in () if known is None else known:
        rows.pop(row.tobytes(), None)
    return loadouts[list(rows.values())]


def _keeps_relics(before: Posterior, after: Posterior) -> bool:
    """Whether every relic that had been deduced is still possible.

    Within a run, a player gives up nothing but a weapon. So if one is ruled out, this is someone
    else.
    """
    deduced = (name for name in before.space.trinkets if before.relics[name] >= DEDUCED)
    return all(after.relics[name] for name in deduced)
