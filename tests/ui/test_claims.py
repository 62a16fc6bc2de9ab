"""All that is said about the player is checked against the record of the fight.

The checks work from the trace and the frames, and use none of the code that made the facts.
"""

import random
import re
from dataclasses import replace
from itertools import pairwise, takewhile

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from game.core.host import Host
from game.core.records import claims as facts
from game.core.records.replay import EXPEDITION
from game.core.rules.engine import INTERPRETED
from game.core.session import Session
from game.core.setup import Setup
from game.expedition.autoplay import play_stage
from game.expedition.course_file import DUEL
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.expedition.state import EncounterResult
from game.modes import MODES
from game.storage.folders import shipped
from game.storage.settings import Settings
from game.ui.board import overlay as board_overlay
from game.ui.board import voice as board_voice
from game.ui.board.rival_voice import rivals_guess, rivals_line
from game.ui.boss import account as boss_account
from game.ui.duel import overlay as duel_overlay
from game.ui.duel.clash import guess_and_move
from game.ui.expedition import words
from game.ui.fight.story import Hidden, Move
from game.ui.looks import LOOKS
from tests.courses import LONG_NIGHT, THRONE_ROAD, scenario_file
from tests.random_play import play_in_streaks, session_of

ALL_RELICS = {1: THRONE_ROAD.common.relics, 2: LONG_NIGHT.common.relics}  # By abilities a turn.
STORIES = {"boss": boss_account, "board": board_overlay, "duel": duel_overlay}
# Sentences with "you" in them that tell of no act, habit or reading of the player's.
NO_CLAIM = re.compile(
    r"[Ss]how me how you fight|Fight your way|I cannot see your relics"
    r"|I count your moves|Shows no use of your style|Not sure of your style|make no forecast"
    r"|Follows the class that you use most|have not seen you use an ability|The score is your"
    r"|You fell|You held out|you cannot read|until I have notes on you|learned from your own duels"
    # What the agent's own move does.
    r"|(sets up( a combo for)?|This turn,) your \w+|combo set-up for you|This (heals|shields) you"
    r"|^What it does:"
    r"|combo that you set up|^If you \w+|to hit you|all that you might do|pays against you here"
)


def said_in(record):
    """Every sentence that is shown at this point of a fight."""
    look = LOOKS[record.mode]
    view, story = look.view(record, Settings()), STORIES[record.mode].story_of(record)
    yield from (view.speech, view.gist(), story.saw.summary if story.saw else None)
    yield None if isinstance(story.expect, Hidden) else story.expect
    yield story.move.why if isinstance(story.move, Move) else None
    if record.mode == "board" and record.frame.rival:
        yield rivals_guess(record, len(record.frames))
        yield rivals_line(record, facts.Claim())
    if record.mode == "duel" and record.turns and record.turns[-1].expected:
        yield guess_and_move(record.stage, record.turns[-1])
    if record.over:
        yield from (view.verdict().reason, view.verdict().earned)
        yield from (moment.words for moment in look.moments(record))


def movement_on(record, turn):
    frame = record.frames[turn - 1]
    start, rival = frame.unit(0).tile, frame.unit(5)
    first = record.trace[turn - 1]["player_move"].split()[0]
    if first in frame.held:  # An ability came before the move, and may have moved the player.
        events = takewhile(lambda event: event.kind != "attacked", record.turns[turn - 1].events)
        walks = [event.tiles for event in events if (event.kind, event.unit) == ("walked", 0)]
        start, end = walks[0] if walks else (start, start)
    else:
        end = ord(first[0]) - ord("a"), int(first[1]) - 1
    if end == start:
        return "still"
    before, after = (abs(x - rival.tile[0]) + abs(y - rival.tile[1]) for x, y in (start, end))
    return "around" if after == before else "away" if after > before else "closer"


def used_on(traced):
    """The player's abilities on this turn, among other words."""
    return traced.get("player_move", traced["player_action"]).split()


def cue_holds(record, cue, turn):
    kind, _, text = cue.partition(": ")
    earlier, frame = record.trace[: turn - 1], record.frames[turn - 1]
    moves = ["-", *(each["player_action"] for each in earlier)]
    its = earlier[-1]["agent_action"] if earlier else "-"
    if kind.startswith("last"):
        return moves[-int(kind.split()[1]) :] == text.split()
    if kind in ("", "always"):
        return True
    return (
        text
        == {
            "rival": its,
            "both": f"{moves[-1]} {its}",
            "distance": record.stage.distances[frame.distance],
            "statuses": " ".join(frame.fighters[0].statuses),
        }[kind]
    )


def combo_hits(record, turn, hero):
    events = record.turns[turn - 1].events
    if record.mode == "board":
        causes = "combo", "snare", "goad"
        return [e.amount for e in events if e.kind == "hit" and e.name in causes]
    hits = [e for e in events if e.kind in ("combo", "hit")]
    return [b.amount for a, b in pairwise(hits) if a.kind == "combo" and b.actor == hero]


def lead_after(record, turn):
    if not turn:
        return record.stage.health_of(0) - record.stage.health_of(1)
    return record.trace[turn - 1]["player_health"] - record.trace[turn - 1]["npc_health"]


def amounts_allowed(record, measure, turn):
    if measure == "changed":
        plan, reading = record.frames[turn - 1].plan, record.frames[turn - 1].reading
        knows = reading.use == "told" or (bool(reading.use) and any(reading.tap.values()))
        return [knows and not plan.explored and plan.action != plan.uninformed]
    if measure == "sprung":
        return [record.trace[turn - 1]["sprung"] > 0]
    if measure.startswith("guessed "):
        guess = record.frames[turn - 1].rival.movement
        return [bool(guess) and (guess == movement_on(record, turn)) == measure.endswith("right")]
    if measure == "score":
        return [lead_after(record, turn) - lead_after(record, turn - 1)]
    if measure == "exchange":
        yours, its = record.turns[turn - 1].deeds
        return [its.dealt - yours.dealt + its.healed - yours.healed]
    hits = combo_hits(record, turn, 0 if measure.startswith("your") else 1)
    return [sum(hits)] if measure.endswith("s") else hits


def was_shown(record, effect, amount, turn):
    """By the relics that the player really had."""
    if effect == "damage":
        return amount in [e.amount for e in record.turns[turn - 1].events if e.kind == "hit"]
    relics = [ALL_RELICS[record.stage.uses][name] for name in record.frames[turn - 1].relics]
    if effect == "grants":
        used = used_on(record.trace[turn - 1])
        return any(name in used for relic in relics for name in relic.grants)
    return amount in [getattr(relic, effect) for relic in relics]


def holds(fact, record, earlier):
    """`earlier` are the same agent's fights before this one."""
    match fact:
        case facts.Played(moves, turns, among, cue, field):
            move_on = (
                movement_on if field == "movement" else lambda r, n: r.trace[n - 1]["player_action"]
            )
            return (
                bool(turns)
                and max(among) <= len(record.turns)
                and turns == tuple(n for n in among if move_on(record, n) in moves)
                and all(cue_holds(record, cue, n) for n in among)
            )
        case facts.Remembered(move, cue, count):
            uses = [(r, t) for r in earlier for t in r.trace if t["player_action"] == move]
            return 0 < count <= sum(cue_holds(r, cue, t["turn"]) for r, t in uses) + 1e-3
        case facts.Read(table, name, value, turn):
            past = [t for r in earlier for t in r.trace] + record.trace[: turn - 1]
            was_used = any(name in used_on(t) for t in past)
            is_recorded = getattr(record.frames[turn - 1].reading, table).get(name, 0) == value
            return is_recorded and (table != "tap" or was_used or not value)
        case facts.ProfileInUse(profile, turn):
            return record.frames[turn - 1].reading.profile == profile
        case facts.RivalForecast(moves, None, turn):
            expected = record.trace[turn - 1]["expected"]
            return moves == tuple(c.name for c in record.stage.actions if c.style == expected)
        case facts.RivalForecast(moves, chance, turn):
            is_past = turn <= len(record.turns)
            forecast = record.trace[turn - 1]["forecast"] if is_past else record.frame.forecast
            return chance == pytest.approx(sum(forecast[move] for move in moves))
        case facts.Believed(table, name, chance, turn):
            return getattr(record.frames[turn - 1].insight, table)[name] == chance
        case facts.AllyForecast(move, chance, turn):
            is_past = turn <= len(record.turns)
            held = (
                record.trace[turn - 1]["expected"]
                if is_past
                else record.frame.insight.traced_forecast
            )
            return held[0] == {"move": move, "chance": chance}
        case facts.SetUpForecast(move, chance, turn):
            frame = record.frames[turn - 1]
            is_set_up = frame.snares or any(unit.exposed or unit.goaded for unit in frame.units)
            finish = frame.insight.finish
            return is_set_up and (" ".join(map(str, finish.move)), finish.chance) == (move, chance)
        case facts.Revealed(ability, effect, amount, turn):
            return record.trace[turn - 1]["player_action"] == ability and was_shown(
                record, effect, amount, turn
            )
        case facts.Changed(action, instead, turn):
            plan = record.frames[turn - 1].plan
            is_changed = amounts_allowed(record, "changed", turn) == [True]
            return is_changed and (plan.action, plan.uninformed) == (action, instead)
        case facts.Total(measure, by_turn):
            return all(
                amount in amounts_allowed(record, measure, n) for n, amount in by_turn.items()
            )
        case facts.Met(played, agent_wins):
            over = [each for each in earlier if each.over]
            return (played, agent_wins) == (len(over), sum(each.won for each in over))
    raise AssertionError(f"no check for {fact}")


def check(sentence, record, earlier):
    its = getattr(sentence, "facts", ())
    for fact in its:
        assert holds(fact, record, earlier), (sentence, fact)
    if not its:
        for part in re.split(r"(?<=[.!?]) ", sentence):
            assert not re.search(r"\b[Yy]our?\b", part) or NO_CLAIM.search(part), part
        return
    shares = [getattr(fact, "value", None) or getattr(fact, "chance", None) or 0 for fact in its]
    assert set(re.findall(r"\d+%", sentence)) <= {f"{share:.0%}" for share in shares}, sentence
    for count in re.findall(r"\bon (\d+ of \d+)", sentence):
        assert count in [fact.count for fact in its if isinstance(fact, facts.Played)], sentence
    check_style(sentence, record, earlier)


def check_style(sentence, record, earlier):
    """A style that an ally names, unless told or deduced, is one that the player has used."""
    is_deduced = getattr(record.frame, "insight", None) and record.agent != "implant-last"
    if record.mode == "duel" or record.frame.reading.use == "told" or is_deduced:
        return
    classes = {card.name: card.style for card in record.stage.abilities}
    for fact in (f for f in sentence.facts if isinstance(f, facts.Read) and f.table == "belief"):
        past = [t for r in earlier for t in r.trace] + record.trace[: fact.turn - 1]
        assert fact.name in {classes.get(n) for turn in past for n in used_on(turn)}, sentence


def check_fight(record, earlier=()):
    for turn in range(len(record.turns) + 1):
        for sentence in filter(None, said_in(record.until(turn))):
            check(sentence, record.until(turn), earlier)


SCENARIOS = {
    "boss": [None, shipped("data", "scenarios", "mire.yaml")],
    "board": [scenario_file(name) for name in THRONE_ROAD.encounters],
    "duel": [None],
}
SHORT_DUEL = shipped("data", "scenarios", "short-duel.yaml")
AGENTS = [(name, agent.name) for name, mode in MODES.items() for agent in mode.agents]


@pytest.mark.parametrize(("mode", "agent"), AGENTS)
@settings(max_examples=3, phases=[Phase.generate])
@given(seed=st.integers(0, 10**6))
def test_every_claim_in_a_random_fight_is_borne_out_by_its_record(mode, agent, seed):
    chance = random.Random(f"{mode} {agent} {seed}")
    is_shipped = agent != "implant-blind" or mode == "board"  # Only the Vault has a blind network.
    scenario = chance.choice(SCENARIOS[mode]) if is_shipped else None
    session, earlier = session_of(MODES[mode].typed_as, scenario, agent=agent, seed=seed), []
    for most_turns in 200, 12:
        check_fight(record := play_in_streaks(session, chance, most_turns), earlier)
        earlier.append(record)


@pytest.mark.parametrize("agent", [agent.name for agent in MODES["board"].agents])
def test_every_claim_in_a_random_fight_with_two_abilities_is_borne_out(agent):
    chance = random.Random(agent)
    scenario = scenario_file(chance.choice(LONG_NIGHT.encounters))
    session, earlier = session_of("boss", scenario, agent=agent, seed=1), []
    for _ in range(2):
        check_fight(record := play_in_streaks(session, chance, 4), earlier)
        earlier.append(record)


@pytest.mark.parametrize(
    ("encounter", "relics"),
    [
        ("eclipse", ("greatsword", "anchor", "sickle", "lantern_oil", "pennant")),
        ("tide", ("longbow", "feather", "iron_ball", "blood_pact", "caltrops")),
    ],
)
def test_what_the_ally_says_of_its_set_ups_and_of_relics_that_change_a_rule_holds(
    encounter, relics
):
    options = {"bot": "planner", "relics": relics, "difficulty": "easy"}
    remarks, said = [], []
    for seed in 1, 2, 3:  # A short fight may have no set-up.
        (session := session_of("boss", scenario_file(encounter), seed=seed, **options)).play_round()
        check_fight(record := session.record)
        remarks += [remark.line for remark in board_voice.remarks(record)]
        said += [each for turn in range(len(record.turns)) for each in said_in(record.until(turn))]
    assert any("You carry the" in line for line in remarks)
    assert any(isinstance(f, facts.SetUpForecast) for s in said for f in getattr(s, "facts", ()))


@pytest.mark.parametrize("mode", MODES)
def test_every_claim_about_a_bot_that_wins_is_borne_out(mode):
    scenario = scenario_file("throne") if mode == "board" else None
    session = session_of(MODES[mode].typed_as, scenario, bot="melee:ranged@6", difficulty="easy")
    session.play_round()
    check_fight(session.record)


@pytest.mark.parametrize("bot", ["planner", "careless"])
@pytest.mark.parametrize("trinkets", [("anchor", "gauntlet", "wound"), ("tinderbox", "feather")])
def test_every_deduction_is_borne_out_by_the_relics(bot, trinkets):
    relics = ("longbow", *trinkets)
    session = session_of("boss", scenario_file("quay"), bot=bot, relics=relics, difficulty="easy")
    session.play_round()
    check_fight(session.record)
    said = [remark.line for remark in board_voice.remarks(session.record)]
    assert any("You carry the" in line for line in said)
    assert bot == "careless" or not any("overlook" in line for line in said)


def test_the_ally_says_what_it_has_deduced_and_why():
    heedless = shipped("data", "lab", "board", "heedless.yaml")
    session = session_of(
        "boss", scenario_file("forge"), bot=str(heedless), relics=("longbow", "anchor")
    )
    session.play_round()
    check_fight(session.record)
    said = " ".join(remark.line for remark in board_voice.remarks(session.record))
    assert re.search(r"did 3(×3)? more when you stood still. You carry the Anchor!", said)
    assert "if you overlook my set-ups" in said


@pytest.mark.parametrize("boards", [{}, {"melee": 0.1, "ranged": 0.7, "healer": 0.2}])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_claim_of_the_open_rival_is_borne_out(boards, seed):
    game = session_of("duel", SHORT_DUEL, seed=seed).game
    session = Session(replace(game, scenario=game.scenario.knowing(boards)), record=True)
    chance, earlier, classes, recalled = random.Random(seed), [], [], 0
    for _ in range(7):
        check_fight(record := play_in_streaks(session, chance), earlier)
        earlier.append(record)
        for turn, action in enumerate((each["player_action"] for each in record.trace), 1):
            classes.append(game.scenario.actions[action].style)
            said = duel_overlay.story_of(record.until(turn)).expect
            if found := re.match(r"Earlier you played (\w+), (\w+), and then (\w+)", said):
                assert " ".join(found.groups()) in " ".join(classes)
                assert classes[-2:] == list(found.groups()[:2])
                recalled += 1
        classes.append("|")
    opening = LOOKS["duel"].view(earlier[0].until(0), Settings()).speech
    assert recalled and ("Your style was 70% ranged" in opening) == bool(boards)


def test_the_parts_of_a_short_duels_result_add_up_to_its_score():
    (session := session_of("duel", SHORT_DUEL, bot="baiter")).play_round()
    verdict = LOOKS["duel"].view(session.record, Settings()).verdict()
    assert sum(map(int, re.findall(r" ([+-]\d+) ", verdict.earned))) == -session.record.score


def test_a_false_fact_is_caught():
    session = session_of("duel", bot="melee")
    session.play_round()
    lie = facts.Claim("You lunged on 1 of 1 turns.", facts.Played(("cleanse",), (1,), (1,)))
    for sentence in lie, "You always strike.":
        with pytest.raises(AssertionError):
            check(sentence, session.record, ())


def test_a_habit_is_something_that_the_player_did():
    session, keys = session_of("duel", difficulty="normal"), ["3", "3", "3", "0", "6", "Z"]
    cards = dict(zip("1234567890Z", session.game.scenario.actions, strict=True))
    session.next_round()
    habits = []
    while not session.over:
        session.step(cards[keys[len(session.record.turns) % len(keys)]])
        if session.record.turns[-1].plan.basis == "habit":
            habits.append(duel_overlay.story_of(session.record).expect)
    assert any("lunge" in each for each in habits)
    assert all(
        re.search(r"You made \w+ moves on [2-9] of \d+ recent turns", each) for each in habits
    )
    check_fight(session.record)


@pytest.mark.parametrize("agent", ["cdms-plus", "cdms", "generalist"])
@pytest.mark.parametrize("bot", ["healer", "trickster"])
def test_the_parts_of_a_duels_result_add_up_to_its_score(agent, bot):
    (session := session_of("duel", agent=agent, bot=bot)).play_round()
    verdict = LOOKS["duel"].view(session.record, Settings()).verdict()
    parts = map(int, re.findall(r" ([+-]\d+) ", verdict.earned))
    assert sum(parts) == int(verdict.facts["score"]) == -session.record.score


@pytest.mark.parametrize(
    ("mode", "agent"),
    [
        ("board", "implant-blind"),
        ("boss", "implant-blind"),
        ("boss", "implant"),
        ("duel", "generalist"),
    ],
)
def test_an_agent_with_no_model_of_the_player_is_credited_with_none(mode, agent):
    scenario, ally = scenario_file("gate") if mode == "board" else None, mode != "duel"
    options = {"overrides": {"epsilon": "0.5"}} if ally else {}
    session = session_of(MODES[mode].typed_as, scenario, agent=agent, bot="melee", **options)
    session.play_round()
    verdict = LOOKS[mode].view(session.record, Settings()).verdict()
    assert (verdict.beliefs, "Knowing you" in verdict.earned) == ([], False)
    assert not any(turn.get("changed") for turn in session.record.trace)


def test_an_oracle_that_is_told_nothing_says_so():
    (session := session_of("boss", agent="oracle")).next_round()
    assert boss_account.story_of(session.record).expect == "Nothing. I was told no style."


def test_an_oracle_that_is_told_nothing_changes_no_move():
    (session := session_of("boss", agent="oracle")).next_round()
    while not session.over:
        session.step("wait")
    assert not any(turn["changed"] for turn in session.record.trace)


@pytest.mark.parametrize(
    ("agent", "said"),
    [("implant-plus", {"reads"}), ("oracle", {"was told"}), ("implant-blind", set())],
)
def test_the_text_of_a_fight_claims_only_a_reading_that_is_used(cli, agent, said):
    flags = "--agent", agent, "--headless"
    board = cli("watch", "boss", "--scenario", scenario_file("gate"), *flags).out
    assert set(re.findall(r"Cog (reads|was told): ", board)) == said
    assert ("(unused)" in cli("watch", "boss", *flags).out) == (not said)


def test_a_win_over_a_leader_gives_the_score_that_is_shown():
    session = session_of("boss", scenario_file("nest"), bot="planner", difficulty="easy")
    session.play_round()
    verdict = LOOKS["board"].view(session.record, Settings()).verdict()
    assert verdict.reason == "Their leader has fallen. The score is your side's health."
    assert session.record.score == sum(u.health for u in session.record.frame.units if u.number < 5)


def test_the_rivals_first_guess_on_the_throne_names_the_duels_as_its_ground():
    session = session_of("boss", scenario_file("throne"))
    scenario = session.game.scenario
    rival = scenario.rival.model_copy(update={"knows": {"ranged": 9.0}})
    game = replace(session.game, scenario=scenario.model_copy(update={"rival": rival}))
    session = Session(game, record=True)
    session.next_round()
    guess = rivals_guess(session.record, 1)
    assert guess == "You made ranged moves in our duels, so I guess you will back away."
    assert guess.facts == (facts.Remembered("ranged", "duels", 9.0),)


def test_a_story_goes_by_the_belief_that_the_ally_acted_on():
    def belief(melee, healer):
        return {"melee": melee, "ranged": 1 - melee - healer, "healer": healer}

    after = [belief(0.43, 0.52), belief(0.27, 0.69), belief(0.19, 0.77), belief(0.1, 0.85)]
    result = EncounterResult(
        encounter="forge",
        won=True,
        score=1,
        turns=4,
        strong="healer",
        first_belief=belief(0.85, 0.07),
        beliefs=after,
    )
    assert words.read_from(result, 0).value == 4


@pytest.mark.parametrize(
    ("ally", "seed"), [(None, 1), (None, 2), ("implant-blind", 3), ("oracle", 4)]
)
def test_every_claim_in_a_runs_story_is_borne_out_by_its_fights(ally, seed):
    setup = Setup(EXPEDITION, ally, "planner", seed, difficulty="easy", scenario=THRONE_ROAD.path)
    run, records = Run(setup), []
    models = RunModels(THRONE_ROAD, Host())
    while not run.state.is_over and run.stage < 4:
        records.append(play_stage(run, models, INTERPRETED, record=True).record)
    sentences = [*(words.what_it_made_of_you(run, n) for n in range(run.stage)), words.moral(run)]
    for fact in (
        f for each in sentences for f in each.facts if isinstance(f, facts.FightStatistic)
    ):
        record = records[fact.stage]
        cards = record.stage.actions if record.mode == DUEL else record.stage.abilities
        cards = {card.name: card for card in cards}
        used = [getattr(cards.get(turn["player_action"]), "style", None) for turn in record.trace]
        if fact.what == "used":
            assert fact.value == pytest.approx(used.count(fact.name) / len(used))
            continue
        beliefs = [frame.reading.belief for frame in record.frames[:-1]]
        if fact.what == "combos":
            marks = [getattr(cards.get(t["agent_action"]), "sets_up", None) for t in record.trace]
            assert fact.value == sum(
                a is not None and a == b for a, b in zip(marks, used, strict=True)
            )
        elif fact.what == "sure from":
            assert (fact.name, ally) == (record.frame.strong, None)
            assert beliefs[fact.value - 1][fact.name] >= 0.6995
            assert {max(each, key=each.get) for each in beliefs[fact.value - 1 :]} == {fact.name}
        else:
            assert fact.value == pytest.approx(max(beliefs[-1].values()), abs=1e-3)
    assert ("read you as" in sentences[0]) == (ally is None)


def test_the_story_of_a_run_counts_the_turns_on_which_a_set_up_was_sprung():
    run = Run(Setup(EXPEDITION, None, "planner", 1, difficulty="easy"))
    record = play_stage(run, RunModels(LONG_NIGHT, Host()), INTERPRETED, record=True).record
    sprung = sum(any(event.kind == "sprung" for event in turn.events) for turn in record.turns)
    assert f"set-ups on {sprung} of {len(record.turns)} turns" in words.moral(run)
    made = sum(turn["agent_action"] in ("snare", "expose", "goad") for turn in record.trace)
    assert words.what_it_made_of_you(run, 0).endswith(f"that you sprang: {sprung} of {made}.")
    is_met = record.frame.progress == record.stage.objective_count
    assert ("The objective earns a relic." in words.last_news(run)) == is_met == run.has_draft


def test_a_drawn_duel_is_not_called_lost():
    assert words.outcome_of(EncounterResult(encounter=DUEL, won=False, score=0, turns=9)) == "drawn"
