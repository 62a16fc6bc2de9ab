"""What the boss fight's screen says, held against what its records show."""

from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

import pygame
import pytest

from game.boss.records import turns
from game.boss.records.stage import stage
from game.core.game import Game
from game.core.players.own_class import load_classes
from game.core.records.replay import Replay, read_replay
from game.core.setup import Setup
from game.modes import MODES
from game.storage.folders import shipped
from game.storage.settings import Settings
from game.ui.boss import voice
from game.ui.boss.account import story_of
from game.ui.boss.animation import Animation
from game.ui.boss.board import Board
from game.ui.boss.cards import cards
from game.ui.boss.cast import ALLY, BOSS, PLAYER, ally_preview, with_short_names
from game.ui.boss.labels import Labels
from game.ui.boss.lessons import LESSONS
from game.ui.boss.prompt import escape, outcome
from game.ui.boss.view import BossView
from game.ui.drawing import flourishes
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import OPEN_STAGE, STAGE
from game.ui.input.intents import Command, Seek, Slot
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.replay import ReplayScene
from tests.boss.sandbox import Sandbox
from tests.games import begun

MIRE = shipped("data", "scenarios", "mire.yaml")
WAYS = {"north": Command.UP, "south": Command.DOWN, "west": Command.LEFT, "east": Command.RIGHT}


def begin(**options):
    return begun(Game.of(MODES["boss"], Setup("boss", guest=True, **options)), print)


@cache
def watched(**options):
    play = begin(**options)
    play.skip_to(999)
    return play.record


def moments(record):
    """The record as it stood before each turn."""
    for count in range(len(record.turns)):
        yield replace(
            record, frames=record.frames[: count + 1], turns=record.turns[:count], over=False
        )


def approach(frame):
    x, y = frame.units[BOSS].tile
    ways = [way for way in WAYS if not frame.options[way].refusal]

    def gap(way):
        across, down = frame.options[way].destination
        return abs(across - x) + abs(down - y)

    return min(ways, key=gap, default="wait")


@pytest.mark.parametrize("seed", range(4))
def test_set_ups_between_fireballs_are_teamwork_and_no_change_of_style(seed):
    play = begin(seed=seed, difficulty="easy")
    record = play.record
    while not record.over:
        usable = [n for n in ("cyclone", "fireball") if not record.frame.options[n].refusal]
        play.step(usable[0] if usable else approach(record.frame))
    lines = [remark.line for remark in voice.remarks(record)]
    assert not any("changed" in line or "up close" in line for line in lines)
    assert sum(line.startswith("Teamwork") for line in lines) == 1
    expectations = [story_of(moment).expect for moment in moments(record)]
    assert "You will use fireball, and cyclone to set up combos for me." in expectations


@pytest.mark.parametrize("bot", ["melee:ranged@15", "ranged:healer@10:melee@20"])
def test_it_names_a_style_only_when_sure_and_never_twice_running(bot):
    record = watched(bot=bot)
    said = [remark for remark in voice.remarks(record) if "Teamwork" not in remark.line]
    assert len(said) >= 2
    for remark in said:
        (style,) = (each for each in record.stage.styles if voice.habit(each) in remark.line)
        assert record.frames[remark.turn].reading.belief[style] >= 0.7
    assert all(later.turn - earlier.turn >= 4 for earlier, later in pairwise(said))


@pytest.mark.parametrize("agent", ["implant-plus", "implant-tap", "scripted-adaptive"])
def test_the_story_is_the_records_on_every_turn(agent):
    for moment in moments(watched(bot="melee:ranged@15", agent=agent)):
        story, frame = story_of(moment), moment.frame
        assert all(bar.share == frame.reading.tap[bar.name] for bar in story.saw.bars)
        last = {turn.player_action for turn in moment.turns[-1:]} - {"walk", "wait"}
        assert {bar.name for bar in story.saw.bars if bar.rise} == last
        if "% sure" in story.expect:
            style, chance = max(frame.reading.belief.items(), key=lambda each: each[1])
            assert f"({style}, {chance:.0%} sure)" in story.expect
        if frame.units[ALLY].health:
            assert story.move.action == frame.plan.action
            assert story.move.instead in (None, frame.plan.action, frame.plan.uninformed)
        speech = BossView(moment, Settings()).speech
        assert not ("You fight" in speech and "not sure" in story.expect)
        assert "So:" not in speech or f"So: {frame.plan.action}, not " in speech


@pytest.mark.parametrize("agent", ["own", "random", "scripted", "implant", "implant-blind"])
def test_nothing_is_claimed_for_an_ally_that_shows_no_use_of_the_player(agent, tmp_path):
    options = {"agent": agent}
    if agent == "own":
        source = (
            "class Dice:\n    def act(self, view):\n        return view.random.choice(view.legal)"
        )
        (tmp_path / "mine.py").write_text(source)
        spec = f"{tmp_path / 'mine.py'}:Dice"
        options = {"agent": spec, "own_agents": load_classes([spec])}
    play = begin(bot="melee", **options)
    play.skip_to(15)
    for moment in moments(play.record):
        story, view = story_of(moment), BossView(moment, Settings())
        assert (story.saw, story.expect, story.move.instead, view.speech) == (None, None, None, "")
        assert view.gist().startswith("Shows no use of your style.")


def test_a_change_of_target_names_the_foe_that_the_ally_then_has():
    named = []
    for seed in range(4):
        record = watched(bot="ranged", seed=seed)
        foes = with_short_names(record.stage).units
        for moment, after in zip(moments(record), record.frames[1:], strict=False):
            has_any_fallen = any(unit.health <= 0 for unit in after.units)
            if "turns me" in why_of(moment) and not has_any_fallen:
                named.append(
                    f"turns me to {foes[after.units[ALLY].target].name} " in why_of(moment)
                )
    assert named and all(named)


@pytest.mark.parametrize("bot", ["melee", "ranged", "healer"])
def test_a_plain_hit_comes_with_a_reason_that_the_record_bears_out(bot):
    plain = [each for each in moments(watched(bot=bot)) if why_of(each).startswith("This hits")]
    assert plain
    for moment in plain:
        plan, reason = moment.frame.plan, why_of(moment).partition(". ")[2]
        named = [name for name in plan.values if f" {name}" in reason]
        assert reason
        if "too far off" in reason:
            assert named[0] in plan.out_of_range
        if "rate that above" in reason or "ahead of" in reason:
            assert plan.values[plan.action] > plan.values[named[0]]


def why_of(record):
    return getattr(story_of(record).move, "why", "")


def test_the_oracle_says_that_it_was_told():
    play = begin(bot="ranged", agent="oracle")
    story = story_of(play.record)
    assert (story.saw, story.expect) == (None, "You will fight from afar. I was told so.")


def test_an_exploring_move_is_not_counted_as_changed_for_the_player():
    record = watched(bot="melee:ranged@15")
    assert int(BossView(record, Settings()).verdict().facts["moves changed for you"]) > 0
    frames = [replace(each, plan=replace(each.plan, explored=True)) for each in record.frames]
    explorer = replace(record, frames=frames)
    assert BossView(explorer, Settings()).verdict().facts["moves changed for you"] == "0"
    move = story_of(next(moments(explorer))).move
    assert "exploring" in move.why and move.instead is None


def test_a_preview_includes_the_combo_that_the_allys_announced_move_finishes():
    box = Sandbox("P.BA ....")
    frame, scene = box.frame_with("slash"), stage(box.scenario)
    assert cards(scene, frame, {Slot(0): "snowblast"})[0].number == "35!"  # 5, and 30 to shatter.
    assert outcome(scene, frame, "snowblast")[0] == "B -5. Then A's slash: SHATTER! B -50."
    box.turn("snowblast", "slash")
    assert box.boss.health == 500 - 5 - 50


def test_a_killing_blow_promises_no_combo_and_no_move_of_the_ally():
    box = Sandbox(".PBA ....")
    box.turn("wait", "snowblast")
    assert box.frame.options["slash"].combo == "Shatter"
    box.boss.health = 20
    frame = box.frame_with("slash")
    assert (frame.options["slash"].combo, ally_preview(frame, "slash")) == (
        None,
        turns.AllyPreview(),
    )


@pytest.mark.parametrize("options", [{"bot": "healer"}, {"bot": "stormcaller", "scenario": MIRE}])
def test_the_preview_of_the_allys_move_is_what_it_then_does_unless_luck_steps_in(options):
    record, checked = watched(**options), 0
    for frame, turn in zip(record.frames, record.turns, strict=False):
        hits = [e for e in turn.events if isinstance(e, turns.Hit) and not e.status]
        if turn.player_action != "walk" and not any(hit.doubled for hit in hits):
            promised = sum(amount for _, amount in ally_preview(frame, turn.player_action).damage)
            assert promised == sum(hit.amount for hit in hits if hit.actor == ALLY)
            checked += 1
    assert checked > 10


@pytest.mark.parametrize("options", [{"bot": "melee"}, {"bot": "stormcaller", "scenario": MIRE}])
def test_on_a_busy_turn_no_label_or_number_covers_another(options):
    canvas = Canvas(pygame.Surface((960, 540)))
    for moment in list(moments(watched(**options)))[1:]:
        show = Animation(moment.stage, moment.frames[-2], moment.turns[-1].events)
        board = Board(canvas, STAGE, moment, show, 0)
        labels = Labels(canvas, OPEN_STAGE, board)
        labels.draw(None, "You have changed! You fight from afar. So: cyclone, not snowblast.")
        fixed = [*labels.plates, *labels.placed]
        boxes = flourishes.popup_boxes(canvas, show, board.dungeon.centre, OPEN_STAGE, fixed)
        for time in (popup.at for popup in show.popups):
            shown = [
                box for box, popup in zip(boxes, show.popups, strict=True) if popup.is_on(time)
            ]
            assert not any(a.overlap(b) for a, b in combinations([*fixed, *shown], 2))


@pytest.mark.parametrize(
    ("mode", "chosen", "shown"),
    [
        ("boss", "hard", "hard"),
        ("boss", None, "normal"),
        ("duel", "easy", "easy"),
        ("duel", None, "hard"),
    ],
)
def test_the_difficulty_is_in_the_headline(user, monkeypatch, mode, chosen, shown):
    view, canvas, written = user.fight(mode, difficulty=chosen).view, user.window.canvas, []
    monkeypatch.setattr(canvas, "text", lambda text, box, *_, **__: written.append(text) or box)
    view.draw_headline(canvas)
    assert shown in written


def test_a_replay_of_the_release_shows_what_it_recorded_on_every_turn(user):
    whole = read_replay(
        Path(__file__).parents[1] / "samples" / "replay-1-boss.json.gz", MODES
    ).rounds[0]
    user.stack.push(scene := ReplayScene(user.stack, Replay(1, [whole], {})))
    for turn, frame in enumerate(whole.frames[:-1]):
        scene.handle(Seek(turn))
        user.stack.settings.overlay = ("simple", "full")[turn % 2]
        user.press("F2")  # Bound to nothing; any input brings a frame.
        story = story_of(scene.view.record)
        assert not frame.units[ALLY].health or story.move.action == frame.plan.action
        if scene.view.record.frame.reading.use:
            assert all(bar.share == frame.reading.tap[bar.name] for bar in story.saw.bars)
    assert story.saw


def obeying(words, record, attack):
    """The move of a player who does just what the lesson says."""
    frame = record.frame
    usable = [name for name, option in frame.options.items() if not option.refusal]
    if "Take a step" in words:
        return approach(frame)
    if "hatching" in words:
        return next(
            n for n in usable if frame.options[n].destination not in (None, *frame.threat.tiles)
        )
    named = [card.name for card in record.stage.abilities if f" {card.name}" in words]
    wanted = named[0] if named else attack
    return wanted if wanted in usable else approach(frame)


@pytest.mark.parametrize("attack", ["slash", "fireball"])
@pytest.mark.parametrize("seed", range(3))
def test_each_step_of_the_lesson_really_happens_within_one_fight(user, seed, attack):
    play = begin(seed=seed, difficulty="easy")
    scene, record, ends = LessonScene(user.stack, play), play.record, []
    intents = {card.name: Slot(n) for n, card in enumerate(record.stage.abilities)} | WAYS
    while scene.teacher.learned < len(LESSONS):
        assert not record.over, scene.teacher.guide(scene.view).do
        scene.handle(
            intents.get(obeying(scene.teacher.guide(scene.view).do, record, attack), Command.WAIT)
        )
        ends += [len(record.turns)] * (scene.teacher.learned - len(ends))
    _, _, read, combo, dodge, change = ends
    assert max(record.frames[read].reading.belief.values()) >= 0.7
    assert any(isinstance(e, turns.Combo) for e in record.turns[combo - 1].events)
    assert escape(record.stage, record.frames[dodge - 1])
    hits = [e for e in record.turns[dodge - 1].events if isinstance(e, turns.Hit)]
    assert not any((hit.actor, hit.target) == (BOSS, PLAYER) for hit in hits)
    assert scene.view.speech.startswith("You have changed!") and change == len(record.turns)
