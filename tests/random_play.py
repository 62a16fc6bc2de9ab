"""Fights of any mode, with a person who plays at random."""

from game.core.compare.model_cache import ModelCache
from game.core.env import Seat
from game.core.host import Host
from game.core.session import Session
from game.core.setup import Setup
from game.core.stores import Stores
from game.modes import game_for

_models = ModelCache()


def session_of(mode, scenario=None, **options):
    game = game_for(Setup(mode, scenario=scenario, **options))
    return Session(_models.loaded(game), record=True, stores=Stores.of(game, Host()))


def legal_actions(session):
    env = session.match.env
    seen = env.observe(Seat.PLAYER, session.match.announced())
    if session.record.mode == "board":
        return list(seen.whole_actions(0)) if seen.legal[0].any() else []
    return [env.actions(Seat.PLAYER)[number] for number in seen.legal[0].nonzero()[0]]


def play_in_streaks(session, random, most_turns=30):
    """It keeps to an ability for some turns, so that the agent has something to find."""
    session.next_round()
    liked = None
    while not session.over and len(session.record.turns) < most_turns:
        legal = legal_actions(session) or [session.record.frame.choices.forced]
        by_ability = {}
        for action in legal:
            by_ability.setdefault(
                [word for word in action.split() if not word[-1].isdigit()][-1], []
            ).append(action)
        if liked not in by_ability or random.random() < 0.2:
            liked = random.choice(list(by_ability))
        session.step(random.choice(by_ability[liked]))
    return session.record
