"""A slip of the hand costs no fight, and the window never waits for a move that cannot come."""

from dataclasses import replace
from functools import partial

import pygame
import pytest

from game.core.game import Game
from game.core.setup import Setup
from game.modes import mode_for
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import PROMPT
from game.ui.input.intents import Cell, Command
from game.ui.scenes.fight import FightScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.result import ResultScene
from tests.courses import scenario_file
from tests.faults.stand_ins import blank_model
from tests.games import begun

CORRIDOR = """
mode: boss
rules: board
name: Dead end
map: |
  PXA
  OOO
player: {health: 1}
ally: {abilities: [shove]}
foes: {ox: {name: Ox, health: 30, attack: {damage: 1}}}
waves: {first: [ox]}
"""


def on_a_board(user, path, **options):
    game = Game.of(mode_for("boss", path), Setup("boss", scenario=path, **options))
    game = replace(game, model=blank_model(game.scenario)) if options.get("agent") else game
    user.stack.push(scene := FightScene(user.stack, begun(game, pytest.fail)))
    user.window.advance(0)
    return scene


def test_a_player_whom_the_ally_kills_is_shown_the_defeat(user, tmp_path):
    (path := tmp_path / "corridor.yaml").write_text(CORRIDOR)
    scenes = (on_a_board(user, path, agent="random", seed=seed) for seed in range(20))
    next(scene for scene in scenes if scene.session.record.frame.unit(0) is None)
    assert user.wait_for(ResultScene).verdict.reason.startswith("You fell.")


@pytest.mark.parametrize("mode", ["boss", "board"])
@pytest.mark.parametrize("between", [(), ("Enter",)])
def test_space_asks_once_if_waiting_loses(user, mode, between):
    scene = on_a_board(user, scenario_file("gate")) if mode == "board" else user.fight()
    record, presses = scene.session.record, 0
    while not record.over and presses < 200:
        scene.view.settle()
        user.press(*between, "Space")
        presses += 1
    assert not record.won and presses == len(record.turns) + 1


@pytest.mark.parametrize("by_mouse", [False, True])
def test_ending_the_turn_asks_after_a_click_on_a_tile_that_loses(user, by_mouse):
    scene = on_a_board(user, scenario_file("gate"), relics=["greatsword"])
    while not (planning := scene.view.planning).preview_of_waiting.loses:
        scene.view.settle()
        user.press("Space")
    scene.view.settle()
    user.window.advance(0.1)
    user.click(Cell(*planning.tile))
    end_turn = partial(user.click, Command.WAIT) if by_mouse else partial(user.press, "Space")
    end_turn()
    assert not scene.session.record.over and "again" in planning.refusal
    end_turn()
    assert scene.session.record.over


@pytest.mark.parametrize("mode", ["boss", "duel", "board"])
def test_escape_puts_a_card_down_before_it_pauses(user, mode):
    is_board = mode == "board"
    scene = on_a_board(user, scenario_file("gate")) if is_board else user.fight(mode)
    user.press("1" if is_board else "Tab")
    user.press("Esc")
    assert user.scene is scene
    assert (scene.view.planning.ability if is_board else scene.view.previewed) is None
    user.press("Esc")
    assert isinstance(user.scene, PauseScene)


def test_the_menu_button_pauses_even_with_a_card_in_hand(user):
    on_a_board(user, scenario_file("gate"))
    user.press("1")
    user.click(Command.MENU)
    assert isinstance(user.scene, PauseScene)


@pytest.mark.parametrize("overlay", ["simple", "off"])
@pytest.mark.parametrize("bot", [None, "melee"])
def test_nothing_else_is_written_on_the_prompts_line(user, monkeypatch, overlay, bot):
    user.stack.settings.overlay, rects, text = overlay, [], Canvas.text
    on_a_board(user, scenario_file("forge"), bot=bot)

    def noting(canvas, words, box, *more, **keys):
        rest = text(canvas, words, box, *more, **keys)
        if abs(box.centre[1] - PROMPT.centre[1]) < 3:
            rects.append((canvas.rect(box), bool(canvas._shift)))
        return rest

    monkeypatch.setattr(Canvas, "text", noting)
    user.stack.draw(canvas := Canvas(pygame.Surface((960, 540))))
    with canvas.moved(user.scene._stage_shift):
        line = canvas.rect(PROMPT)
    outside = [rect for rect, _ in rects if not line.contains(rect.clip(rect.x, line.y, 999, 1))]
    assert outside and not any(rect.colliderect(line) for rect in outside)
