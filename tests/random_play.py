"""Fights of any mode, with a person who plays at random."""

from game.core.env import Seat
from game.core.host import Host
from game.core.opening import Opening
from game.core.setup import Setup
from game.modes import mode_for

_models = {}


def session_of(mode, scenario=None, **options):
    setup = Setup(mode, scenario=scenario, **options)
    opening = Opening.of(mode_for(mode, scenario), setup)
    key = mode, scenario, opening.agent.name
    if key not in _models:
        _models[key] = opening.game(Host())
    game = type(_models[key])(opening.mode, opening.scenario, _models[key].model)
    return opening.session(game, Host(), trace=True, record=True)


def legal_actions(session):
    env = session.match.env
    flags = env.observe(Seat.PLAYER, session.match.announced()).legal[0]
    return [env.actions(Seat.PLAYER)[number] for number in flags.nonzero()[0]]


def play_in_streaks(session, random, most_turns=30):
    """It keeps to an ability for some turns, so that the agent has something to find."""
    session.next_round()
    liked = None
    while not session.over and len(session.record.turns) < most_turns:
        legal = legal_actions(session) or [session.record.frame.choices.forced]
        by_ability = {}
        for action in legal:
            by_ability.setdefault(action.split()[-2:][0], []).append(action)
        if liked not in by_ability or random.random() < 0.2:
            liked = random.choice(list(by_ability))
        session.step(random.choice(by_ability[liked]))
    return session.record
