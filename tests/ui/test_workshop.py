"""The workshop and the tour, worked through the window."""

import re

import pygame
import pytest

from game.core.compare.measures import SCORE
from game.core.setup import Setup
from game.storage.folders import shipped
from game.tour.chapters import INSTRUMENTS, read_tour
from game.ui.input.intents import Cell, Command, MoveSlider, Pick, Seek, Slot
from game.ui.input.keys import SCANCODES
from game.ui.looks import LOOKS
from game.ui.scenes.menu import MenuScene
from game.ui.tour.scene import TourScene, open_tour
from game.ui.workshop.scene import SavedScene, WorkshopScene, open_workshop
from tests.courses import scenario_file
from tests.faults.process import SAMPLES

TINKER, COMPARE, INSIDE, BUILD, SWEEPING = map(Slot, range(5))


def workshop(user, mode="boss", **options):
    open_workshop(user.stack, Setup(mode, seed=1, **options))
    scene = user.wait_for(WorkshopScene)
    user.idle(0.1)
    return scene


def row(scene, name):
    return [each.name for each in scene.page.controls.rows].index(name)


def look_inside(user, scene, turn):
    scene.state.turn = turn
    user.use(INSIDE)
    user.wait_until(lambda: len(scene.page.controls.rows) > 1)
    return scene.page


@pytest.mark.parametrize(
    ("mode", "scenario"),
    [
        ("boss", None),
        ("duel", None),
        ("boss", scenario_file("quay")),
        pytest.param("boss", scenario_file("tide"), marks=pytest.mark.slow),
    ],
)
def test_every_row_of_every_page_can_be_worked_and_then_reset(user, home, mode, scenario):
    scene = workshop(user, mode, scenario=scenario)
    for tab in TINKER, COMPARE, INSIDE, SWEEPING:
        user.use(tab)
        user.wait_until(lambda: len(scene.page.controls.rows) > 1)
        for _ in scene.page.controls.rows:
            if scene.page.controls.rows[scene.page.controls.focus].name != "Agent":
                user.use(Command.RIGHT)
            user.use(Command.DOWN)
    assert scene.state.pair != scene.state.first
    user.use(Command.UNDO)
    assert scene.state.pair == scene.state.first
    assert not {"players", "replays", "models"} & {path.name for path in home.glob("*")}


def test_a_dragged_slider_changes_the_fight_beside_it(user):
    scene = workshop(user)
    decay = row(scene, "TAP decay")
    user.click(MoveSlider(decay, 3))
    user.point(MoveSlider(decay, 0), held=True)
    user.point(MoveSlider(decay + 1, 5), held=True)
    assert scene.state.a.setup.overrides == {"tap_decay": "0.05"}
    user.wait_until(lambda: scene.page.fight.game == scene.state.a)
    assert scene.page.fight.session.game.scenario.learning.tap_decay == 0.05


def test_equal_sides_tie_on_every_seed(user):
    scene = workshop(user, "duel")
    user.use(COMPARE)
    user.click(Pick(row(scene, "Make it the same as A")))
    user.wait_until(lambda: scene.page.tally.played >= 3)
    difference = scene.page.tally.difference(SCORE)
    assert (difference.mean, difference.higher) == (0, None)


def test_dragging_the_tap_and_a_unit_changes_the_values(user):
    scene = workshop(user)
    page = look_inside(user, scene, 9)
    values = [page.probe.record.frame.plan.values]
    user.click(MoveSlider(row(scene, "fireball"), 20))
    assert page.probe.record.frame.reading.tap["fireball"] == pytest.approx(1)
    values.append(page.probe.record.frame.plan.values)
    user.click(Cell(*page.probe.pieces["ally"].tile))
    user.point(Cell(1, 7), held=True)
    assert page.probe.pieces["ally"].tile == (1, 7)
    assert page.probe.record.frame.plan.values != values[1] != values[0]


def test_the_comparison_saves_both_sides(user, home):
    workshop(user, "duel")
    user.use(COMPARE)
    user.use(Command.EXPORT)
    commands = [command for _, command in user.wait_for(SavedScene).saved.values()]
    assert [re.search(r"--agent (\S+)", each)[1] for each in commands] == [
        "cdms-plus",
        "generalist",
    ]
    assert len(list(home.glob("scenarios/*.yaml"))) == 2


@pytest.mark.slow
def test_a_watched_build_draws_curves_and_samples_and_stores_nothing(user, home, tmp_path):
    rules = shipped("data", "duel.yaml").read_text(encoding="utf-8")
    small = re.sub(r"steps_per_style: \d+", "steps_per_style: 10000", rules)
    (path := tmp_path / "small.yaml").write_text(small, encoding="utf-8")
    scene = workshop(user, "duel", scenario=path)
    stored = {model: model.stat().st_mtime_ns for model in home.glob("models/*")}
    user.use(BUILD)
    user.use(Command.CONFIRM)
    watch = scene.page.watch
    user.wait_until(lambda: watch.has_ended, seconds=300)
    assert watch.status[0].startswith("Built.") and watch.curves
    for points in watch.curves.values():
        assert points[0].sample.over and points[-1].sample.over
        assert [p.steps for p in points] == sorted(p.steps for p in points)
    assert stored == {model: model.stat().st_mtime_ns for model in home.glob("models/*")}


def test_each_instrument_that_a_chapter_may_name_exists():
    for name, look in LOOKS.items():
        assert set(look.instruments) == set(INSTRUMENTS[name])


def test_a_tour_is_taken_by_keys_alone_and_ends_in_the_workshop(user, home):
    open_tour(user.stack, read_tour(SAMPLES / "tour-1.yaml"))
    tour = user.wait_for(TourScene)
    user.press("Enter", "4", "2")
    assert (tour.place, tour.slide.left) == ((0, 1), 1)  # The slash is not on offer.
    user.press("4", "Enter")
    for place in (0, 2), (1, 0):
        user.idle(0.1)
        assert tour.place == place and not tour.slide.tally.played
        user.press("2")
        user.wait_until(lambda: tour.slide.is_done, seconds=120)
        is_won = tour.slide.is_won
        user.press("Enter")
    assert is_won
    assert user.wait_for(WorkshopScene).state.a.mode.name == "duel"
    user.press("Esc")
    assert isinstance(user.scene, MenuScene) and not list(home.glob("players/*"))


def test_the_keys_that_the_shipped_tour_names_play_each_step_to_its_end(user):
    user.go("How the AI works", "Tour")
    tour = user.wait_for(TourScene)
    for chapter in tour.chapters:
        for step in chapter.text.steps:
            if step.play:
                named = re.findall(r"[( ](\d)[) ]", step.play)[:1] or "2345"
                on_a_board = chapter.played.mode.name == "board"
                for key in (["Space"] * 2 if on_a_board else [*named]) * 2 * step.turns:
                    user.press(key)
                assert tour.slide.is_done, step.play
            user.use(Command.SKIP)
    assert user.wait_for(WorkshopScene).state.a.mode.name == "board"


def tour_at(user, chapter, step):
    user.go("How the AI works", "Tour")
    tour = user.wait_for(TourScene)
    user.window.advance(0)
    user.click(Seek(chapter))
    for _ in range(step):
        user.click(Command.SKIP)
    return tour


def test_a_turn_of_the_tour_is_played_by_mouse_alone_and_shows_cog_the_relics(user):
    tour = tour_at(user, 1, 1)
    view = tour.slide.view
    user.click(Cell(*max(view.planning.choices.reach)))
    assert view.planning.can_undo
    user.click(Command.UNDO)
    for card in Slot(1), Slot(2):  # Cleave, and shove.
        user.click(card)
        user.click(card)
    assert view.planning.uses_left == 0
    user.click(Command.WAIT)
    assert set(view.record.frame.insight.deduced) == {"greatsword", "gauntlet"}
    user.click(Command.CONFIRM)
    assert tour.place == (1, 2)


def test_a_key_pressed_while_cog_thinks_waits_for_the_turn_to_end(user, monkeypatch):
    tour = tour_at(user, 0, 1)
    monkeypatch.setattr("game.core.jobs.job.SLICE", 0.001)
    tour.handle(Command.WAIT)
    tour.handle(Command.CONFIRM)
    assert tour.thinking.is_busy and tour.place == (0, 1)
    user.let_it_think()
    assert tour.place == (0, 2)


def test_a_click_never_reaches_a_control_of_the_page_just_left(user):
    open_workshop(user.stack, Setup("boss"))
    scene = user.wait_for(WorkshopScene)
    user.press("2")
    spots = [
        rect.center
        for rect, intent in user.window.canvas.hotspots
        if isinstance(intent, MoveSlider)
    ]
    pair = scene.state.pair
    user.post(pygame.KEYDOWN, scancode=SCANCODES["5"])
    user.post(pygame.MOUSEBUTTONDOWN, pos=spots[-1], button=pygame.BUTTON_LEFT)
    user.window.advance(0.01)
    assert (scene.page.title, scene.state.pair) == ("Sweeping", pair)


def test_a_tour_can_be_played_on_a_board(user, tmp_path):
    chapter = f"title: T, mode: boss, scenario: '{scenario_file('gate')}', steps: [{{play: Go.}}]"
    (path := tmp_path / "tour.yaml").write_text(f"chapters: [{{{chapter}}}]")
    open_tour(user.stack, read_tour(path))
    tour = user.wait_for(TourScene)
    user.press("3", "3")
    assert tour.slide.left == 3
