"""The site, in a real Chromium. It needs a distribution of Pyodide, which no test can fetch."""

import json
import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from game.core.records.replay import read_replay
from game.modes import MODES
from game.web.runtime import OFFICIAL
from game.web.site import write_site
from tests.web.visitor import RUNTIME_VARIABLE, Visitor, chromium, find_chromium, serving

RUNTIME = os.environ.get(RUNTIME_VARIABLE)
PHONE = {"viewport": {"width": 844, "height": 390}, "has_touch": True, "device_scale_factor": 3}
UNITS = "str(top.session.record.frame.units)"

pytestmark = pytest.mark.skipif(
    not RUNTIME, reason=f"{RUNTIME_VARIABLE} does not name the folder of a Pyodide distribution"
)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Below the host's root, as on most hosts."""
    root = tmp_path_factory.mktemp("host")
    write_site(root / "own", Path(RUNTIME))
    write_site(root / "official")
    with serving(root) as host:
        yield f"{host}/own/"


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright", reason="the `browser` extra is not installed")
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def profile(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        yield context


def test_a_run_survives_a_reload_and_ends_in_a_picture(profile, address):
    visitor = Visitor(profile, f"{address}?seed=7")
    visitor.enter_fight()
    visitor.play_turn()
    before = visitor.read(UNITS)
    visitor.reload()
    visitor.choose("Continue")
    visitor.wait_for("RunFightScene")
    assert (visitor.turns, visitor.read(UNITS)) == (1, before)
    while visitor.is_fighting:
        visitor.press("Command.WAIT")
    visitor.wait_for("StoryScene")
    with visitor.page.expect_download() as download:
        visitor.choose("Save picture (G)")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert {urlsplit(each.removeprefix("blob:")).hostname for each in visitor.requests} == {
        "127.0.0.1"
    }


def test_two_tabs_lose_nothing_of_each_other(profile, address):
    first = Visitor(profile, f"{address}?seed=7")
    first.enter_fight()
    first.play_turn()
    second = Visitor(profile, address)
    assert "another tab" in first.cover
    second.choose("Expedition", "Continue")
    second.wait_for("RunFightScene")
    second.play_turn()
    before = second.read(UNITS)
    first.come_back()
    first.choose("Resume")
    while first.is_fighting:  # Its own fight is a turn behind, so the game leaves it.
        first.press("Command.WAIT")
    first.choose("Expedition", "Continue")
    first.wait_for("RunFightScene")
    assert (first.turns, first.read(UNITS)) == (2, before)


def test_a_duel_is_played_by_touch_and_its_replay_downloaded(browser, address):
    with browser.new_context(**PHONE) as phone:
        visitor = Visitor(phone, f"{address}?play=duel&seed=1", by_touch=True)
        assert (
            visitor.page.locator("#canvas").bounding_box() == {"x": 0, "y": 0} | PHONE["viewport"]
        )
        visitor.wait_for("FightScene")
        visitor.play_out()
        turns = visitor.turns
        visitor.wait_for("ResultScene")
        visitor.choose("Replay")
        with visitor.page.expect_download() as download:
            visitor.press("Command.CHANGE_BOT")
        assert len(read_replay(download.value.path(), MODES).rounds[0].turns) == turns


def test_a_bet_plays_out_and_every_page_of_the_workshop_opens(profile, address):
    visitor = Visitor(profile, f"{address}?tour")
    visitor.wait_for("TourScene")
    visitor.press("Seek(5)")
    while visitor.read("type(top.slide).__name__") != "BetSlide":
        visitor.press("Command.SKIP")
    visitor.press("Slot(1)")
    visitor.wait_until("top.slide.is_done")
    assert visitor.read("[top.slide.tally.is_stored, top.slide.tally.played]") == [False, 200]
    visitor.press("Command.BACK")
    visitor.choose("How the AI works", "Workshop")
    visitor.wait_for("WorkshopScene")
    for page in range(5):
        visitor.press(f"Slot({page})")
        visitor.page.wait_for_timeout(1500)
        assert not visitor.cover


def test_a_bots_run_gives_the_same_json_as_natively(profile, address, cli):
    arguments = ["watch", "expedition", "--bot", "planner", "--seed", "3", "--json"]
    visitor = Visitor(profile, f"{address}?play=boss")
    visitor.wait_for("FightScene")  # So that the models are here.
    printed = visitor.run(
        "import contextlib, io\nfrom game.cli.main import main\n"
        f"with contextlib.redirect_stdout(io.StringIO()) as out: main({arguments})\nout.getvalue()"
    )
    assert json.loads(printed) == cli(*arguments).json()


def test_without_its_own_runtime_it_asks_only_the_official_distribution(profile, address):
    def answer(route):
        path = Path(RUNTIME, route.request.url.removeprefix(OFFICIAL))
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    profile.route(f"{OFFICIAL}*", answer)
    visitor = Visitor(profile, address.replace("/own/", "/official/"))
    assert visitor.scene == "MenuScene"
    elsewhere = [each for each in visitor.requests if "//127.0.0.1:" not in each]
    assert elsewhere
    assert all(each.startswith(OFFICIAL) for each in elsewhere)
    assert not [each for each in visitor.requests if "models" in each]


@pytest.mark.parametrize("lost", ["pyodide.asm.wasm", "numpy-*", "game.zip*"])
def test_a_file_that_cannot_be_fetched_is_named(profile, address, lost):
    profile.route(f"**/{lost}", lambda route: route.fulfill(status=404))
    cover = Visitor(profile, address).cover
    assert "could not be loaded" in cover
    assert lost.strip("*") in cover


@pytest.mark.parametrize("damaged", ["pyodide.asm.wasm", "python_stdlib.zip", "game.zip*"])
def test_a_file_that_is_damaged_does_not_leave_it_loading(profile, address, damaged):
    profile.route(f"**/{damaged}", lambda route: route.fulfill(body="<p>Please sign in"))
    assert "could not be loaded" in Visitor(profile, address).cover


def test_with_no_storage_it_plays_and_says_so(profile, address):
    profile.add_init_script("IDBFactory.prototype.open = () => { throw new Error('denied'); }")
    assert "nothing is saved" in Visitor(profile, address).read("game.stack.notices")[0]


def test_a_browser_that_cannot_compile_pyodide_is_told(profile, address):
    profile.route("**/*.wasm", lambda route: route.fulfill(body=b"\0asm\x63\0\0\0"))
    assert "too old" in Visitor(profile, address).cover


def test_saves_that_cannot_be_read_stop_the_game_before_it_writes(profile, address):
    profile.add_init_script("IDBObjectStore.prototype.getAll = () => { throw new Error('lost'); }")
    assert "left as they are" in Visitor(profile, f"{address}?seed=8").cover


def test_a_refused_write_is_tried_again_but_never_over_another_tabs(profile, address):
    refusing = """refuses => {
        window.put ??= IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = refuses ? () => { throw new Error('full'); } : put;
    }"""
    stored = "__import__('game.storage.settings').storage.settings.load_settings(print).volume"

    def raise_volume(visitor, refuses):
        visitor.page.evaluate(refusing, refuses)
        visitor.choose("Settings", "Volume")
        visitor.press("Command.BACK")

    raise_volume(first := Visitor(profile, address), refuses=True)
    assert "refused to save" in first.read("game.stack.notices")[0]
    first.page.evaluate(refusing, False)
    second = Visitor(profile, address)
    assert second.read(stored) == 70
    raise_volume(second, refuses=True)
    first.come_back()
    raise_volume(first, refuses=False)
    raise_volume(first, refuses=False)
    second.page.evaluate(refusing, False)
    second.come_back()
    assert second.read(stored) == 90


def test_clearing_the_sites_data_does_not_stop_the_game(profile, address):
    visitor = Visitor(profile, address)
    site = {"origin": address.removesuffix("/own/"), "storageTypes": "indexeddb"}
    profile.new_cdp_session(visitor.page).send("Storage.clearDataForOrigin", site)
    visitor.page.wait_for_timeout(3000)
    visitor.choose("Settings", "Volume")
    visitor.reload()
    assert visitor.read("game.stack.settings.volume") == 70


def test_quitting_offers_to_play_again(profile, address):
    visitor = Visitor(profile, address)
    visitor.page.mouse.click(*visitor.place_of("Pick(len(top.list.rows) - 1)"))
    assert visitor.page.wait_for_selector("#button").inner_text() == "Play again"
