import json
import re
import shutil
from pathlib import Path

import pytest

from game.cli.main import main
from game.core.memory.dossier import forget, read_dossier
from game.core.memory.habits import Evidence, Heading
from game.modes import MODES
from game.storage.atomic import write_atomically
from game.storage.counter_files import counter_folder
from game.storage.errors import InputError
from game.storage.players import load_player, save_path

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def watch(capsys):
    def watch(mode, *flags):
        assert main(["watch", mode, "--player", "A", "--json", "--trace", *map(str, flags)]) == 0
        return json.loads(capsys.readouterr().out)["series"][0]["rounds"]

    return watch


def dossier(mode, player="A"):
    return read_dossier(load_player(player, pytest.fail), [MODES[mode]], pytest.fail)


@pytest.mark.parametrize(
    ("after_focus", "evidence", "is_firm"),
    [
        ({"volley": 3}, "3 times in 3", False),
        ({"volley": 27, "guard": 3}, "27 times in 30", True),
        ({"volley": 11, "guard": 9}, "11 times in 20", False),
    ],
)
def test_a_tell_is_firm_only_on_enough_evidence(after_focus, evidence, is_firm):
    seen = Evidence("duel", {"always": {"volley": 40, "guard": 60}, "after focus": after_focus})
    tell = seen.tell("You {}", "after focus")
    assert (tell.sentence, tell.is_firm) == (f"You volley: {evidence}.", is_firm)


@pytest.mark.parametrize(
    ("always", "after_focus"),
    [({"guard": 9}, {"volley": 2}), ({"volley": 9}, {"volley": 9}), ({}, {"volley": 4, "hex": 4})],
    ids=["too rare", "no more than usual", "a tie"],
)
def test_what_is_no_tell_is_not_called_one(always, after_focus):
    seen = Evidence("duel", {"always": always, "after focus": after_focus})
    assert seen.tell("You {}", "after focus") is None


def test_the_rival_names_a_loop_and_its_record_is_that_of_the_trace(watch, tmp_path):
    (bot := tmp_path / "loop.yaml").write_text(
        "mode: duel\nname: loop\nsequence: [focus, shoot, guard]"
    )
    rounds = watch("duel", "--bot", bot, "--rounds", 2)
    found = dossier("duel")
    tells = found.habits[Heading.TELL]
    assert any(
        re.fullmatch(r"After focus you shoot: (\d+) times in \1.", t.sentence) for t in tells
    )
    for kept, played in zip(found.forecasts, rounds, strict=True):
        turns = [(t["forecast"], t["player_action"]) for t in played["trace"]]
        right = sum(chances[move] == max(chances.values()) for chances, move in turns)
        assert (kept.made, kept.right) == (len(turns), right)
        assert len(turns) / 11 <= kept.by_chance < right


def test_the_ally_names_the_most_used_ability(watch):
    (played,) = watch("boss", "--bot", "melee")
    moves = [turn["player_action"] for turn in played["trace"]]
    found = dossier("boss")
    assert f"you use {max(set(moves), key=moves.count)} most" in found.sentences[0]
    assert found.forecasts[0].by_chance == pytest.approx(found.forecasts[0].made / 3, abs=0.01)


def test_a_fight_beside_another_agent_counts_but_lends_the_character_no_forecast(watch):
    watch("boss", "--agent", "random")
    assert dossier("boss").sentences and not dossier("boss").forecasts


def test_it_grows_with_every_fight_and_never_fades(watch):
    fights = [*watch("duel", "--rounds", 2), *watch("duel", "--seed", 2)]
    moves = [turn["player_action"] for fight in fights for turn in fight["trace"]]
    assert dossier("duel").sentences[0].endswith(f"{moves.count('strike')} times in {len(moves)}.")


def test_players_lists_the_sentences_that_the_window_shows(watch, capsys):
    watch("duel"), watch("boss")
    assert main(["players", "--json"]) == 0
    (listed,) = json.loads(capsys.readouterr().out)["players"]
    shown = {"ally": dossier("boss").sentences, "rival": dossier("duel").sentences}
    assert (listed["dossier"], listed["runs"]) == (shown, []) and all(shown.values())


def test_forgetting_makes_a_stranger_and_spares_the_other_mode(watch):
    first = watch("duel")
    watch("boss")
    write_atomically(counter := counter_folder("A") / "counters-0.npz", b"")
    forget("A", MODES["duel"], pytest.fail)
    assert dossier("duel").is_empty and dossier("duel").history.played == 1
    assert not dossier("duel").sentences
    assert dossier("boss").sentences and not counter.exists()
    assert len(list(save_path("A").with_suffix(".memories").iterdir())) == 1
    assert watch("duel") == first


def test_a_newer_memory_is_not_forgotten(watch):
    watch("duel")
    (memory,) = save_path("A").with_suffix(".memories").iterdir()
    memory.write_text('{"version": 4}')
    with pytest.raises(InputError, match="newer"):
        forget("A", MODES["duel"], pytest.fail)
    assert memory.exists() and load_player("A", pytest.fail).modes["duel"].memories


def test_a_save_of_format_1_has_a_dossier_that_outlasts_forgetting_in_the_other_mode():
    content = (SAMPLES / "save-1.json").read_bytes()
    write_atomically(save_path(name := json.loads(content)["name"]), content)
    before = dossier("boss", name)
    assert before.sentences and not before.forecasts
    forget(name, MODES["duel"], pytest.fail)
    assert dossier("boss", name) == before and dossier("duel", name).is_empty


@pytest.mark.parametrize("version", [2, 3])
def test_a_sample_save_opens_whole_with_a_dossier_of_its_fights(home, version):
    shutil.copytree(SAMPLES / f"save-{version}", home / "players")
    stored = json.loads(save_path("sample").read_bytes())
    loaded = load_player("sample", pytest.fail).model_dump(mode="json", exclude_none=True)
    for mode, history in stored["modes"].items():
        assert history.items() <= loaded["modes"][mode].items()
    assert loaded["runs"] == stored.get("runs", []) and bool(loaded["runs"]) == (version == 3)
    moves = [
        move for fight in stored["modes"]["duel"]["fights"] for move in fight["player_actions"]
    ]
    most = max(map(moves.count, moves))
    assert dossier("duel", "sample").sentences[0].endswith(f"{most} times in {len(moves)}.")
