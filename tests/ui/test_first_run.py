"""A newcomer's way in, the lessons of their first run, and its end."""

import pygame
import pytest

from game.board.moves import move_of, named_action
from game.core.host import Host
from game.core.setup import Setup
from game.expedition.run import Run
from game.expedition.saving import RunFile
from game.expedition.session import RunSession
from game.storage.players import load_player, updating
from game.ui.drawing import lettering
from game.ui.expedition.fight import RunFightScene
from game.ui.expedition.road import RoadScene
from game.ui.expedition.start import open_from_command
from game.ui.expedition.story import StoryScene
from game.ui.input.intents import Cell, Command
from game.ui.scenes.fight import FightScene
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.loading import LoadingScene
from tests import runs
from tests.expedition.test_player_save import finished_run
from tests.random_play import legal_actions


def obey(user):
    """Click what the lesson points at."""
    user.idle(3)
    user.click(user.scene.teacher.guide(user.scene.view).press)


def to_the_lesson(start):
    (user := start(is_newcomer=True)).press("Enter", "Enter")
    return user, user.wait_for(LessonScene)


def test_the_menu_has_six_rows_with_the_expedition_first(user):
    names = [row.name for row in user.scene.list.rows]
    assert (len(names), names[0], user.scene.list.focus) == (6, "Expedition", 0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("Single fights", row) for row in ("Boss fight", "Duel", "Watch a boss fight")),
        *(("Single fights", row) for row in ("Watch a duel", "Watch an expedition")),
        *(("How the AI works", row) for row in ("Tour", "Workshop", "Build the model")),
    ],
)
def test_all_else_starts_at_the_second_choice(user, monkeypatch, first, second):
    monkeypatch.setattr(LoadingScene, "update", lambda *_: None)
    monkeypatch.setattr("game.ui.scenes.loading.Job", lambda *_: None)
    monkeypatch.setattr(LoadingScene, "close", lambda _: None)
    user.go(first, second)
    assert isinstance(user.scene, LoadingScene)


def test_in_four_clicks_the_player_springs_a_set_up_and_cog_works_out_their_weapon(start):
    user, lesson = to_the_lesson(start)
    for _ in range(4):
        obey(user)
    (turn,) = lesson.session.record.turns
    assert any(event.kind == "sprung" for event in turn.events)
    assert "You carry the Greatsword" in lesson.teacher.guide(lesson.view).say


def test_the_lesson_takes_four_turns_and_leads_to_the_first_draft(start):
    user, lesson = to_the_lesson(start)
    while len(lesson.session.record.turns) < 2:
        obey(user)
    user.idle(3)
    user.click(Cell(3, 2))
    user.press("3", "3", "Space")
    record = lesson.session.record
    assert [(t["agent_action"], t["sprung"]) for t in record.trace] == [
        ("snare", 1),
        ("goad", 1),
        ("expose", 1),
    ]
    user.idle(3)
    user.press("Space")
    user.idle(5)
    assert lesson.session.record.won and len(lesson.session.record.turns) == 4
    user.press("Enter")
    assert isinstance(user.scene, RoadScene) and not load_player("Player", pytest.fail).modes


def test_a_step_that_misses_the_set_up_is_pointed_back(start):
    user, lesson = to_the_lesson(start)
    user.press("Up", "1", "1", "2", "2")
    assert lesson.teacher.guide(lesson.view).press is Command.UNDO


def test_a_lesson_that_is_skipped_does_not_come_again_but_comes_to_another_player(start):
    user, _ = to_the_lesson(start)
    user.click(Command.SKIP)
    assert isinstance(user.scene, RoadScene)
    for player, scene in ("Player", RoadScene), ("Bob", LessonScene):
        RunFile(player, pytest.fail).path.unlink(missing_ok=True)
        later = start(is_newcomer=True)
        open_from_command(later.stack, Run(Setup("expedition", player=player)))
        later.wait_for(scene)


def at_the_first_duel(start):
    run = runs.begin("Player", difficulty="easy").run
    runs.play(RunSession.loaded(run, Host()), stages=3)
    if run.has_draft:
        run.draft(run.offer[0])
    run.enter("duel")
    RunFile("Player", pytest.fail).save(run.state)
    (user := start(is_newcomer=True)).press("Enter", "Enter")
    return user, user.wait_for(RunFightScene)


def test_the_first_duel_teaches_a_bait_and_a_switch_once_and_vesper_quotes_the_dossier(start):
    user, duel = at_the_first_duel(start)
    record = duel.session.record
    assert duel.view.speech.startswith("Cog's notes say")
    while duel.teacher.learned < 2:
        obey(user)
    cards = {card.name: card for card in record.stage.actions}
    assert record.turns[-1].player_action in cards[record.frames[-2].reading.answer].beaten_by
    user.click(Command.SKIP)
    assert user.scene is duel and duel.teacher is None
    assert "duel" in load_player("Player", pytest.fail).lessons


def test_the_page_offers_the_levels_that_are_open_and_starts_the_highest(start):
    assert "Level" not in rows_of(start())
    with updating("Player", pytest.fail) as save:
        save.runs = [finished_run(True), finished_run(True, 2), finished_run(False, 5)]
    levels = rows_of(user := start())["Level"].options
    assert [each[0] for each in levels] == ["1", "2", "3"]
    user.choose("New run")
    user.wait_for(RoadScene)
    assert RunFile("Player", pytest.fail).load().level == 3


def rows_of(user):
    user.choose("Expedition")
    return {row.name: row for row in user.scene.list.rows}


@pytest.mark.parametrize("name", ["../../x", "姫 <b>Zoë</b> {0} %s", "CON", "a/b\\c:" * 10])
def test_the_picture_is_saved_with_a_key_and_a_name_is_only_ever_text(
    user, home, monkeypatch, name
):
    runs.play(session := runs.begin(name, "greedy", seed=4, difficulty="hard"))
    user.stack.push(StoryScene(user.stack, session, print))
    drawn, fitted = [], lettering.fitted
    monkeypatch.setattr(
        lettering, "fitted", lambda text, *more: drawn.append(text) or fitted(text, *more)
    )
    user.press("G")
    (file,) = home.parent.rglob("*.png")
    assert file.parent == home / "exports" and file.name.endswith("-seed-4.png")
    assert not set(file.stem) - set("run-sed0123456789")
    assert name in drawn and pygame.image.load(file).get_size() == (1920, 1080)


def test_the_papers_fights_keep_their_guided_fight(user):
    user.go("Single fights", "Set up a fight")
    user.press("Enter")
    assert isinstance(user.wait_for(FightScene), LessonScene) and user.stack.settings.taught


def test_a_lost_run_ends_with_a_way_through_its_last_turn_if_any_legal_turn_had_one(user):
    outcomes = set()
    for seed in 1, 2, 3, 4:
        session = runs.begin("Ann", "greedy", seed=seed, difficulty="hard")
        while not session.run.state.is_over:
            fight = runs.enter(session)
            while not fight.over:
                legal = legal_actions(fight)
                fight.step()
            session.finish(fight)
        user.stack.push(end := StoryScene(user.stack, session, print))
        user.wait_until(lambda end=end: end.hindsight)
        choices, scenario = fight.record.frames[-2].choices, fight.game.scenario
        afters = (choices.after(move_of(scenario, named_action(scenario, each))) for each in legal)
        could_hold = any(not after.preview(after.here).loses for after in afters)
        assert end.hindsight.startswith("There was a way" if could_hold else "No move")
        outcomes.add(could_hold)
    assert outcomes == {True, False}


@pytest.mark.parametrize("is_shown", [True, False])
def test_the_hint_key_gives_the_way_to_spring_a_set_up_unless_hints_are_hidden(start, is_shown):
    user, lesson = to_the_lesson(start)
    user.stack.settings.hints = is_shown
    user.press("H")
    user.idle(5)
    assert (
        lesson.view.hint_words == "Hint: to spring it, go to d3, then shove the Brute." * is_shown
    )


@pytest.mark.parametrize("is_daily", [False, True])
def test_a_trinket_of_a_lost_run_can_be_brought_to_the_next_unless_that_is_the_daily(
    user, is_daily
):
    with updating("Player", pytest.fail) as save:
        save.runs = [finished_run(False).model_copy(update={"relics": ["longbow", "sickle"]})]
    user.go("Expedition", "Daily run" if is_daily else "New run")
    user.wait_for(RoadScene)
    user.idle(1)
    user.press("Down", "Enter")
    state = RunFile("Player", pytest.fail).load()
    assert (state.keepsake, len(state.relics)) == (None if is_daily else "sickle", 2)
    assert is_daily or state.relics[0] == "sickle"
