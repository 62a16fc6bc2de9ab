"""Measures the site in headless Chromium at 1280×720: its start, and its frames."""

import gzip
import os
import statistics
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from game.web.site import write_site
from tests.benchmarks.measuring import Row
from tests.web.visitor import RUNTIME_VARIABLE, Visitor, chromium, serving

LOADS, WATCHED_SECONDS, READING_SECONDS = 9, 120, 2
WINDOW = {"width": 1280, "height": 720}


def rows():
    if not (runtime := os.environ.get(RUNTIME_VARIABLE)):
        yield Row("In a browser", f"not measured, since {RUNTIME_VARIABLE} is not set")
        return
    with tempfile.TemporaryDirectory() as site, serving(site) as address, chromium() as browser:
        write_site(Path(site), Path(runtime))

        def visit(query, work):
            with browser.new_context(viewport=WINDOW) as profile:
                return work(Visitor(profile, f"{address}/{query}"))

        loads = [visit("", first_load) for _ in range(LOADS)]
        waits = sorted(seconds for seconds, _ in loads)
        size = sum(len(gzip.compress(Path(site, name).read_bytes())) for name in loads[0][1])
        spread = f"{statistics.median(waits):.1f} s ({waits[0]:.1f} to {waits[-1]:.1f})"
        yield Row("To the menu", f"{spread}, after {size / 1e6:.1f} MB compressed")
        yield Row("A board fight, played", summary(visit("?seed=101", play_a_fight)))
        yield Row("A run, watched", summary(visit("", watch_a_run)))
        frames, longest_wait = visit("?tour", take_every_bet)
        yield Row("The tour's bets", f"{summary(frames)}; the longest bet {longest_wait:.0f} s")


def first_load(visitor):
    """The seconds to its first frame, and the files that it has fetched."""
    visitor.page.wait_for_timeout(300)
    fetched = (urlsplit(each).path[1:] for each in visitor.requests if each.startswith("http"))
    return visitor.frame_times()[0][0] / 1000, {name or "index.html" for name in fetched}


def play_a_fight(visitor):
    visitor.enter_fight()
    visitor.frame_times()
    visitor.play_out()
    visitor.page.wait_for_timeout(1000)
    return [visitor.frame_times()]


def watch_a_run(visitor):
    visitor.choose("Expedition", "Seed")
    for key in "Typed('9')", "Typed('9')", "Key('Enter')":
        visitor.press(key)
    visitor.choose("Played by", "New run")
    visitor.wait_for("RoadScene")
    visitor.frame_times()
    visitor.page.wait_for_timeout(1000 * WATCHED_SECONDS)
    return [visitor.frame_times()]


def take_every_bet(visitor):
    """A visitor who skims each slide gives the tour little time to work ahead."""
    visitor.wait_for("TourScene")
    bets = []
    while visitor.scene == "TourScene":
        visitor.page.wait_for_timeout(1000 * READING_SECONDS)
        if visitor.read("type(top.slide).__name__") == "BetSlide":
            visitor.frame_times()
            visitor.press("Slot(0)")
            visitor.wait_until("top.slide.is_done")
            bets.append(visitor.frame_times())
        visitor.press("Command.SKIP")
    return bets, max(map(_seconds, bets))


def summary(spells):
    """Each spell is a list of frames in a row."""
    work = [milliseconds for spell in spells for _, milliseconds in spell]
    rate, late = len(work) / sum(map(_seconds, spells)), statistics.quantiles(work, n=100)[98]
    return f"{rate:.0f} frames a second; 99% within {late:.0f} ms; the longest {max(work):.0f} ms"


def _seconds(spell):
    return (spell[-1][0] - spell[0][0]) / 1000
