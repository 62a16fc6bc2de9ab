"""A crowded board can be read: who each unit is, who strikes where, and in what order."""

from dataclasses import replace
from functools import cache

import pygame
import pytest

from game.board.records.turns import Event
from game.board.rules.structs import FIRST_FOE, PLAYER
from game.storage.settings import Settings
from game.ui.board import figures, threats, vitals
from game.ui.board.animation import Animation
from game.ui.board.cast import art_of
from game.ui.board.prompt import prompt
from game.ui.board.view import BoardView
from game.ui.drawing import sprites
from game.ui.drawing.armoury import armed_hero
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import STAGE, around
from game.ui.sound import scores
from tests.board.fights import session

ENCOUNTERS = ("hive", "wall", "eclipse", "forge")


@cache
def moments(name):
    """The record at each of a fight's first turns, as if a person were to play it."""
    play, records = session(name, "melee", relics=["greatsword"], record=True), []
    play.next_round()
    while not play.over and len(records) < 5:
        record = play.record
        records.append(
            replace(record, frames=[*record.frames], turns=[*record.turns], watched=False)
        )
        play.step()
    return records


def settled(record):
    view = BoardView(record, Settings(hints=False))
    view.settle()
    return view


def picture(view, size):
    view.draw_arena(canvas := Canvas(pygame.Surface(size, depth=32)), STAGE)
    return canvas


def pixels(surface):
    return surface.get_size(), pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize("name", ENCOUNTERS)
def test_no_badge_covers_the_middle_of_a_figure(name, size, monkeypatch):
    assert max(len(record.frame.units) for record in moments(name)) >= 7
    for view in map(settled, moments(name)):
        whole, middles = picture(view, size), []

        def note_middles(dungeon, _, shown, *others, middles=middles):
            boxes = (figures.body_box(dungeon, each.image, each.place) for each in shown)
            middles += (around(box.centre, box.height / 2, box.height * 0.4) for box in boxes)

        with monkeypatch.context() as patch:
            patch.setattr(vitals, "draw_vitals", note_middles)
            patch.setattr(vitals, "draw_covered_things", lambda *_: None)
            patch.setattr(threats, "draw_orders", lambda *_: None)
            bare = picture(view, size)
        assert pixels(whole.surface) != pixels(bare.surface)
        assert len(middles) == len(view.record.frame.units)
        for middle in map(whole.rect, middles):
            seen, drawn = (pixels(each.surface.subsurface(middle)) for each in (whole, bare))
            assert seen == drawn


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_the_foes_strike_in_the_order_shown(name):
    struck = 0
    for planning in (settled(record).planning for record in moments(name)):
        shown = threats.threats_of(planning.preview.acted, planning)
        strikers = [event.unit for event in planning.coming if event.kind == "attacked"]
        assert [each.foe.number for each in shown if not each.is_stopped] == strikers
        struck = max(struck, len(strikers))
    assert struck > 1


def test_a_goaded_foe_is_first_and_pointing_at_a_tile_lights_the_foes_that_strike_it():
    foe = moments("hive")[0].frame.unit(FIRST_FOE)
    plain = replace(foe, tile=(0, 0), area=((1, 0),))
    goaded = replace(foe, number=FIRST_FOE + 1, tile=(3, 0), area=((2, 0),), goaded=True)
    shown = threats.threats_of([plain, goaded], pointed=(1, 0))
    assert [(each.foe, each.ordinal, each.is_lit) for each in shown] == [
        (goaded, "1st", False),
        (plain, "2nd", True),
    ]


def test_each_weapon_has_its_own_look_and_an_unknown_one_takes_that_of_its_class():
    weapons = list(sprites.sheet("weapons"))
    for pose in sprites.sheet("hero").keys() - {"fall"}:
        assert len({pixels(armed_hero(each, None)[pose][-1]) for each in weapons}) == len(weapons)
    assert armed_hero("sling", "ranged") is armed_hero("longbow", "ranged")
    assert armed_hero("twin_axes", None) is armed_hero("twin-axes", "melee")
    assert armed_hero("lute", "song") is sprites.sheet("hero")


def test_the_hero_holds_the_weapon_that_was_taken_last():
    record = moments("hive")[0]
    frame = replace(record.frame, relics=("greatsword", "harpoon", "anchor"))
    assert art_of(record.stage, frame, record.stage.friends[PLAYER]) is armed_hero("harpoon", None)


@pytest.mark.parametrize("calm", [False, True])
def test_a_set_up_has_a_fanfare_and_stops_time_briefly_unless_motion_is_reduced(calm):
    record = moments("hive")[0]
    sprung = Event("sprung", FIRST_FOE, tiles=((3, 3),))
    show = Animation(record.stage, record.frame, [sprung, Event("frozen", FIRST_FOE + 1)])
    show.calm = calm
    assert show.advance(0.05) == {"fanfare"} <= scores().keys()
    before = show.time
    show.advance(0.05)
    assert (show.time == pytest.approx(before)) != calm
    assert show.banners[0].text == "SET-UP! 1 STUNNED" and show.waves and show.dazes
    show.advance(0.5)
    assert not show.busy


def test_a_prompt_that_is_too_long_drops_whole_clauses_and_says_so():
    views = (settled(record) for name in ENCOUNTERS for record in moments(name))
    view = max(views, key=lambda each: len(prompt(each.record.stage, each.planning)[0]))
    line = prompt(view.record.stage, view.planning, lambda words: len(words) <= 48)[0]
    assert line.startswith("If you do nothing: ") and line.endswith(" more.")
