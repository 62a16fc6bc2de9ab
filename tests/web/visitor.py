"""Works the site in a real Chromium, for the browser's tests and its benchmark."""

import json
import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

RUNTIME_VARIABLE = "ADAPTIVE_ARENA_PYODIDE"
PATIENCE = 60  # Seconds.
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_NAMES = """
import json
import pygame
from game.ui.input.intents import *

def place_of(intent):
    canvas = game.window.canvas
    spots = (rect.center for rect, each in canvas.hotspots if each == intent)
    spot = next((spot for spot in spots if canvas.intent_at(spot) == intent), None)
    return spot and [at / side for at, side in zip(spot, canvas.surface.get_size())]

def presses_for_best_use(planning):
    choices, cards = planning.choices, list(planning.frame.held)
    tiles = sorted({planning.tile, *choices.reach})
    uses = [use for tile in tiles for use in planning._uses(choices.ready(tile), tile)]
    if not (uses := [use for use in uses if use.target != 0]):  # That is the player.
        return []
    tile, ability, target = max(uses, key=planning._balance)
    aim = target if isinstance(target, tuple) else planning.frame.unit(target).tile
    move = [Cell(*tile)] * (tile != planning.tile)
    return list(map(repr, [*move, Slot(cards.index(ability)), Cell(*aim)]))
"""
_AT_REST = "not hasattr(top, 'thinking') or not (top.thinking.is_busy or top.view.busy)"
# Notes when each of the page's frames began, and for how many milliseconds it worked.
_STOPWATCH = """
const request = requestAnimationFrame;
window.frameTimes = [];
window.requestAnimationFrame = (frame) => request((now) => {
    const started = performance.now();
    frame(now);
    frameTimes.push([now, performance.now() - started]);
});
"""


class PlainHost(SimpleHTTPRequestHandler):
    """As poor as a file host may be: it knows the type of nothing but a page and a script."""

    def guess_type(self, path):
        return {"html": "text/html", "js": "text/javascript"}.get(path.split(".")[-1], "text/plain")

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    handler = partial(PlainHost, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_OFFLINE)


class Visitor:
    """One tab. It acts by the mouse or a finger, and reads the game only to know where to aim."""

    def __init__(self, context, address, by_touch=False):
        self.page, self.by_touch, self.requests = context.new_page(), by_touch, []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.add_init_script(_STOPWATCH)
        self.page.goto(address)
        self._arrive()

    def reload(self):
        self.page.reload()
        self._arrive()

    def come_back(self):
        """From another tab."""
        self.page.bring_to_front()
        self.page.click("#button")
        self.page.wait_for_selector("#cover", state="hidden")

    def _arrive(self):
        settled = "#cover[hidden], #button:not([hidden])"
        self.page.wait_for_selector(settled, state="attached", timeout=PATIENCE * 1000)
        if not self.cover:
            self.run(_NAMES)

    @property
    def cover(self):
        """The page's own words, if they hide the game."""
        return self.page.inner_text("#cover") if self.page.is_visible("#cover") else ""

    def run(self, code):
        script = """code => {
            pyodide.globals.set("game", game);
            return pyodide.runPython("top = game.stack.top\\n" + code);
        }"""
        return self.page.evaluate(script, code)

    def read(self, expression):
        """Of Python, in which `top` is the scene on the screen."""
        return json.loads(self.run(f"json.dumps({expression})"))

    def wait_until(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.read(expression)):
            assert not self.cover, self.cover
            assert time.monotonic() < deadline, f"{expression} is false on {self.scene}"
            self.page.wait_for_timeout(50)
        return found

    @property
    def scene(self):
        return self.read("type(top).__name__")

    def wait_for(self, scene):
        self.wait_until(f"type(top).__name__ == {scene!r}")

    def place_of(self, intent):
        across, down = self.wait_until(f"place_of({intent})")
        return across * self.page.viewport_size["width"], down * self.page.viewport_size["height"]

    def press(self, intent):
        place = self.place_of(intent)
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*place)
        self.wait_until("not pygame.event.peek([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])")

    def choose(self, *rows):
        for row in rows:
            self.press(f"Pick([row.name for row in top.list.rows].index({row!r}))")

    def frame_times(self):
        """Since the last call."""
        return self.page.evaluate("frameTimes.splice(0)")

    @property
    def turns(self):
        return self.read("len(top.session.record.turns)")

    def enter_fight(self):
        """Of a new run: past the lesson, and with the first of all that is offered."""
        while (scene := self.scene) != "RunFightScene":
            if scene == "LessonScene":
                self.press("Command.SKIP")
            elif self.read("hasattr(top, '_options') and bool(top._options)"):
                self.press("Pick(0)")
            self.page.wait_for_timeout(500)

    def play_turn(self):
        """On a board, the uses that do the most at once. In a duel, each card in its turn."""
        before = self.turns
        self.wait_until(_AT_REST)
        if self.read("top.session.record.mode") != "board":
            cards = (
                "[n for n, o in enumerate(top.view.record.frame.options.values()) if not o.refusal]"
            )
            usable = self.read(cards)
            self.press(f"Slot({usable[before % len(usable)]})")
        while self.is_fighting and self.turns == before:
            presses = self.read("top.view.planning and presses_for_best_use(top.view.planning)")
            for intent in presses or ["Command.WAIT"]:
                self.press(intent)
            self.wait_until(_AT_REST)
        self.wait_until(_AT_REST)

    @property
    def is_fighting(self):
        return self.read("hasattr(top, 'session') and not top.session.record.over")

    def play_out(self):
        while self.is_fighting:
            self.play_turn()
