"""Every sentence of the dossier, and of a run's picture, is checked against the fights' records.

As in test_claims.py, the checks use none of the code that made the facts. They count from the
frames and the events, and not from the trace.
"""

import json
import random
import re
from itertools import pairwise

import pytest

from game.core.memory.dossier import read_dossier
from game.core.memory.habits import Heading
from game.core.records import claims as facts
from game.expedition.portrait import portrait_of
from game.modes import TYPED_NAMES, modes_typed_as
from game.storage.folders import shipped
from game.storage.players import load_player, save_path
from tests import runs
from tests.courses import THRONE_ROAD, scenario_file
from tests.random_play import play_in_streaks, session_of

SET_UPS = ("snare", "expose", "goad")
# What a sentence must say, for each answer to a question. `{}` is the context's last word.
WORDS = {
    ("pays", "yes"): "You pay health",
    ("pays", "no"): "without paying",
    ("is hurt", "yes"): "You let yourself be hit",
    ("is hurt", "no"): "without being hit",
    ("moves", "yes"): "You move",
    ("moves", "no"): "You stand your ground",
    ("springs", "yes"): "You spring",
    ("springs", "no"): "You pass my set-up by",
    ("offered", "no"): "You leave my {} unsprung",
    ("holding", "no"): "with {} unused",
    ("repeats", "yes"): "the same class again",
    ("repeats", "no"): "You change class",
    ("is stung", "yes"): "hurt, you change class",
    ("is stung", "no"): "hurt, you keep to a class",
    ("beats", "no"): "you do not beat it",
}


def used_in(turn):
    return [event.name for event in turn.events if (event.kind, event.unit) == ("used", 0)]


def moves_in(record):
    if record.mode == "board":
        return [name for turn in record.turns for name in used_in(turn)]
    actions = (turn.player_action for turn in record.turns)
    return [action for action in actions if action not in ("wait", "walk", "target")]


def on_a_board(frame, turn):
    own, used = [event for event in turn.events if event.unit == 0], used_in(turn)
    causes = {event.name for event in own if event.kind == "hit"}
    is_sprung = any(event.kind == "sprung" for event in turn.events)
    yield "moves", any(event.kind == "walked" for event in own)
    yield "is hurt", bool(causes - {"drain"})
    if any(held.drains for held in frame.held.values()):
        yield "pays", "drain" in causes
    yield from ((f"holding {name}", name in used) for name in frame.held)
    yield from (("first", name) for name in used[:1])
    if frame.plan.action in SET_UPS:
        yield from (("springs", is_sprung), (f"offered {frame.plan.action}", is_sprung))
        yield from ((f"answering {frame.plan.action}", name) for name in used[:1])


def in_a_duel(record):
    cards = {card.name: card for card in record.stage.actions}
    for number, (frame, turn) in enumerate(zip(record.frames, record.turns, strict=False)):
        card = cards[turn.player_action]
        if answer := frame.reading.answer:
            yield "beats", card.name in set(cards[answer].beaten_by) - set(cards[answer].cancels)
        if number:
            last = record.turns[number - 1]
            yield "repeats", cards[last.player_action].style == card.style
            yield f"answering {last.deeds[1].action}", card.name
            if (
                number > 1
                and frame.fighters[0].health < record.frames[number - 1].fighters[0].health
            ):
                yield "is stung", cards[last.player_action].style != card.style


def seen_in(record):
    moves = moves_in(record)
    seen = [("always", move) for move in moves] + [("opening", move) for move in moves[:1]]
    seen += [(f"after {first}", second) for first, second in pairwise(moves)]
    if record.mode == "board":
        seen += [
            s for pair in zip(record.frames, record.turns, strict=False) for s in on_a_board(*pair)
        ]
    elif record.mode == "duel":
        seen += in_a_duel(record)
    return [(context, {True: "yes", False: "no"}.get(what, what)) for context, what in seen]


def check_count(sentence, fact, records):
    seen = [s for record in records if record.mode == fact.mode for s in seen_in(record)]
    outcomes = [outcome for context, outcome in seen if context == fact.context]
    assert (outcomes.count(fact.outcome), len(outcomes)) == (fact.count, fact.total), sentence
    assert f": {fact.count} times in {fact.total}." in sentence
    kind, _, cue = fact.context.rpartition(" ")
    if fact.outcome in ("yes", "no"):
        words = WORDS.get((fact.context, fact.outcome)) or WORDS[kind, fact.outcome]
        assert words.format(cue) in sentence
    else:
        assert re.search(rf"{cue if kind else ''}\b.*\b{fact.outcome}\b[^:]*: \d", sentence)
        is_top = fact.count == max(map(outcomes.count, outcomes))
        assert is_top or " most:" not in sentence


def check(sentence, records, player="Ann"):
    assert sentence.facts, sentence
    for fact in sentence.facts:
        if isinstance(fact, facts.Noticing):
            (entry, *_) = load_player(player, pytest.fail).modes["board"].memories[::-1]
            file = save_path(player).with_suffix(".memories") / entry.file_name("board")
            assert json.loads(file.read_bytes())["player"]["notices"][fact.kind] == fact.chance
            assert f"{1 - fact.chance:.0%} sure" in sentence
        else:
            check_count(sentence, fact, records)


def check_dossier(records):
    """Returns the headings that have a sentence."""
    save, headings = load_player("Ann", pytest.fail), set()
    for typed in TYPED_NAMES:
        dossier = read_dossier(save, modes_typed_as(typed), pytest.fail)
        for sentence in dossier.sentences:
            check(sentence, records)
        headings |= {heading for heading, habits in dossier.habits.items() if habits}
    return headings


def check_portrait(run, records):
    portrait, boards = portrait_of(run), [each for each in records if each.mode == "board"]
    for sentence in filter(None, [portrait.temperament, *(h.sentence for _, h in portrait.tells)]):
        check(sentence, records)
    strong = [record.frames[0].strong for record in boards for _ in record.turns]
    nouns = {"melee": "Brawler", "ranged": "Hunter", "healer": "Trickster"}
    most = [
        nouns[each] for each in set(strong) if strong.count(each) == max(map(strong.count, strong))
    ]
    noun, epithet = "Wanderer" if most[1:] else most[0], portrait.temperament.partition(".")[0]
    assert portrait.style.split() == ["The", *epithet.split(), noun]
    guesses = [guess for record in records for guess in guesses_in(record)]
    right, by_chance = sum(r for r, _ in guesses), sum(1 / among for _, among in guesses)
    assert list(map(int, re.findall(r"\d+", portrait.forecasts))) == pytest.approx(
        [right, len(guesses), by_chance], abs=0.55
    )
    assert portrait.predictable == right / len(guesses)
    check_best_turn(portrait.best_turn, boards)
    return portrait


def guesses_in(record):
    cards = record.stage.actions if record.mode == "duel" else record.stage.abilities
    styles = {card.name: card.style for card in cards}
    for frame, turn in zip(record.frames, record.turns, strict=False):
        if record.mode == "duel" and turn.forecast:
            likeliest = max(turn.forecast, key=turn.forecast.get)
            yield likeliest == turn.player_action, sum(map(bool, turn.forecast.values()))
        elif record.mode == "duel" and turn.expected:
            yield turn.expected == styles[turn.player_action], len(record.stage.styles)
        elif record.mode == "board" and record.stage.uses == 1:
            belief = frame.reading.belief
            if styles.get(turn.player_action) and len(set(belief.values())) > 1:
                yield max(belief, key=belief.get) == styles[turn.player_action], len(belief)
        elif record.mode == "board" and used_in(turn) and frame.insight.expected:
            expected = [step.ability for step in frame.insight.expected[0].move if step.ability]
            yield expected[:1] == used_in(turn)[:1], len(frame.held)


def check_best_turn(sentence, boards):
    def kills(turn):
        return sum(event.kind == "fell" and event.unit >= 5 for event in turn.events)

    found = re.fullmatch(r"(.+), turn (\d+): with (.+), (\d+) foes? fell(.*)", sentence)
    turn = next(each for each in boards if each.stage.title == found[1]).turns[int(found[2]) - 1]
    assert found[3] == (" and ".join(used_in(turn)) or "a step")
    assert int(found[4]) == kills(turn) == max(kills(t) for each in boards for t in each.turns)
    assert ("set-up" in found[5]) == any(event.kind == "sprung" for event in turn.events)


def test_the_dossier_of_a_random_player_is_borne_out_after_every_fight():
    short = shipped("data", "scenarios", "short-duel.yaml")
    fights = [("boss", None), ("duel", None), ("duel", short), ("duel", short)]
    fights += [("boss", scenario_file(name)) for name in ("gate", "watch", "kiln", "tide")]
    chance, records = random.Random(1), []
    for seed, (mode, scenario) in enumerate(fights):
        session = session_of(mode, scenario, seed=seed, player="Ann")
        records.append(play_in_streaks(session, chance, 999))
        session.store()
        headings = check_dossier(records)
    assert headings == set(Heading)


def test_the_picture_and_the_dossier_of_a_run_are_borne_out_and_so_is_what_vesper_quotes():
    session = runs.begin(difficulty="easy")
    records = runs.play(session, stages=4)
    assert len(check_portrait(session.run, records).tells) == 3
    check_dossier(records)
    check(session.rivals_quote(), records)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [None, THRONE_ROAD.path])
@pytest.mark.parametrize(
    ("bot", "seed"), [("planner", 2), ("careless", 3), ("greedy", 4), ("healer", 5)]
)
def test_the_picture_of_any_whole_run_is_borne_out(scenario, bot, seed):
    session = runs.begin(bot=bot, seed=seed, scenario=scenario)
    check_portrait(session.run, records := runs.play(session))
    check_dossier(records)


def test_a_false_count_is_caught():
    (session := session_of("duel", bot="melee")).play_round()
    lie = facts.Claim(
        "You play hex most: 2 times in 3.", facts.Counted("duel", "always", "hex", 2, 3)
    )
    with pytest.raises(AssertionError):
        check(lie, [session.record])
