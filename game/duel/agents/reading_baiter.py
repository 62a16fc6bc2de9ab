"""A player who baits the open rival, from nothing but what her overlay and the cards show."""

import numpy as np

from ai.arrays import Ints
from ai.chance import pick
from game.core.agent import Agent, required
from game.core.rules.engine import NONE
from game.duel.agents.draws import Draws
from game.duel.agents.open_rival import mixed
from game.duel.agents.systems import RivalSetup
from game.duel.env import DuelObservation
from game.duel.records.turns import Reading


class ReadingBaiter(Agent[DuelObservation, None]):
    """If she shows an answer, it plays the best card against that. If not, it builds a match.

    Against a rival who shows no patterns, it plays the equilibrium.
    """

    def __init__(self, setup: RivalSetup) -> None:
        scenario = setup.scenario
        self._overlay = setup.overlay
        self._styles, self._actions = scenario.styles, scenario.actions
        self._equilibrium, self._draws = required(setup.model.equilibrium), Draws("baiter", setup)
        self._classes, cards = np.array(scenario.action_styles), scenario.actions.values()
        stops = np.array([[b.style in a.beats for b in cards] for a in cards])
        self._lands = ~stops.T & np.array([bool(card.damage) for card in cards])[:, None]
        self._beats = stops & ~stops.T  # [card, another]

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._draws.begin(seeds, fights)

    def act(self, observation: DuelObservation) -> Ints:
        actions = np.zeros(len(observation.playing), dtype=np.int64)
        if not len(duels := np.flatnonzero(observation.playing)):
            return actions
        stage_game = self._equilibrium.stage_game(observation, duels)
        readings: list[Reading] = [each.reading for each in self._overlay(duels) or ()]
        if not (readings and readings[0].patterns):
            (draws,) = self._draws.of_turn(observation, duels, 1)
            actions[duels] = pick(stage_game.strategy, draws)
            return actions
        names, bonuses = list(self._actions), observation.weapon_bonuses[duels]
        answers = np.array([names.index(r.answer) if r.answer else NONE for r in readings])
        shares = (answers != NONE) * (readings[0].trust or 0)
        payoffs = stage_game.payoffs + bonuses[:, :, None] * self._lands
        values = (payoffs * mixed(stage_game.foe_strategy, answers, shares)[:, None]).sum(axis=2)

        baits = np.array([self._bait(*each) for each in zip(readings, bonuses, strict=True)])
        is_bait = stage_game.legal & (self._classes == baits[:, None])
        is_baiting = (answers == NONE) & is_bait.any(axis=1)
        wanted = np.where(is_baiting[:, None], is_bait, stage_game.legal)
        actions[duels] = np.where(wanted, values, -np.inf).argmax(axis=1)
        return actions

    def _bait(self, reading: Reading, bonuses: Ints) -> int:
        """The class that continues whichever of her patterns is nearest to complete.

        On the first turn it picks a class whose answer its own weapon beats.
        """
        if not reading.recent:
            answers = self._beats[bonuses > 0].any(axis=0)
            return int(self._classes[self._beats[answers].any(axis=0).argmax()])
        steps = [
            (len(moves) - done, moves[done])
            for moves in (pattern.moves for pattern in reading.patterns.values())
            for done in range(1, len(moves))
            if reading.recent[-done:] == moves[:done]
        ]
        _, style = min(steps, key=lambda step: step[0])
        return self._styles.index(style)
