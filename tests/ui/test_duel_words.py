"""What the duel's screen says, held against what its records show."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pygame
import pytest

from game.core.game import Game
from game.core.players.own_class import load_classes
from game.core.records.replay import read_replay
from game.core.setup import Setup
from game.duel.records.turns import Move
from game.modes import MODES
from game.storage.settings import Settings
from game.ui.drawing import flourishes
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import OPEN_STAGE, STAGE
from game.ui.duel import diagram
from game.ui.duel.animation import Animation
from game.ui.duel.cards import cards, matchups
from game.ui.duel.clash import guess_and_move
from game.ui.duel.court import Court
from game.ui.duel.exchange import Judgement, judge, likeliest
from game.ui.duel.lessons import LESSONS
from game.ui.duel.overlay import story_of
from game.ui.duel.view import DuelView
from game.ui.fight.story import Hidden
from game.ui.input.intents import Slot
from game.ui.looks import LOOKS
from game.ui.scenes.lesson import LessonScene
from tests.games import begun

LEVELS = ("cdms-easy", "cdms-steady", "cdms-plus")


def begin(agent, **options):
    setup = Setup("duel", agent, guest=True, **options)
    return begun(Game.of(MODES["duel"], setup), print)


@cache
def played(agent, actions=(), **options):
    """The player's actions, or else a bot's whole duel."""
    play = begin(agent, **options)
    for action in actions:
        if not play.record.over:
            play.step(action)
    if not actions:
        play.skip_to(999)
    return play.record


def moments(record):
    """The record as it stood after each turn."""
    for count in range(1, len(record.turns) + 1):
        yield replace(record, frames=record.frames[: count + 1], turns=record.turns[:count])


def written(record, full):
    canvas, lines = Canvas(pygame.Surface((960, 540))), []
    canvas.text = lambda text, box, *_, **__: lines.append(text) or box
    view = DuelView(record, Settings())
    view.settle()
    view.draw_fight(canvas)
    view.draw_overlay(canvas, full)
    return " ".join([*lines, *(each.text for each in canvas.explanations)])


@pytest.mark.parametrize("agent", LEVELS)
def test_matches_are_live_from_the_first_move_with_the_bar_that_it_raised(agent):
    first, *_, last = moments(played(agent, ("strike", "strike", "shoot"), seed=1))
    for record, name, profile in ((first, "Swordsman", "physical"), (last, "Archer", "ranged")):
        (raised,) = (bar for bar in story_of(record).saw.bars if bar.rise)
        assert (raised.name, raised.share) == (name, record.frame.reading.matches[profile])
    assert story_of(first).saw.summary == "You fight like a swordsman."


def test_a_repeated_move_marks_no_bar_that_stood_still_and_is_counted_in_the_grounds():
    for record in list(moments(played("cdms-plus", ("strike",) * 5, seed=3)))[1:]:
        assert not any(bar.rise for bar in story_of(record).saw.bars)
    assert story_of(record).expect.endswith("on 4 of 4 turns.")


def test_the_papers_rival_shows_the_counts_that_it_has_and_claims_no_forecast():
    story = story_of(played("cdms", ("strike", "shoot"), seed=1))
    assert {bar.name: bar.share for bar in story.saw.bars if bar.share} == {
        "physical": 0.5,
        "ranged": 0.5,
    }
    assert "no forecast" in story.expect and story.move.instead is None


STOPPED, IDLE = Move("volley", "interrupts", 0, 0, 0), Move("guard", None, 0, 0, 0)
STRIKE, VOLLEY = Move("strike", None, 31, 0, 0), Move("volley", None, 140, 0, 0)


@pytest.mark.parametrize(
    ("guess", "system", "yours", "its", "verdict"),
    [
        ("strike", "reply", STRIKE, STOPPED, Judgement.OVERCOME),  # Interrupting its volley.
        ("strike", "reply", IDLE, VOLLEY, Judgement.LUCKY),  # Being hit by one.
        ("volley", "reply", STOPPED, STRIKE, Judgement.READ),
        ("strike", "reply", VOLLEY, IDLE, Judgement.FOOLED),
        ("volley", "equilibrium", STOPPED, STRIKE, Judgement.RIGHT_UNUSED),
        ("strike", "equilibrium", VOLLEY, IDLE, Judgement.WRONG_UNUSED),
        (None, "script-1", VOLLEY, IDLE, Judgement.WON),
    ],
)
def test_the_verdict_follows_from_forecast_reply_and_outcome(guess, system, yours, its, verdict):
    record = played("cdms-plus", ("strike",), seed=1)
    turn = replace(
        record.turns[0],
        deeds=(yours, its),
        system=system,
        forecast={guess: 1.0} if guess else {},
        expected={"strike": "physical", "volley": "ranged", None: None}[guess],
        plan=None,
    )
    assert verdict.value in written(replace(record, turns=[turn]), full=False)


@pytest.mark.parametrize("agent", LEVELS[1:])
@pytest.mark.parametrize("bot", ["trickster", "melee:ranged@12"])
def test_every_story_names_the_forecast_and_the_move_on_record(agent, bot):
    for record in moments(played(agent, bot=bot, seed=2)):
        story, turn = story_of(record), record.turns[-1]
        guess, chance = max(turn.forecast.items(), key=lambda each: each[1])
        assert f"{guess} ({chance:.0%})" in story.expect
        assert not record.frames[-2].options[guess].refusal
        assert (story.move.action, story.move.instead) == (turn.deeds[1].action, turn.blind_action)
        assert turn.plan.chances[story.move.action] > 0
        assert ("safe mix" in story.move.why) == (turn.system == "equilibrium")
        if turn.system == "equilibrium":
            assert story.move.instead == story.move.action
        elif story.move.why.endswith(f"s {guess}.") and turn.player_action == guess:
            assert turn.deeds[0].stopped


def test_a_guess_that_was_right_only_in_kind_says_so():
    record = played("cdms-plus", ("strike",), seed=1)
    turn = replace(record.turns[0], deeds=(STOPPED, STRIKE))
    alike, unlike = (replace(turn, forecast={guess: 1.0}) for guess in ("shoot", "guard"))
    assert guess_and_move(record.stage, alike).endswith("volley: the same kind of move.")
    assert guess_and_move(record.stage, unlike) == "She expected guard, and you chose volley."


def test_against_endless_guarding_the_move_is_explained_by_the_forecast_of_a_guard():
    record = played("cdms-plus", ("guard",) * 14, seed=1)
    for moment in list(moments(record))[8:]:
        story = story_of(moment)
        assert story.expect.startswith("I expected you to guard")
        assert "anti-" not in written(moment, full=False)
        if moment.turns[-1].system != "equilibrium":
            assert "If you guard, that cannot" in story.move.why or "I vary" in story.move.why


@pytest.mark.parametrize("agent", LEVELS)
def test_every_level_says_that_it_read_a_plain_loop(agent):
    loop, calls = ("focus", "volley", "focus", "volley", "energize") * 5, []
    for record in (played(agent, loop, seed=seed) for seed in range(10)):
        for before, turn in zip(record.frames, record.turns, strict=False):
            assert not before.options[likeliest(turn.forecast)].refusal
        calls += [judge(record.stage, t) for t in record.turns[10:] if t.player_action == "volley"]
    assert calls.count(Judgement.READ) > 0.8 * len(calls)


def test_nothing_is_claimed_for_a_rival_that_gives_no_reasons(tmp_path):
    source = "class Dice:\n    def act(self, view):\n        return view.random.choice(view.legal)"
    (tmp_path / "mine.py").write_text(source)
    spec = f"{tmp_path / 'mine.py'}:Dice"
    play = begin(spec, bot="melee", own_agents=load_classes([spec]))
    play.skip_to(10)
    for record in moments(play.record):
        story = story_of(record)
        assert (story.saw, story.expect, story.move.why, story.move.instead) == (
            None,
            None,
            "",
            None,
        )
        assert judge(record.stage, record.turns[-1]) in (
            Judgement.WON,
            Judgement.EVEN,
            Judgement.LOST,
        )
        assert DuelView(record, Settings()).speech == ""


def test_a_script_that_is_named_after_a_class_is_not_said_to_answer_a_forecast():
    record = played("cdms", ("strike",))
    assert "ranged" in record.stage.styles
    renamed = replace(record, turns=[replace(record.turns[0], system="ranged")])
    assert story_of(renamed).move.why.startswith("An old routine of mine.")


@pytest.mark.parametrize("agent", LEVELS)
def test_only_the_easy_rival_shows_its_plan_before_the_player_chooses(agent):
    record, is_easy = played(agent, bot="melee", seed=1), agent == "cdms-easy"
    for frame, turn in zip(record.frames, record.turns, strict=False):
        assert (frame.forecast, frame.plan) == (
            (turn.forecast, turn.plan) if is_easy else ({}, None)
        )
    assert isinstance(story_of(begin(agent).record).expect, Hidden) != is_easy


@pytest.mark.parametrize("agent", ["cdms", "cdms-plus"])
@pytest.mark.parametrize("full", [False, True])
def test_the_screen_does_not_depend_on_the_system_or_the_weights_of_the_coming_move(agent, full):
    for record in list(moments(played(agent, bot="trickster", seed=1)))[::4]:
        other = replace(record.frame.reading, system="other", weights={"other": 1.0})
        frame = replace(record.frame, reading=other)
        turns = [*record.turns[:-1], replace(record.turns[-1], after=frame)]
        changed = replace(record, frames=[*record.frames[:-1], frame], turns=turns)
        assert written(changed, full) == written(record, full)


def test_an_early_loss_past_the_alert_line_and_the_reply_are_shown_as_they_are():
    record = played("cdms-plus", ("strike",), seed=1)
    frame = replace(record.frame, reading=replace(record.frame.reading, performance=-140))
    words = diagram.alert_state(replace(record, frames=[record.frames[0], frame]))
    assert words == "Below -100, but she raises no alert before turn 8."
    duel = played("cdms-plus", bot="trickster", seed=2)
    replied = next(each for each in moments(duel) if each.turns[-1].system == "reply")
    assert f"reply {replied.frames[-2].reading.weights['reply']:.0f}" in written(replied, True)


def test_a_card_shows_what_it_beats_and_what_beats_it():
    record = played("cdms-plus", ("guard",), seed=1)
    bar = {Slot(n): card.name for n, card in enumerate(record.stage.actions)}
    glows = {card.name: card.glow for card in cards(record.stage, record.frame, bar, "strike")}
    assert glows["shoot"] == glows["volley"] != glows["guard"] == glows["retreat"]
    assert sum(map(bool, glows.values())) == 4
    assert matchups(record.stage, "strike") == (
        "It interrupts shoot and volley.",
        "Stopped by retreat and guard.",
    )


def test_no_number_covers_another_or_a_fighters_health():
    canvas = Canvas(pygame.Surface((960, 540)))
    court = Court(canvas, STAGE)
    for record in moments(played("cdms-plus", bot="healer", seed=1)):
        show = Animation(record.stage, record.frames[-2], record.turns[-1])
        plates = court.plates(record.stage, record.frame)
        boxes = flourishes.popup_boxes(canvas, show, court.locate, OPEN_STAGE, plates)
        assert not any(a.overlap(b) for a, b in combinations([*plates, *boxes], 2))


def test_a_replay_of_the_release_shows_what_it_recorded():
    path = Path(__file__).parents[1] / "samples" / "replay-1-duel.json.gz"
    for record in moments(read_replay(path, MODES).rounds[0]):
        story, turn = story_of(record), record.turns[-1]
        assert all(bar.share == record.frame.reading.belief[bar.name] for bar in story.saw.bars)
        assert (story.move.action, story.move.instead) == (turn.deeds[1].action, None)
        assert f"Forecast: {turn.expected}" in written(record, full=True)


def test_in_the_lesson_the_player_is_soon_read_and_then_fools_the_rival(user):
    """At five seconds a turn, a minute is 12 turns."""
    for seed in range(40):
        play = begin(LOOKS["duel"].teacher, seed=seed)
        scene, record, ends = LessonScene(user.stack, play), play.record, []
        slots = {card.name: Slot(n) for n, card in enumerate(record.stage.actions)}
        scene.handle(slots["lunge"])
        assert not record.turns  # It is not one of the first three cards.
        while scene.teacher.learned < len(LESSONS) - 1:
            assert not record.over, (seed, scene.teacher.guide(scene.view).do)
            named = max(("strike", "shoot", "guard"), key=scene.teacher.guide(scene.view).do.rfind)
            scene.handle(slots[named])
            ends += [len(record.turns)] * (scene.teacher.learned - len(ends))
        calls = [judge(record.stage, record.turns[end - 1]) for end in ends[1:]]
        assert calls == [Judgement.READ, Judgement.FOOLED] * 2
        assert ends[1] <= 12 and ends[2] <= 24, (seed, ends)
        assert scene.view.action_for(slots["energize"]) or record.frame.options["energize"].refusal
