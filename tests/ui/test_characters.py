"""Cog and Vesper speak as themselves. Ids and the papers' terms stay in the full overlay."""

import random
import re
from dataclasses import replace
from functools import cache

import pygame
import pytest

from game.core.models.coaching import LearningReport
from game.core.records.claims import Believed, Claim
from game.modes import MODES
from game.storage.folders import shipped
from game.storage.settings import Settings
from game.ui.board import overlay as board_overlay
from game.ui.board import rival_panel
from game.ui.board import voice as board_voice
from game.ui.board.rival_voice import MOVES, rivals_line
from game.ui.drawing.canvas import Canvas
from game.ui.duel import overlay as duel_overlay
from game.ui.duel.exchange import Judgement, judge
from game.ui.duel.profiles import label_of, matches_of
from game.ui.looks import LOOKS
from game.ui.scenes.fight import FightScene
from game.ui.scenes.help import HelpScene
from game.ui.scenes.learning import LearnedScene
from game.ui.scenes.result import ResultScene
from game.ui.scenes.scene import Stack
from tests.courses import scenario_file
from tests.random_play import play_in_streaks, session_of

SHORT_DUEL = shipped("data", "scenarios", "short-duel.yaml")
JARGON = re.compile(
    r"\b(TAP|P\d+)\b|(?i:\b(implant|cdms|(po)?mdp|equilibrium|generalist|oracle|scripted|agent"
    r"|profiles?|beliefs?|alerts?|features|policy|monitor|(anti|answer)-\w+"
    r"|(script|learned|style)[- ]\d+)\b(?!%))"
)
NEUTER = re.compile(r"\b(It|[Ii]ts|fooled it)\b")
GREETING = Claim(
    "My notes say that after you focus you volley: 6 times in 6. They also say that you "
    "overlook fire. Shall we begin?"
)


def fights():
    """Each built-in agent, in each kind of fight that it can play, for so many turns."""
    kinds = {
        "boss": [(None, 12)],
        "board": [(scenario_file("eclipse"), 4), (scenario_file("gate"), 4)],
        "duel": [(None, 99), (SHORT_DUEL, 99)],
    }
    for mode, scenarios in kinds.items():
        agents = [agent.name for agent in MODES[mode].agents] + ["script-1"] * (mode == "duel")
        for scenario, turns in scenarios:
            name = scenario.stem if scenario else mode
            yield from (pytest.param(mode, scenario, a, turns, id=f"{name}-{a}") for a in agents)


class Page(Canvas):
    """It keeps all that is written, and paints none of it."""

    def __init__(self):
        super().__init__(pygame.Surface((960, 540)))
        self.lines = []

    def text(self, text, box, *_, **__):
        self.lines.append(text)
        return box

    def sprite(self, *_, **__):
        pass


def written(draw):
    draw(page := Page())
    return " ".join([*page.lines, *(each.text for each in page.explanations)])


def view_of(record):
    (view := LOOKS[record.mode].view(record, Settings())).settle()
    return view


def overlay_of(record, full=False):
    return written(lambda page: view_of(record).draw_overlay(page, full))


def moments(record):
    return [replace(record.until(turn), watched=False) for turn in range(len(record.turns) + 1)]


@cache
def watched(mode, scenario=None, **options):
    (session := session_of(mode, scenario, seed=1, **options)).play_round()
    return session.record


def finale():
    return watched("boss", scenario_file("eclipse"), bot="planner", relics=("greatsword",))


def short_duel():
    return watched("duel", SHORT_DUEL, bot="baiter")


@pytest.mark.parametrize(("mode", "scenario", "agent", "turns"), list(fights()))
def test_no_id_or_papers_term_is_shown_outside_the_full_overlay(mode, scenario, agent, turns):
    session = session_of(MODES[mode].typed_as, scenario, agent=agent, seed=1)
    stack, chance = Stack(), random.Random(1)
    for _ in range(1 + (mode == "duel")):  # In a second duel she has profiles from the first.
        record = play_in_streaks(session, chance, turns)
        scene = FightScene(stack, session)
        for moment in moments(record)[:: 1 + len(record.turns) // 15]:
            scene.view = view_of(moment)
            assert not JARGON.findall(words := written(scene.draw)), words
            if mode == "duel":
                assert not NEUTER.findall(words := overlay_of(moment)), words
        result = ResultScene(stack, session, view_of(record).verdict(), print, [])
        assert not JARGON.findall(words := written(result.draw)), words
        assert mode != "duel" or not NEUTER.findall(words), words
    assert not JARGON.findall(written(HelpScene(stack, LOOKS[mode].against(agent)).draw))


def test_the_full_overlay_keeps_the_ids_and_the_papers_terms():
    assert {"implant-plus", "TAP", "POMDP"} <= set(overlay_of(finale(), full=True).split())
    words = overlay_of(short_duel(), full=True)
    assert "cdms-open" in words and "Profile Manager" in words and JARGON.search(words)


def test_a_learned_plan_is_reported_without_its_id():
    fields = dict.fromkeys(LearningReport.__dataclass_fields__, 1)
    report = LearningReport(**fields | {"name": "learned-1", "best": "anti-ranged", "habits": []})
    words = written(LearnedScene(Stack(), report, is_used=True).draw)
    assert not JARGON.findall(words) and not NEUTER.findall(words)


def test_the_heaviest_weight_of_the_tap_is_the_one_bar_that_leads():
    for moment in moments(finale())[1:-1]:
        (lead,) = (bar for bar in board_overlay.story_of(moment).saw.bars if bar.leads)
        assert lead.share == max(moment.frame.reading.tap.values())


def test_the_match_that_she_acts_on_leads_or_else_the_nearest():
    record = watched("duel", agent="cdms-steady", bot="melee:ranged@12")
    for moment in moments(record)[1:]:
        reading, bars = moment.frame.reading, duel_overlay.story_of(moment).saw.bars
        matches = matches_of(reading)
        assert [bar.leads for bar in bars] == [True] + [False] * (len(bars) - 1)
        assert bars[0].share == matches.get(reading.profile, max(matches.values()))
    for moment in moments(finale())[1:-1]:
        rival = moment.frame.rival
        lead = rival_panel.match_bars(moment.frames, rival)[0]
        assert lead.leads and (lead.share >= rival.threshold) == bool(rival.movement)
        assert rival.movement is None or lead.name == MOVES[rival.movement]


def test_a_filed_profile_is_named_for_what_the_player_did():
    record = watched("duel", agent="cdms", bot="ranged")
    assert label_of(record.stage, record.frames, "P1") == "Archer act"
    assert label_of(record.stage, record.frames[:1], "P1") == "Old act"


def test_the_short_duel_shows_what_she_expects_her_answer_and_what_beats_that():
    # Ward answers melee and loses to shoot, and so on round the circle.
    beaters = {"melee": "shoot", "ranged": "ward", "healer": "strike"}
    matched = [each for each in moments(short_duel())[:-1] if each.frame.reading.answer]
    assert matched
    for moment in matched:
        reading, words = moment.frame.reading, overlay_of(moment)
        chain = rf"I EXPECT +{reading.expected} .* SO I PLAY .* {reading.answer} YOU BEAT THAT WITH"
        assert re.search(rf"{chain} +{beaters[reading.expected]}", words), words


def test_cog_gives_one_instruction_and_names_the_ability_that_it_is_for():
    set_ups = [m for m in moments(finale())[:-1] if board_voice.set_up_in(m.stage, m.frame)]
    named = 0
    for moment in set_ups:
        story, finish = board_overlay.story_of(moment), moment.frame.insight.finish
        assert re.fullmatch(r"(An experiment! )?[^.!]{1,70}!", story.move.why)
        assert story.move.about in moment.stage.set_ups.values()
        if found := re.search(r"for your (\w+)", story.expect):
            assert found[1] == finish.move[-1].ability and found[1] in moment.frame.held
            named += 1
    assert named


def test_an_unchanged_move_has_no_line_about_not_knowing_the_player():
    changed = set()
    for moment in moments(watched("boss", bot="melee:ranged@9"))[:20]:
        plan = moment.frame.plan
        if "Without knowing you" in (words := overlay_of(moment)):
            assert plan.uninformed != plan.action and f"you: {plan.uninformed}" in words
        changed.add("Without knowing you" in words)
    assert changed == {True, False}


def test_cog_reacts_to_a_set_up_that_is_sprung_and_to_one_that_is_wasted():
    said = {True: set(), False: set()}
    careless = watched("boss", scenario_file("tide"), bot="careless", relics=("greatsword",))
    for moment in moments(finale())[1:-1] + moments(careless)[1:-1]:
        line = board_voice.reaction(moment)
        assert bool(line) == bool(board_voice.set_up_in(moment.stage, moment.frames[-2]))
        said[moment.trace[len(moment.turns) - 1]["sprung"] > 0] |= {line} - {""}
    assert min(map(len, said.values())) >= 2 and not said[True] & said[False]


def test_vesper_speaks_on_every_turn_of_the_finale_and_when_a_duel_turns():
    lines = [rivals_line(moment, Claim()) for moment in moments(finale())]
    assert all(lines) and len(set(lines)) >= 4 and any(line.facts for line in lines)
    fooled = [
        m for m in moments(short_duel())[1:-1] if judge(m.stage, m.turns[-1]) is Judgement.FOOLED
    ]
    assert view_of(fooled[0]).speech.startswith(view_of(fooled[0]).voice.reaction(fooled[0]))
    assert view_of(fooled[0]).voice.reaction(fooled[0]).facts


def test_cog_opens_with_a_blind_spot_that_it_remembers():
    start = finale().until(0)
    insight = replace(start.frame.insight, notices={"hazards": 0.1, "threats": 0.9})
    speech = board_voice.opening(replace(start, frames=[replace(start.frame, insight=insight)]))
    assert "I remember that you overlook fire, pits and collisions." in speech
    assert speech.facts == (Believed("notices", "hazards", 0.1, 1),)
    assert "remember" not in view_of(start).speech


def test_a_long_greeting_is_said_whole_by_vesper_and_only_before_the_first_turn():
    for turn in 0, 1:
        duel, board = view_of(short_duel().until(turn)), view_of(finale().until(turn))
        duel.greeting = board.greeting = GREETING
        assert (GREETING in written(duel.draw_fight)) == (turn == 0)
        board_overlay.draw_overlay(page := Page(), board.record, False, True, GREETING)
        assert (GREETING in " ".join(page.lines)) == (turn == 0)
        assert board.speech != GREETING  # That would be put in Cog's mouth.
