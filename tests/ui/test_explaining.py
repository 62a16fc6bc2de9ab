"""Explanations on hover and on focus, and labels that keep clear of each other."""

from itertools import combinations

import pygame
from hypothesis import given
from hypothesis import strategies as st

from game.ui.drawing.geometry import Box, clear_of
from game.ui.input.intents import Command


def shown(user):
    explanation = user.window.explainer.shown
    return explanation and explanation.text


def test_a_resting_pointer_gets_an_explanation_even_in_a_pause(user):
    user.fight(bot="melee")
    user.press("Space")
    user.idle(2)
    user.point(Command.OVERLAY)
    assert shown(user) is None
    user.idle(0.6)
    assert "mind" in shown(user)
    user.post(pygame.WINDOWLEAVE)
    user.idle(0.1)
    assert shown(user) is None


def test_the_keyboard_reaches_every_explanation_while_the_fight_stands_still(user):
    fight, seen = user.fight(bot="melee"), set()
    for _ in user.window.canvas.explanations:
        user.use(Command.EXPLAIN)
        user.idle(0.1)
        seen.add(shown(user))
    assert seen == {each.text for each in user.window.canvas.explanations}
    user.press("Esc")
    assert (shown(user), user.scene, fight.session.record.turns) == (None, fight, [])


@given(st.lists(st.tuples(st.integers(-20, 420), st.integers(-20, 320)), max_size=10))
def test_labels_stay_in_their_room_and_off_each_other(wishes):
    room, placed = Box(0, 0, 400, 300), []
    for x, y in wishes:
        placed.append(clear_of(Box(x, y, 50, 20), placed, room))
    assert all(room.overlap(box) == 50 * 20 for box in placed)
    assert not any(one.overlap(other) for one, other in combinations(placed, 2))
