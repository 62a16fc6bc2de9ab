"""`python -m game.ui.doc_images docs/images` remakes the pictures in the docs."""

import os
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pygame

from game.core.records.fight import AnyRecord
from game.core.records.replay import EXPEDITION
from game.core.session import AnySession, Session
from game.core.setup import Setup
from game.expedition.run import Run
from game.expedition.session import RunSession
from game.modes import game_for
from game.storage.folders import shipped
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.png import write_png
from game.ui.expedition.opening import start_new_run
from game.ui.expedition.portrait import draw_portrait
from game.ui.expedition.road import RoadScene
from game.ui.expedition.story import StoryScene
from game.ui.export.animation import export
from game.ui.export.pictures import SIZE, save_picture, screenshot
from game.ui.host import WindowHost
from game.ui.input.intents import Command, Seek, Slot
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.fight import FightScene
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.scene import Stack
from game.ui.tour.scene import TourScene, open_tour
from game.ui.workshop.scene import WorkshopScene
from game.workshop.state import WorkshopState, workshop_game

_BOT = "The planner bot"


def remake_docs(folder: Path) -> None:
    """It plays fights under a player's name, so give it a user folder of its own."""
    boss, duel = Setup("boss", bot="melee:ranged@15"), Setup("duel", bot="melee:ranged@12")
    stack = Stack()
    stack.push(MenuScene(stack, Setup("duel"), as_guest=True))
    save_picture(stack, SIZE, folder / "menu.png")
    for setup in (boss, duel):
        stack.push(fight := _at_a_change_of_mind(stack, setup))
        fight.session.hand_over(None)
        fight.hover(Slot(3))
        save_picture(stack, SIZE, folder / f"{setup.mode}-fight.png")
    fight.session.hand_over(fight.session.player)
    fight.skip_to(sys.maxsize)
    fight.show_result()
    save_picture(stack, SIZE, folder / "duel-result.png")
    session = _session(stack, replace(duel, agent="cdms"))
    session.skip_to(sys.maxsize)
    stack.push(ReplayScene(stack, session.replay()))
    stack.top.handle(Seek(len(session.record.turns) * 3 // 4))
    save_picture(stack, SIZE, folder / "replay.png")
    mire = shipped("data", "scenarios", "mire.yaml")
    screenshot(Setup("boss", bot="stormcaller", scenario=mire), 11, SIZE, folder / "mire-fight.png")
    pair = Setup("boss", "implant-tap", "melee", versus="implant")
    screenshot(pair, 16, SIZE, folder / "versus.png")
    _save_lesson(folder / "lesson.png")
    _save_expedition(folder)
    _save_teaching(folder)


def _save_lesson(path: Path) -> None:
    stack = Stack()
    stack.push(MenuScene(stack, Setup("boss")))
    start_new_run(stack, Setup(EXPEDITION, player="A newcomer"))
    _run_until(stack, lambda: isinstance(stack.top, LessonScene))
    for intent in Command.UP, Slot(2):
        stack.top.handle(intent)
    save_picture(stack, SIZE, path)


def _save_expedition(folder: Path) -> None:
    """The planner's run, from its first draft to its picture and its dossier."""
    stack, run = Stack(), Run(Setup(EXPEDITION, bot="planner", player=_BOT))
    run_session = RunSession.loaded(run, WindowHost(stack.notify))
    stack.push(road := RoadScene(stack, run_session, print))
    save_picture(stack, SIZE, folder / "draft.png")
    names = {1: "board-fight", 3: "short-duel", len(run.route) - 1: "finale"}
    while not run.state.is_over:
        while stack.top is road:
            stack.update(60)
        fight, stage = stack.top, run.stage
        assert isinstance(fight, FightScene)
        fight.skip_to(1)
        while not _is_worth_showing(record := fight.session.record):
            fight.skip_to(len(record.turns) + 1)
        if stage in names:
            record.watched = False  # So that it looks as it would to a player.
            save_picture(stack, SIZE, folder / f"{names[stage]}.png")
            record.watched = True
        fight.skip_to(sys.maxsize)
        if not stage:
            deque(export(record, folder / "fight.gif"))
        run_session.finish(fight.session)
        stack.pop()
    stack.push(end := StoryScene(stack, run_session, print))
    save_picture(stack, SIZE, folder / "run-end.png")
    draw_portrait(canvas := Canvas(pygame.Surface(SIZE, depth=32)), run, end.portrait)
    write_png(canvas.surface, folder / "run-picture.png")
    stack.push(DossierScene(stack, _BOT))
    save_picture(stack, SIZE, folder / "dossier.png")


def _is_worth_showing(record: AnyRecord) -> bool:
    """A turn with the rival's guess or, with no rival, with a set-up."""
    if record.over:
        return True
    frame = record.frame
    if record.mode == "duel":
        return bool(frame.reading.answer)
    return bool(frame.rival.movement if frame.rival else frame.insight.finish)


def _save_teaching(folder: Path) -> None:
    """The workshop looking inside the ally, and the tour's bet on what knowing you is worth."""
    stack = Stack()
    open_tour(stack)
    _run_until(stack, lambda: isinstance(stack.top, TourScene))
    tour = stack.top
    assert isinstance(tour, TourScene)
    for intent in Seek(len(tour.chapters) - 1), Command.SKIP, Command.SKIP, Slot(0):
        tour.handle(intent)
    _run_until(stack, lambda: tour.slide.is_done)
    save_picture(stack, SIZE, folder / "tour.png")
    stack.pop()
    state = WorkshopState(workshop_game(Setup("boss", seed=1)))
    stack.push(workshop := WorkshopScene(stack, state))
    workshop.handle(Slot(2))
    for _ in range(200):  # The map is filled in a little on each frame.
        stack.update(1 / 60)
    save_picture(stack, SIZE, folder / "workshop.png")
    stack.pop()


def _run_until(stack: Stack, is_so: Callable[[], bool]) -> None:
    while not is_so():
        time.sleep(1 / 60)
        stack.update(1 / 60)


def _at_a_change_of_mind(stack: Stack, setup: Setup) -> FightScene:
    """The fight as its agent notices the bot's new style. In a second round it has a memory."""
    session = _session(stack, setup)
    session.skip_to(sys.maxsize)
    session.next_round()
    scene, change = FightScene(stack, session), max(session.lineup[0].players)
    while not (session.record.over or any(remark.turn > change for remark in scene.view.remarks)):
        scene.skip_to(len(session.record.turns) + 1)
    return scene


def _session(stack: Stack, setup: Setup) -> AnySession:
    host = WindowHost(stack.notify)
    return Session.begun(game_for(setup).loaded(host), host)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ADAPTIVE_ARENA_HOME"]:
        remake_docs(Path(sys.argv[1] if sys.argv[1:] else "docs/images"))
