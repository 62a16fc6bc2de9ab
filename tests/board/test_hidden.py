"""The ally learns of the relics, the bot and the dice only through what happens on the board."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from game.core.env import Seat
from game.core.rules.engine import COMPILED
from tests.board.fights import session
from tests.games import setup_given_to_agent

FIRST = np.array([0])
ANY = np.array([-1])  # A bit for every ability.


def given(played):
    """All that the ally is given on the coming turn, as values that can be compared."""
    seen = played.match.env.observe(Seat.AGENT)
    arrays = (
        seen.boards,
        *seen.after_states(ANY),
        seen.vectors,
        seen.legal,
        seen.playing,
        seen.turns,
    )
    return [array.tobytes() for array in arrays]


def told_of(played, action):
    env = played.match.env
    step = env.step(np.array([env.action_named(Seat.PLAYER, action)]), played.match.commit())
    *arrays, events = env.feedback(step, Seat.AGENT)
    return [array.tolist() for array in (*arrays, events(0))]


@pytest.mark.parametrize("bot", [None, "planner", "careless"])
@pytest.mark.parametrize(
    "relics", [["longbow"], ["greatsword", "anchor", "spyglass"], ["silver_mirror", "winged_boots"]]
)
def test_what_the_ally_is_given_does_not_depend_on_the_relics_the_bot_or_the_dice(relics, bot):
    usual = session("quay", None, relics=["harpoon"], engine=COMPILED)
    other = session("quay", bot, relics=relics, engine=COMPILED)
    usual.next_round(), other.next_round()
    hidden = other.match.env.fights[0]
    hidden.dice.seed, hidden.bot_dice.seed, hidden.queue[3:13] = (
        99,
        98,
        hidden.queue[12:2:-1].copy(),
    )
    assert given(usual) == given(other)
    assert usual.reasons(FIRST) == other.reasons(FIRST)
    # None of these relics changes what comes of waiting.
    assert told_of(usual, "e5 wait 0") == told_of(other, "e5 wait 0")


def test_the_scenario_that_an_ally_is_made_from_has_no_relics_in_it():
    game = session("quay", relics=["longbow", "anchor"]).game
    assert (setup_given_to_agent(game).scenario.carries, game.scenario.carries) == (
        [],
        ["longbow", "anchor"],
    )


@pytest.mark.parametrize("name", ["forge", "throne"])
def test_a_tape_of_the_boards_and_the_events_is_all_that_the_ally_needs(name):
    """An ally in another world, which is fed that tape, does and believes just the same."""
    real = session(name, "ranged", relics=["harpoon", "anchor", "gauntlet"], seeds=[5])
    taped = session(name, "careless", relics=["twin_axes", "feather"], seeds=[6])
    for each in real, taped:
        each.next_round()
        integrator = each.match.agent.implant.integrator
        integrator.settings = replace(integrator.settings, epsilon=0)
    env, ally = real.match.env, taped.match.agent
    while not real.over:
        seen = env.observe(Seat.AGENT)
        tape = SimpleNamespace(boards=seen.boards, playing=seen.playing, turns=seen.turns)
        assert ally.act(tape) == real.match.commit()
        assert ally.reasons(FIRST) == real.reasons(FIRST)
        feedback = env.feedback(real.match.step(), Seat.AGENT)
        ally.observe(feedback._replace(events=[feedback.events(0)].__getitem__))
    assert "harpoon" in ally.reasons(FIRST)[0].insight.deduced
