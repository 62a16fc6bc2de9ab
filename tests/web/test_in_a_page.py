"""The game's side of the page, with a stand-in for page.js and no browser."""

import io
import time
import zipfile
from types import SimpleNamespace
from urllib.parse import urlencode

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.cli.link import LONGEST_QUERY, arguments_of, open_link
from game.core.records.replay import read_replay
from game.core.setup import today
from game.modes import MODES
from game.storage.errors import InputError
from game.ui.browser import QUICK, surface_size
from game.ui.input.intents import Command, Pick, Slot
from game.ui.scenes.replay import SAVE_FILE


class Tab:
    def __init__(self, query, failure):
        self.downloads, self.fetched, self.failure = {}, [], failure
        self.window_size = 960, 540
        self.game = open_link(query, self)

    def size(self):
        return self.window_size

    def fetch(self, part):
        self.fetched.append(part)
        return SimpleNamespace(is_done=True, failure=self.failure)

    def download(self, name, content):
        self.downloads[name] = content

    @property
    def top(self):
        return self.game.stack.top

    def wait_until(self, is_so):
        deadline = time.monotonic() + 60
        while not is_so():
            assert time.monotonic() < deadline, f"still on {self.top}"
            time.sleep(0.002)
            self.game.advance(0.1)

    def wait_for(self, name):
        self.wait_until(lambda: type(self.top).__name__ == name)
        return self.top

    def choose(self, *names):
        for name in names:
            self.top.handle(Pick([row.name for row in self.top.list.rows].index(name)))


@pytest.fixture
def visit(monkeypatch):
    monkeypatch.setattr("game.core.jobs.worker._spawn", lambda: None)
    monkeypatch.setattr("game.expedition.session.RunSession.takes_lesson", lambda *_: False)
    tabs = []
    yield lambda query="", failure="": tabs.append(Tab(query, failure)) or tabs[-1]
    for tab in tabs[::-1]:
        tab.game.close()
    pygame.mixer.pre_init()


def test_the_menu_needs_no_model(visit):
    tab = visit("?utm_source=class&fbclid=x")
    assert tab.game.advance(0.1) == 30
    assert (type(tab.top).__name__, tab.fetched, tab.game.stack.notices) == ("MenuScene", [], [])


def test_a_link_opens_a_seed_at_a_level(visit):
    state = visit("?Seed=12&level=3&difficulty=HARD").wait_for("RoadScene")._run.state
    assert (state.seed, state.level, state.difficulty) == (12, 3, "hard")


def test_a_key_that_a_host_has_added_does_not_spoil_a_link(visit):
    assert (tab := visit("?seed=12&authuser=0")).wait_for("RoadScene")._run.state.seed == 12
    assert "authuser" in tab.game.stack.notices[0]


def test_a_link_opens_the_daily_run(visit):
    assert visit("?daily").wait_for("RoadScene")._run.state.daily == today()


def test_a_seeds_link_opened_again_offers_to_continue(visit):
    visit("?seed=12").wait_for("RoadScene")
    for query, offered in ("?seed=12", "Continue"), ("?seed=13", "New run"):
        menu = visit(query).top.list
        assert menu.rows[menu.focus].name == offered


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("seed=<b>1</b>", "not '<b>1</b>'"),
        ("seed=-1", "expected 0 to"),
        ("seed=1&seed=2", "given twice"),
        ("daily&seed=1", "takes no --seed"),
        ("daily=no", "takes no value"),
        ("tour&level=2", "--level"),
        ("play=duel&level=2", "is for the expedition"),
        ("play=--help", "invalid choice"),
        ("agent=mine.py:Mine", "unknown key"),
        ("sede=1", "seed"),
        ("seed=" + "1" * LONGEST_QUERY, "limit"),
    ],
)
def test_a_wrong_link_opens_the_menu_and_says_why(visit, query, words):
    tab = visit(f"?{query}")
    tab.game.advance(0.1)
    (notice,) = tab.game.stack.notices
    assert (type(tab.top).__name__, words in notice) == ("MenuScene", True), notice


@given(st.dictionaries(st.sampled_from(["seed", "play", "level", "daily", "out"]), st.text()))
def test_no_value_of_a_link_becomes_a_flag_of_its_own(pairs):
    try:
        arguments = arguments_of(urlencode(pairs), print)
    except InputError:
        return
    flags = arguments[1 : arguments.index("--")] if arguments else []
    expected = [f"--{key}" for key in pairs if key not in ("play", "out")]
    assert [each.partition("=")[0] for each in flags] == expected


def test_models_that_cannot_be_fetched_are_a_message_even_from_a_link(visit):
    tab = visit("?play=duel", failure="models.zip could not be fetched")
    tab.wait_until(lambda: tab.top.failure)
    assert tab.top.failure == tab.failure


def test_a_build_points_to_the_install(visit):
    (tab := visit()).choose("How the AI works", "Build the model")
    tab.wait_until(lambda: tab.top.failure)
    assert "numba" in tab.top.failure
    assert "pip install" in tab.top.failure


def test_a_replay_is_downloaded_whole(visit, tmp_path):
    (tab := visit()).choose("Single fights", "Watch a duel")
    fight = tab.wait_for("FightScene")
    fight.skip_to(1000)
    tab.wait_for("ResultScene")
    tab.choose("Replay")
    tab.top.handle(SAVE_FILE)
    ((name, content),) = tab.downloads.items()
    (path := tmp_path / name).write_bytes(content)
    assert read_replay(path, MODES).rounds[0].trace == fight.session.record.trace


def test_the_workshops_files_are_downloaded_together(visit):
    (tab := visit()).choose("How the AI works", "Workshop")
    tab.wait_for("WorkshopScene").handle(Command.EXPORT)
    names = zipfile.ZipFile(io.BytesIO(tab.downloads["workshop-1.zip"])).namelist()
    assert names[0].endswith("/workshop-1.yaml")
    assert "/workshop-1/" in names[1]


def test_the_tours_longest_bet_ends_in_seconds_with_no_compiler(visit):
    tour = (tab := visit("?tour")).wait_for("TourScene")
    tour._go_to((len(tour.chapters) - 1, min(tour.chapters[-1].bets)))
    tour.slide.handle(Slot(0))
    for _ in range(51):
        tab.game.advance(0.1)
    assert (tour.slide.tally.is_stored, tour.slide.tally.played) == (True, 500)


@given(st.integers(0, 8000), st.integers(0, 8000))
def test_the_picture_has_the_windows_shape_and_a_bounded_size(width, height):
    across, down = surface_size((width, height), QUICK)
    assert (across - 1) * (down - 1) <= QUICK
    assert abs(across * max(1, height) - down * max(1, width)) <= max(1, width, height)


@pytest.mark.parametrize(("slow_above", "size"), [(60, (1920, 1080)), (0, (1280, 720))])
def test_only_a_slow_machine_gets_a_smaller_picture(visit, monkeypatch, slow_above, size):
    monkeypatch.setattr("game.ui.browser._SLOW_DRAWING", slow_above)
    (tab := visit()).window_size = 3840, 2160
    tab.game.resize()
    for _ in range(31):
        pygame.event.post(pygame.event.Event(pygame.WINDOWEXPOSED))
        tab.game.advance(0)
    assert tab.game.window.canvas.surface.get_size() == size
