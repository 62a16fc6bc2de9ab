import json
from pathlib import Path

import pytest

from game.cli.main import main
from game.core.memory.dossier import forget, read_dossier
from game.core.memory.habits import favourite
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
    return read_dossier(player, [MODES[mode]], pytest.fail)


@pytest.mark.parametrize(
    ("counts", "frequency", "is_firm"),
    [
        ({"volley": 3}, "3 times in 3", False),
        ({"volley": 27, "guard": 3}, "9 times in 10", True),
        ({"volley": 11, "guard": 9}, "6 times in 10", False),
    ],
)
def test_a_habit_is_firm_only_on_enough_evidence(counts, frequency, is_firm):
    habit = favourite("You {}", counts)
    assert (habit.words, habit.frequency, habit.is_firm) == ("You volley", frequency, is_firm)


def test_two_moves_show_no_habit():
    assert favourite("You {}", {"volley": 2}) is None


def test_the_rival_names_a_loop_and_its_record_is_that_of_the_trace(watch, tmp_path):
    (bot := tmp_path / "loop.yaml").write_text(
        "mode: duel\nname: loop\nsequence: [focus, shoot, guard]"
    )
    rounds = watch("duel", "--bot", bot, "--rounds", 2)
    found = dossier("duel")
    said = {f"{habit.words}: {habit.frequency}" for habit in found.habits if habit.is_firm}
    assert "After focus you shoot: 10 times in 10" in said
    for kept, played in zip(found.forecasts, rounds, strict=True):
        turns = [(t["forecast"], t["player_action"]) for t in played["trace"]]
        right = sum(chances[move] == max(chances.values()) for chances, move in turns)
        assert (kept.made, kept.right) == (len(turns), right)
        assert len(turns) / 11 <= kept.by_chance < right


def test_the_ally_names_the_most_used_ability(watch):
    (played,) = watch("boss", "--bot", "melee")
    moves = [turn["player_action"] for turn in played["trace"]]
    found = dossier("boss")
    assert found.habits[0].move == max(set(moves), key=moves.count)
    assert found.forecasts[0].by_chance == pytest.approx(found.forecasts[0].made / 3, abs=0.01)


def test_another_agent_is_listed_and_lends_the_character_nothing(watch):
    watch("boss", "--agent", "random")
    found = dossier("boss")
    assert (found.habits, found.forecasts, found.others) == ([], [], ["random"])


def test_forgetting_makes_a_stranger_and_spares_the_other_mode(watch):
    first = watch("duel")
    watch("boss")
    write_atomically(counter := counter_folder("A") / "counters-0.npz", b"")
    forget("A", MODES["duel"], pytest.fail)
    assert dossier("duel").is_empty and dossier("duel").history.played == 1
    assert dossier("boss").habits and not counter.exists()
    assert len(list(save_path("A").with_suffix(".memories").iterdir())) == 1
    assert watch("duel") == first


def test_a_newer_memory_is_not_forgotten(watch):
    watch("duel")
    (memory,) = save_path("A").with_suffix(".memories").iterdir()
    memory.write_text('{"version": 3}')
    with pytest.raises(InputError, match="newer"):
        forget("A", MODES["duel"], pytest.fail)
    assert memory.exists() and load_player("A", pytest.fail).modes["duel"].memories


def test_a_save_of_format_1_has_a_dossier_that_outlasts_forgetting_in_the_other_mode():
    content = (SAMPLES / "save-1.json").read_bytes()
    write_atomically(save_path(name := json.loads(content)["name"]), content)
    before = dossier("boss", name)
    assert before.habits and not before.forecasts
    forget(name, MODES["duel"], pytest.fail)
    assert dossier("boss", name) == before and dossier("duel", name).is_empty
