from functools import partial

import pygame
import pytest

from game.boss.records import turns
from game.core.game import Game
from game.core.records.fight import FightRecord
from game.core.setup import Setup
from game.duel.records import turns as duel
from game.modes import MODES
from game.storage.settings import Settings
from game.ui.boss.animation import Animation
from game.ui.boss.view import BossView
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.drawing.snapshot import Snapshot
from game.ui.duel.animation import Animation as DuelPerformance
from game.ui.duel.view import DuelView
from game.ui.input import keys
from game.ui.input.intents import Command, Slot
from game.ui.sound import scores
from tests.games import begun


def session_for(setup):
    return begun(Game.of(MODES[setup.mode], setup), print)


def crowded_fight():
    """Records at every limit: 16 abilities, 6 classes, 3 helpers and 24 by 16 tiles."""
    styles = ("melee", "ranged", "support", "necromancy-and-more", "tricks", "song")
    names = ("slash", "heal", "an-ability-with-a-very-long-name", *(f"spell{n}" for n in range(13)))
    cards = tuple(
        turns.AbilityCard(name, styles[n % 6], "Words. " * 40, "9 damage")
        for n, name in enumerate(names)
    )
    people = ("A\0B", "Cogsworth the Exceedingly Long", "The Very Large Golem", "\u200b", "É", "W")
    bodies = tuple(turns.Body(name, 99999) for name in people)
    stage = turns.Stage("A long title " * 9, (24, 16), ((3, 3),), bodies, cards, styles, 500, 400)
    tiles = ((0, 0), (23, 0), (12, 8), (0, 15), (23, 15), (5, 5))
    statuses = ("brittle", "odd", "keen")
    units = tuple(turns.Unit(tile, 54321, 2, statuses, {"heal": 12}) for tile in tiles)
    option = turns.Option(None, tiles, ((2, 40), (3, 5)), ((1, 6),), (1, 0), "Shatter")
    options = dict.fromkeys((*names, "north", "south", "east", "west", "wait"), option)
    reading = turns.Reading(dict.fromkeys(names, 1 / 16), dict.fromkeys(styles, 1 / 6))
    plan = turns.Plan(names[2], True, names, names[1:4], names[1:4], True, False, names[3], {}, {})
    frame = turns.Frame(
        2, "Phase " * 12, units, turns.Threat("doom", 9, tiles), options, reading, plan
    )
    turn = turns.Turn("spell1", (turns.Used(0, 2, "spell1"), turns.Hit(0, 2, 0, True)), frame)
    return FightRecord(
        mode="boss",
        stage=stage,
        frames=[frame, frame],
        turns=[turn],
        agent="implant-plus",
        round=1,
        over=False,
        watched=False,
    )


def crowded_duel():
    """Records at every limit: 16 actions in as many classes, 5 distances and 100 profiles."""
    names = [f"a-rather-long-name-{n}" for n in range(16)]
    cards = tuple(duel.ActionCard(n, n, -20, "Words. " * 9, f"stops {n}", (n,) * 9) for n in names)
    people = ("You", "A Rival of Exceedingly Long and Fine Name")
    stage = duel.Stage(
        "A long title " * 3, people, 10**6, 20, (*names[:5],), cards, (*names,), 1, 9, 0
    )
    shares, matches = dict.fromkeys(names, 1 / 16), {f"P{n}": n / 100 for n in range(100)}
    reading = duel.Reading(shares, matches, 0.1, "P99", shares, names[1], -1e6, shares)
    fighter = duel.Fighter(10**6, 20, dict.fromkeys(names[:4], 99))
    frame = duel.Frame(
        2, 4, (fighter, fighter), dict.fromkeys(names, duel.Option(None, 9)), reading
    )
    deed = duel.Move(names[0], None, 999, 999, 999)
    turn = duel.Turn((deed, deed), names[0], names[2], duel.Alert(-5, "P99", True), frame)
    return FightRecord("duel", "mine.py:Rival", stage, [frame, frame], [turn])


@pytest.mark.parametrize("size", [(960, 540), (1920, 1080)])
@pytest.mark.parametrize(("kind", "record"), [(BossView, crowded_fight), (DuelView, crowded_duel)])
def test_the_largest_scenario_keeps_every_action_within_reach(kind, record, size):
    view, canvas = kind(record(), Settings()), Canvas(pygame.Surface(size))
    view.show_turn()
    view.action_for(Command.NEXT)
    view.update(0.3)
    view.draw_fight(canvas)
    view.draw_overlay(canvas, full=True)
    on_screen = [r for r, _ in canvas.hotspots if canvas.surface.get_rect().contains(r)]
    assert {canvas.intent_at(r.center) for r in on_screen} >= {Slot(n) for n in range(16)}


@pytest.mark.parametrize("text", ["", "\0", "\u200b", "\u0301", "\ud800", "😀", "wide " * 99])
def test_any_text_stays_in_its_box(text):
    canvas = Canvas(pygame.Surface((960, 540), pygame.SRCALPHA))
    canvas.surface.fill((0, 0, 0, 0))
    canvas.text(text, Box(100, 100, 80, 20))
    inked = canvas.surface.get_bounding_rect()
    assert not inked.width or pygame.Rect(100, 100, 80, 20).contains(inked)


@pytest.mark.parametrize("bot", ["melee", "ranged", "healer"])
def test_each_animation_ends_where_the_record_does(bot):
    play = session_for(Setup("boss", bot=bot))
    while not play.record.over:
        play.step()
        show = Animation(play.record.stage, play.record.frames[-2], play.record.turns[-1].events)
        assert show.advance(60) <= scores().keys()
        for index, unit in enumerate(play.record.frame.units):
            assert show.health(index) == unit.health
            assert show.position(index) == pytest.approx(unit.tile)


@pytest.mark.parametrize("bot", ["melee", "healer", "trickster"])
def test_each_duel_animation_ends_where_the_record_does_with_known_sounds(bot):
    play, known = session_for(Setup("duel", bot=bot)), scores().keys()
    record = play.record
    while not record.over:
        play.step()
        show = DuelPerformance(record.stage, record.frames[-2], record.turns[-1])
        assert show.advance(60) <= known
        assert [show.health(0), show.health(1)] == [each.health for each in record.frame.fighters]


def test_with_reduced_motion_nothing_shakes_or_leaps():
    play = session_for(Setup("duel", bot="melee"))
    record = play.record
    while not record.over:
        play.step()
        show = DuelPerformance(record.stage, record.frames[-2], record.turns[-1])
        show.calm, seen = True, set()
        while show.busy:
            show.advance(0.02)
            seen.add(round(show.position(0)[0], 6))
            assert show.shake == 0
        assert len(seen) <= 2  # Where the player began, and where they ended.


@pytest.mark.parametrize("mode", ["boss", "duel"])
def test_the_parts_that_are_copied_match_those_drawn_afresh(user, mode):
    view = user.fight(mode, bot="melee").view
    changes = [partial(user.press, key) for key in ("Enter", "O", "O", "O", "T", "E", "3")]
    changes += [partial(keys.bind, {"action 1": "P"}), partial(user.resize, (1100, 700))]
    for change in changes:
        change()
        user.press("F2")  # Bound to nothing; any input brings a frame.
        shown = user.window.canvas
        view._overlay, view._action_row = Snapshot(), Snapshot()
        user.stack.draw(fresh := Canvas(shown.surface.copy()))
        assert shown.surface.get_buffer().raw == fresh.surface.get_buffer().raw
        assert shown.hotspots == fresh.hotspots
