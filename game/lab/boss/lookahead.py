"""Heroes who search ahead over the real rules: a player for skill, and an ally for a ceiling.

Each tries its actions in rollouts, which have dice of their own. In them a bot plays the player,
and the ally plays by the network of `implant-plus`, with its TAP as it stands.
"""

import numpy as np

from ai.arrays import Floats, Ints
from ai.values.network import Options
from ai.values.q_lambda import Settings
from game.boss.agents.implant import BossAlly
from game.boss.agents.partner import AllySetup
from game.boss.agents.potential import Potential
from game.boss.env import BossEnv, BossObservation
from game.boss.training.values import or_wait
from game.core.agent import Agent, AgentSetup, required
from game.core.env import Feedback, Seat
from game.core.players.lineup import Player
from game.core.rules.engine import COMPILED
from game.core.session import AnySession

PLAYER_DEPTH, _PLAYER_ROLLOUTS = 6, 3  # Turns, and rollouts for each action.
ALLY_DEPTH, ALLY_ROLLOUTS, ALLY_ACTIONS = 4, 12, 4
_DISCOUNT = Settings().discount
_AT_ONCE = 20  # The rollouts of so many real fights share a batch.


class _Rollouts:
    def __init__(
        self, session: AnySession, bot: Player, shape: tuple[int, int], depth: int, seed: int
    ) -> None:
        """`shape` counts the actions that are tried in a fight, and the rollouts of each."""
        scenario, model, ally = session.game.scenario, session.game.model, session.match.agent
        assert isinstance(ally, BossAlly)
        self.ally, self.network, self._real = ally, required(model.plus).network, session.match.env
        self._shape, self._depth = (_AT_ONCE, *shape), depth
        count = int(np.prod(self._shape))
        self._env, self._potential = BossEnv(scenario, count, COMPILED), Potential(scenario)
        self._bot = bot.make(AgentSetup(scenario, model, count, COMPILED, Seat.PLAYER))
        self._random = np.random.default_rng(seed)

    def returns(self, fights: Ints, player: Ints | None, ally: Ints) -> Floats:
        """[fight, try]: the mean return of each try, whose first actions are `player` and `ally`.

        Those are [fight, try] too. With no `player`, the bot chooses the first action.
        """
        returns, taps = np.zeros(ally.shape), self.ally.partner.belief_state(self.ally.partner.tap)
        for first in range(0, len(fights), _AT_ONCE):
            which = np.resize(fights[first : first + _AT_ONCE], _AT_ONCE)
            returns[which] = self._play(which, player, ally, taps)
        return returns

    def _play(self, which: Ints, player: Ints | None, ally: Ints, taps: Floats) -> Floats:
        """The mean over rollouts of the discounted rewards and the last state's value."""
        place, tried, rollout = np.indices(self._shape).reshape(3, -1)
        env, source = self._env, which[place]
        seeds = self._random.integers(1 << 62, size=(2, _AT_ONCE, self._shape[-1]))
        env.branch_from(self._real, source, seeds[:, place, rollout])
        returns, moves, of_tap = np.zeros(env.count), ally[source, tried], taps[source]
        healths = env.observe(Seat.AGENT).healths
        for turn in range(self._depth):
            if turn or player is None:
                step = env.step(self._bot.act(env.observe(Seat.PLAYER)), moves)
            else:
                step = env.step(player[source, tried], moves)
            seen = env.observe(Seat.AGENT)
            returns += _DISCOUNT**turn * self._potential.rewards(healths, seen.healths, step)
            features = np.hstack([seen.inputs, of_tap], dtype=np.float32)
            values = self.network.quick_values(Options(features[:, None], or_wait(seen.legal)))
            moves, healths = values.argmax(axis=1), seen.healths
        returns += _DISCOUNT**self._depth * np.where(env.over, 0.0, values.max(axis=1))
        return returns.reshape(self._shape).mean(axis=2)


class LookaheadPlayer(Agent[BossObservation, None]):
    """Tries each of its actions, and goes on as the bot would. It sees the announced move."""

    def __init__(self, bot: Player, seed: int, session: AnySession, setup: AllySetup) -> None:
        self._actions = np.arange(len(session.match.env.actions(Seat.PLAYER)))
        shape = len(self._actions), _PLAYER_ROLLOUTS
        self._rollouts = _Rollouts(session, bot, shape, PLAYER_DEPTH, seed)

    def act(self, observation: BossObservation) -> Ints:
        assert observation.announced is not None
        tries, announced = np.broadcast_arrays(self._actions, observation.announced[:, None])
        fights = np.flatnonzero(observation.playing)
        return self._rollouts.returns(fights, tries, announced).argmax(axis=1)


class LookaheadAlly(Agent[BossObservation, None]):
    """Tries the best few actions of the session's `implant-plus`, beside the player's true bot."""

    def __init__(self, bot: Player, seed: int, session: AnySession) -> None:
        self._tries = min(ALLY_ACTIONS, len(session.game.scenario.abilities))
        self._rollouts = _Rollouts(session, bot, (self._tries, ALLY_ROLLOUTS), ALLY_DEPTH, seed)
        self._plus = self._rollouts.ally

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._plus.begin(seeds, fights)

    def act(self, observation: BossObservation) -> Ints:
        own, legal = self._plus.act(observation), observation.legal
        partner = self._plus.partner
        values = self._plus.network.values(observation, partner.belief_state(partner.tap))
        tries, able = np.argsort(-values, axis=1)[:, : self._tries], legal.any(axis=1)
        returns = self._rollouts.returns(np.flatnonzero(able), None, tries)
        best = np.where(np.take_along_axis(legal, tries, axis=1), returns, -np.inf).argmax(axis=1)
        return np.where(able, tries[np.arange(len(tries)), best], own)

    def observe(self, feedback: Feedback) -> None:
        self._plus.observe(feedback)
