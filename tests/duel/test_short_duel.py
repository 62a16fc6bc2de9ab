from dataclasses import replace

import numpy as np
import pytest

from game.core.agent import Memory
from game.core.env import Seat
from game.core.jobs.progress import Progress
from game.core.memory.dossier import read_dossier
from game.core.memory.habits import Heading
from game.core.models.finding import find_model
from game.core.rules.engine import COMPILED, INTERPRETED
from game.core.series import play_series
from game.core.session import Session
from game.duel.agents.baiting import TimedBaiter, baiter_for
from game.duel.agents.memory import classes_seen
from game.duel.env import DuelEnv
from game.duel.scenario import NAMEABLE_RIVALS
from game.lab.duel.short import measure
from game.lab.findings import Study
from game.modes import DUEL
from game.storage.folders import shipped
from game.storage.players import load_player
from tests.games import game_of

FILE = shipped("data", "scenarios", "short-duel.yaml")
SHORT = DUEL.scenario(FILE)
CARDS = list(SHORT.actions)
TRACE = "--json", "--trace"


def game(scenario=SHORT, bot=None):
    made = game_of(DUEL, scenario, find_model(DUEL, scenario))
    return made.between(made.agent, DUEL.lineup(bot, scenario) if bot else [])


def played(cards, scenario=SHORT, seed=1):
    session = Session(game(scenario), [seed], record=True)
    session.next_round()
    for card in cards:
        session.step(card)
    return session


def losses(scenario, own, rivals):
    """The player's and the rival's, in one turn that both start with energy."""
    env = DuelEnv(scenario.model_copy(update={"start_energy": 1}), 1, INTERPRETED)
    env.reset(np.array([0]))
    env.step(np.array([CARDS.index(own)]), np.array([CARDS.index(rivals)]))
    return tuple(scenario.start_healths - env.observe(Seat.PLAYER).healths[0])


@pytest.mark.parametrize(
    ("weapon", "own", "rivals", "lost"),
    [
        ("healer", "strike", "volley", (0, 1)),
        ("melee", "strike", "volley", (0, 2)),
        ("ranged", "volley", "ward", (0, 4)),
        ("healer", "ward", "lunge", (0, 3)),
        ("melee", "shoot", "lunge", (3, 0)),
        ("melee", "lunge", "ward", (2, 0)),
        ("melee", "lunge", "strike", (0, 0)),
        ("healer", "ward", "ward", (0, 0)),
    ],
)
def test_only_the_winning_card_hurts_and_only_the_player_is_armed(weapon, own, rivals, lost):
    assert losses(SHORT.armed(weapon), own, rivals) == lost


def test_weapons_are_dealt_evenly_and_the_cards_show_them():
    env = DuelEnv(SHORT, 900, COMPILED)
    env.reset(np.arange(900))
    shares = env.observe(Seat.PLAYER).weapon_bonuses.mean(axis=0)
    assert shares == pytest.approx([1 / 3] * 5, abs=0.05)
    options = played([], SHORT.armed("ranged")).record.frame.options
    assert [option.damage for option in options.values()] == [1, 3, 2, 4, 2]


def test_what_the_rival_is_shown_does_not_depend_on_the_weapon():
    shown = []
    for scenario in map(SHORT.armed, SHORT.styles):
        seen = played([], scenario).match.env.observe(Seat.AGENT)
        arrays = seen.vectors, seen.gains(0), seen.weapon_bonuses
        shown.append([DUEL.as_shown(scenario).model_dump(), *(each.tolist() for each in arrays)])
    assert shown[0] == shown[1] == shown[2]


def test_no_weapon_health_or_knowledge_needs_a_new_model():
    changed = DUEL.at_difficulty(SHORT, "hard").armed("melee").knowing({"ranged": 1})
    assert DUEL.fingerprints(changed) == DUEL.fingerprints(SHORT.evenly_matched())


def test_difficulty_changes_health_and_never_the_rival():
    levels = "easy", "normal", "hard"
    leads = [np.subtract(*DUEL.at_difficulty(SHORT, level).start_healths) for level in levels]
    assert leads[0] > leads[1] > leads[2]
    assert {DUEL.agent(None, SHORT, level).name for level in (None, *levels)} == {"cdms-open"}


def test_the_long_duel_takes_no_weapon_and_keeps_its_rivals(scenario):
    assert scenario.armed("ranged") == DUEL.at_difficulty(scenario, "hard") == scenario
    assert SHORT.armed("physical") == SHORT.armed(None) == SHORT
    assert DUEL.agent(None, scenario, "normal").name == "cdms-steady"
    assert baiter_for(scenario).make.func is TimedBaiter


def test_a_scenario_can_name_any_rival():
    assert tuple(agent.name for agent in DUEL.agents) == NAMEABLE_RIVALS


def test_she_plays_the_answer_that_she_shows_as_often_as_she_says():
    series = play_series(game(bot="melee"), range(400), rounds=1, trace=True)
    turns = [turn for each in series for turn in each["rounds"][0]["trace"]]
    matched = [turn for turn in turns if turn["answer"]]
    answered = [turn for turn in matched if turn["system"] != "equilibrium"]
    assert len(answered) / len(matched) == pytest.approx(SHORT.online.answer_share, abs=0.04)
    for turn in answered:
        assert turn["agent_action"] == turn["answer"]
        answer = SHORT.actions[turn["answer"]]
        assert turn["expected"] in set(answer.beats) - {answer.style}
    assert {turn["system"] for turn in turns if not turn["expected"]} == {"equilibrium"}


def test_the_screen_does_not_tell_whether_she_will_play_her_answer():
    sessions = [played([], SHORT.armed("melee").knowing({"melee": 1}), s) for s in range(12)]
    assert len({int(each.match.commit()[0]) for each in sessions}) > 1
    assert all(each.record.frame == sessions[0].record.frame for each in sessions)


def test_she_starts_from_the_boards_whatever_she_recalls():
    made = game(SHORT.knowing({"melee": 1, "ranged": 8, "healer": 1}))
    memory = Memory(
        {"patterns": {"melee melee": "healer", "ranged ranged": "healer", "a b": "melee"}}
    )
    (session := Session(replace(made, memory=memory), record=True)).next_round()
    reading = session.record.frame.reading
    assert (reading.expected, reading.answer) == ("ranged", "strike")
    assert list(reading.patterns) == [*SHORT.styles, "P1"]


def test_classes_seen_reads_either_kind_of_rival():
    assert classes_seen(Memory()) == {}
    old = Memory({"profiles": {"P2": {"physical": 3}, "P1": {"ranged": 2}}})
    assert classes_seen(old) == {"ranged": 2}
    seen = classes_seen(played(["ward", "shoot", "volley"]).match.agent.memory())
    assert seen == pytest.approx({"healer": 0.95**2, "ranged": 1.95})


def test_a_series_is_the_same_alone_and_in_a_compiled_batch():
    made = game(bot="baiter,trickster")
    alone = play_series(made, [7], rounds=2, trace=True)
    assert play_series(made, range(120), rounds=2, trace=True)[7] == alone[0]


@pytest.mark.parametrize("bot", ["melee", "ranged", "healer"])
def test_a_shipped_bots_name_plays_its_class_here(cli, bot):
    found = cli("watch", "duel", "--scenario", FILE, "--bot", bot, "--rounds", 9, *TRACE).json()
    cards = [t["player_action"] for r in found["series"][0]["rounds"] for t in r["trace"]]
    assert np.mean([SHORT.actions[card].style == bot for card in cards]) > 0.45


def test_a_replay_gives_the_json_of_its_duel(cli, tmp_path):
    flags = "--scenario", FILE, "--bot", "baiter", "--relic", "Healer", *TRACE
    watched = cli("watch", "duel", *flags, "--record", tmp_path / "short.json").json()
    assert cli("replay", tmp_path / "short.json", *TRACE).json() == watched
    assert watched["series"][0]["rounds"][0]["trace"][0]["weapon"] == "healer"


def test_the_dossier_adds_the_short_duel_to_what_the_long_one_taught(cli):
    cli("watch", "duel", "--player", "Ann", "--json")
    before = read_dossier(load_player("Ann", pytest.fail), [DUEL], pytest.fail)
    cli("watch", "duel", "--scenario", FILE, "--player", "Ann", "--rounds", 2, "--json")
    after = read_dossier(load_player("Ann", pytest.fail), [DUEL], pytest.fail)
    (was,), (now,) = (each.habits[Heading.REACH][0].sentence.facts for each in (before, after))
    assert now.total > was.total and len(after.forecasts) > len(before.forecasts)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rival: cdms-open", "rival: cdms-opn", "cdms-open"),
        ("# weapon: melee", "weapon: sword", "unknown class"),
        ("# weapon: melee", "knows: {melee: 70%, ranged: 60%}", "more than 100%"),
        ("rival: 11}", "rival: 0}", "healths"),
    ],
)
def test_a_bad_key_is_refused_by_name(cli, tmp_path, old, new, cause):
    (path := tmp_path / "mine.yaml").write_text(FILE.read_text().replace(old, new))
    refused = cli("check", path)
    assert refused.code == 2 and cause in refused.err


def test_baiting_beats_playing_safe_which_beats_one_card():
    measure(study := Study("", ""), SHORT, find_model(DUEL, SHORT), 1, 60, Progress())
    (table,), (target,) = study.tables, study.targets
    rates = np.reshape([float(row[2].rstrip("%")) for row in table.rows], (2, 4))
    assert target.name == "The duel" and (np.diff(rates[:, :3]) < -20).all()
