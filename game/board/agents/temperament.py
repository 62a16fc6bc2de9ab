"""A belief about how the player chooses: what they notice, favour, and how much they misjudge.

The likelihood of a move is its share of a softmax over what each move is worth, as that player
would see the board. Each kind of play is a hypothesis of its own, which is tested by seeing the
board both ways, with the other kinds held at their likelier values.
"""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np

from ai.arrays import Floats, Ints
from ai.records import Table, new_table
from game.board.agents.simulator import Replies, SeenTurn, Simulator
from game.board.rules.lookahead import Hypothesis, temperature
from game.board.rules.steps import abilities_in
from game.board.rules.structs import Board, Kit
from game.board.scenario import BoardScenario
from game.core.agent import by_name, in_order
from game.core.jobs.job import Slices
from game.core.players.bot_file import number_of
from game.core.rules.engine import NONE

# Each kind of play that a player may overlook, with its key in a bot's file.
KINDS = {
    "set_ups": "sees_set_ups",
    "hazards": "sees_hazards",
    "friendly_fire": "sees_friendly_fire",
    "threats": "dodges",
    "guesses": "minds_guess",
}
SEES = 0.85  # The prior chance that the player notices each.
_NOISES = {0.0: 0.15, 2.0: 0.4, 5.0: 0.25, 12.0: 0.15, 30.0: 0.05}  # Each with its prior chance.
_FAVOURS = {3.0: 0.2, 12.0: 0.05}  # Points for a favourite class, each with its prior chance.
_LAPSE = 0.03  # The share of moves that it expects to be anything at all.
_SLIP = 0.08  # The share of turns on which they miss what they usually see, or the reverse.
# With two abilities a turn, the reply is compared with only this many of the best.
_MOST_COMPARED = 80
_DRIFT = 0.01  # The chance on each turn that a trait is drawn afresh.

_Chances = Mapping[str, float]


class Temperament:
    """The belief about one player."""

    def __init__(self, scenario: BoardScenario) -> None:
        styles, self._decay = scenario.styles, scenario.learning.tap_decay
        self._uses = scenario.player.uses
        self._favoured = [(NONE, 0.0), *product(range(len(styles)), _FAVOURS)]
        of_ability = [NONE, *(number_of(a.style, styles) for a in scenario.abilities.values())]
        # [favour, ability]
        self._bonuses = np.array([[n * (s == of) for of in of_ability] for s, n in self._favoured])
        shares = [share / len(styles) for _ in styles for share in _FAVOURS.values()]
        self._usual_favour = np.array([1 - sum(shares), *shares])
        self._usual_noise = np.array(list(_NOISES.values()))
        self._names = ["none", *(f"{styles[s]} {n:g}" for s, n in self._favoured[1:])]
        self.recall({}, {}, {})

    @property
    def notices(self) -> dict[str, float]:
        return {kind: round(chance, 6) for kind, chance in self.sees.items()}

    def memory(self) -> dict[str, Any]:
        return {
            "notices": self.sees,
            "noise": by_name([f"{noise:g}" for noise in _NOISES], self._noise),
            "favours": by_name(self._names, self._favour),
        }

    def recall(self, notices: _Chances, noise: _Chances, favours: _Chances) -> None:
        self.sees = {kind: notices.get(kind, SEES) for kind in KINDS}
        self._noise = _shares(in_order([f"{n:g}" for n in _NOISES], noise), self._usual_noise)
        self._favour = _shares(in_order(self._names, favours), self._usual_favour)

    def describe(self, players: Table[Hypothesis]) -> None:
        """Give each of these imagined players the traits that are now likeliest."""
        bots = players["bot"]
        players["uses"][:], bots["baits"] = self._uses, True
        for kind, key in KINDS.items():
            bots[key] = self.sees[kind] >= 0.5
        bots["noise"] = list(_NOISES)[int(np.searchsorted(self._noise.cumsum(), 0.5))]
        bots["style"], bots["favours"] = self._favoured[int(self._favour.argmax())]

    def forecasting(
        self, simulator: Simulator, board: Table[Board], option: int, kit: Kit
    ) -> Slices[tuple[Replies, Floats]]:
        """The replies to an option, and the chance of each."""
        replies = yield from simulator.replying(board, option, self._players(kit, 1))
        chances = self._chances(replies.actions, replies.worths[None])[0]
        return replies, np.einsum("n,f,nfr->r", self._noise, self._favour, chances)

    def learning(
        self, simulator: Simulator, turn: SeenTurn, kit: Kit, may_overlook: bool
    ) -> Slices[None]:
        """Update the belief from the player's choice, supposing that they carry this kit."""
        is_guessed_at = turn.board[0].guessed_movement != NONE
        kinds = [kind for kind in KINDS if may_overlook and (kind != "guesses" or is_guessed_at)]
        players = self._players(kit, 1 + len(kinds))
        for row, kind in enumerate(kinds, 1):
            players["bot"][KINDS[kind]][row] = not players["bot"][KINDS[kind]][row]
        replies, worth, _ = yield from simulator.replying(turn.board, turn.option, players[:1])
        if self._uses > 1:  # The list may be only a sample.
            best = replies[np.argsort(-worth, kind="stable")[:_MOST_COMPARED]]
            replies = np.union1d(best, [turn.reply] * simulator.is_legal(turn, kit)).astype(
                np.int64
            )
        if turn.reply not in replies:
            return
        worths = np.empty((len(players), len(replies)))
        for row in range(len(players)):
            player = players[row : row + 1]
            _, worths[row], _ = yield from simulator.rating(
                turn.board, turn.option, player, replies
            )
        # [player, noise, favour]
        joint = self._chances(replies, worths)[..., replies.tolist().index(turn.reply)]
        joint = joint * self._noise[:, None] * self._favour
        as_believed, *otherwise = joint.sum(axis=(1, 2)).tolist()
        for kind, likelihood in zip(kinds, otherwise, strict=True):
            self.sees = self.sees | {kind: _updated(self.sees[kind], as_believed, likelihood)}
        posterior = joint[0] / joint[0].sum()
        self._noise = posterior.sum(axis=1) * (1 - _DRIFT) + _DRIFT * self._usual_noise
        # The evidence for a favourite class fades as the TAP does.
        faded = self._usual_favour * (posterior.sum(axis=0) / self._usual_favour) ** self._decay
        self._favour = faded / faded.sum()

    def _players(self, kit: Kit, count: int) -> Table[Hypothesis]:
        """Imagined players with this kit. They favour no class, since `_chances` adds that."""
        players = new_table(Hypothesis, count)
        players["kit"][:] = kit
        self.describe(players)
        players["bot"]["favours"] = 0
        return players

    def _chances(self, replies: Ints, worths: Floats) -> Floats:
        """[player, noise, favour, reply]: the chance of each reply, under each hypothesis."""
        liked = worths[:, None, None] + self._bonuses[:, abilities_in(replies)].max(axis=1)
        liked -= liked.max(axis=-1, keepdims=True)
        logits = liked / temperature(np.array(list(_NOISES)))[:, None, None]
        odds = np.exp(logits.clip(-50))
        chances: Floats = (1 - _LAPSE) * odds / odds.sum(axis=-1, keepdims=True)
        return chances + _LAPSE / len(replies)


def _updated(sees: float, as_believed: float, otherwise: float) -> float:
    """The chance that they see a kind of play, from a move's likelihood in each case."""
    if as_believed == otherwise:
        return sees
    seen, unseen = (as_believed, otherwise) if sees >= 0.5 else (otherwise, as_believed)
    for_seeing = sees * ((1 - _SLIP) * seen + _SLIP * unseen)
    against = (1 - sees) * ((1 - _SLIP) * unseen + _SLIP * seen)
    return (1 - _DRIFT) * for_seeing / (for_seeing + against) + _DRIFT * SEES


def _shares(stored: list[float], usual: Floats) -> Floats:
    """The stored shares; or the usual ones, if a change of classes has left them incomplete."""
    return np.array(stored) if abs(sum(stored) - 1) < 1e-6 else usual
