"""One memory of a player for each character, and nothing that erases it."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from game.core import game as opening
from game.core.memory.dossier import forget
from game.core.memory.saving import Fought, PlayerSave
from game.modes import MODES
from game.storage import players
from game.storage.atomic import write_atomically
from game.storage.folders import shipped
from game.storage.players import load_player, save_path
from tests.faults.process import SAMPLES
from tests.faults.stand_ins import blank_model
from tests.random_play import session_of

MIRE = shipped("data", "scenarios", "mire.yaml")
COURT = shipped("data", "duel.yaml").read_text("utf-8")
VAULT = shipped("data", "boss.yaml").read_text("utf-8")
KEEPER = """
class Keeper:
    fights = 0
    def begin(self, game): self.fights += 1; print(self.fights)
    def act(self, view): return view.legal[0]
    def memory(self): return self.fights
    def recall(self, stored): self.fights = stored
"""


@pytest.fixture
def fight(cli):
    """Plays as Ann, and gives the first fight's trace."""

    def play(mode, *flags, player="Ann"):
        result = cli("watch", mode, "--player", player, *flags, "--json", "--trace")
        assert (result.code, result.err) == (0, "")
        return result.json()["series"][0]["rounds"][0]["trace"]

    return play


@pytest.fixture
def no_builds(monkeypatch):
    monkeypatch.setattr(opening, "model_for", lambda _, scenario, *__: blank_model(scenario))


def known(mode, agent, path=None, player="Ann"):
    """What the agent would start its next fight with."""
    scenario = MODES[mode].scenario(path)
    spec = MODES[mode].agent(agent, scenario)
    return PlayerSave(player, MODES[mode], scenario, spec, pytest.fail).load()


def counts_of(ability, memory):
    return {
        context: row[ability] for context, row in memory.player["tap"].items() if ability in row
    }


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def test_the_ally_knows_in_the_mire_what_it_learned_in_the_vault(fight):
    fight("boss", "--bot", "ranged")
    flags = ("boss", "--scenario", MIRE, "--bot", "ranged")
    assert (
        fight(*flags, player="Bob")[0]["belief"]["ranged"]
        < 0.7
        < fight(*flags)[0]["belief"]["ranged"]
    )


def test_a_vault_fight_leaves_what_is_known_of_the_mires_own_abilities(fight):
    fight("boss", "--scenario", MIRE, "--bot", "stormcaller")
    before = known("boss", "implant-plus", MIRE)
    fight("boss", "--bot", "melee")
    after = known("boss", "implant-plus", MIRE)
    assert counts_of("spark", after) == counts_of("spark", before) != {}
    assert sum(counts_of("slash", after).values()) > 1 + sum(counts_of("slash", before).values())
    assert after.own == before.own != known("boss", "implant-plus").own


@pytest.mark.parametrize("first", ["easy", "normal", "hard"])
def test_the_rival_knows_the_player_at_every_difficulty_and_keeps_its_own_weights(fight, first):
    fight("duel", "--difficulty", first, "--bot", "ranged")
    rivals = MODES["duel"].agent_by_difficulty
    learned = known("duel", rivals[first])
    for difficulty in rivals.keys() - {first}:
        other = known("duel", rivals[difficulty])
        assert (other.player["profiles"], other.own) == (learned.player["profiles"], {})
    for difficulty in sorted(rivals.keys() - {first}):
        assert "P1" in fight("duel", "--difficulty", difficulty)[0]["similarities"]
    assert known("duel", rivals[first]).own == learned.own != {}


def test_the_ally_knows_the_player_at_every_difficulty(fight):
    fight("boss", "--difficulty", "easy", "--bot", "ranged")
    assert fight("boss", "--difficulty", "hard", "--bot", "ranged")[0]["belief"]["ranged"] > 0.7


@pytest.mark.parametrize(
    ("mode", "agent"), [("boss", "implant"), ("boss", "implant-tap"), ("duel", "cdms")]
)
def test_the_papers_agents_keep_their_memories_apart(fight, mode, agent):
    fight(mode, "--agent", agent)
    own, default = known(mode, agent), MODES[mode].agents[0].name
    assert own.player and not known(mode, default).player
    fight(mode, "--bot", "ranged")
    assert known(mode, agent) == own
    assert mode == "duel" or not known(mode, agent, MIRE).player


@pytest.mark.parametrize("agent", ["cdms", "cdms-plus"])
@pytest.mark.parametrize(
    "edits",
    [
        {"physical": "bodily", "ranged": "distant"},
        {"strike": "jab", "shoot": "sling"},
        {"script-": "plan-"},
        {"most_profiles: 12": "most_profiles: 1"},
    ],
    ids=["classes", "actions", "scripts", "most_profiles"],
)
def test_a_duel_under_edited_rules_erases_nothing(fight, home, tmp_path, no_builds, edits, agent):
    def names(tree):
        for key, value in tree.items():
            yield from (
                (key, *rest) for rest in (names(value) if isinstance(value, dict) else [()])
            )

    text = COURT
    for old, new in edits.items():
        text = text.replace(old, new)
    (copy := tmp_path / "copy.yaml").write_text(text, "utf-8")
    (bot := tmp_path / "bot.yaml").write_text("{name: b, mode: duel, weights: {guard: 1}}")
    fight("duel", "--agent", agent, "--bot", "melee,ranged,healer", "--rounds", 3)
    before, stored = known("duel", agent), files(save_path("Ann").with_suffix(".memories"))
    assert len(before.player["profiles"]) > 1
    fight("duel", "--agent", agent, "--bot", bot, "--scenario", copy)
    assert stored.items() < files(home).items()
    assert set(names(vars(before))) <= set(names(vars(known("duel", agent))))


@pytest.mark.parametrize("agent", ["implant-tap", "implant-plus"])
def test_a_boss_fight_with_a_renamed_ability_erases_nothing(fight, tmp_path, no_builds, agent):
    (copy := tmp_path / "copy.yaml").write_text(VAULT.replace("slash", "chop"), "utf-8")
    fight("boss", "--agent", agent)
    before = counts_of("slash", known("boss", agent))
    fight("boss", "--agent", agent, "--scenario", copy, "--bot", "random")
    fight("boss", "--agent", agent, "--scenario", copy, "--bot", "random")
    assert counts_of("slash", known("boss", agent)) == before != {}


def sample_of_format_1():
    return json.loads((SAMPLES / "save-1.json").read_bytes())


def test_migration_loses_nothing(fight, cli):
    old = sample_of_format_1()
    write_atomically(save_path("Sample"), json.dumps(old).encode())
    (listed,) = cli("players", "--json").json()["players"]
    assert listed.keys() == {"name", "path", "modes", "counters", "dossier", "runs"}
    assert listed["modes"] == {
        mode: {key: past[key] for key in ("played", "agent_wins")}
        | {"known_to": list(past["memories"])}
        for mode, past in old["modes"].items()
    }
    fight("duel", "--agent", "script-1", player="Sample")
    new = json.loads(save_path("Sample").read_bytes())
    assert new["version"] == 3
    for mode, past in old["modes"].items():
        assert new["modes"][mode]["fights"][: len(past["fights"])] == past["fights"]
    ally = known("boss", "implant-plus", player="Sample")
    (stored,) = old["modes"]["boss"]["memories"].values()
    assert ally.player | ally.own == stored | {"lasting_tap": stored["tap"]}
    for key, memory in old["modes"]["duel"]["memories"].items():
        rival = known("duel", key.split(" / ")[1], player="Sample")
        (profile,) = memory["profiles"]
        assert rival.player["profiles"] == {"P1": profile["features"]}
        assert rival.own["weights"] == {"P1": profile["weights"]}
        assert rival.player["belief"] == memory["belief"]


def with_a_steady_rival():
    """Its memory is older than that of `cdms-plus`."""
    old = sample_of_format_1()
    memories = old["modes"]["duel"]["memories"]
    steady = json.loads(json.dumps(memories["The Moonlit Court / cdms-plus"]))
    steady["profiles"][0]["features"] = {"ranged": 9.0}
    memories["The Moonlit Court / cdms-steady"] = steady
    return old, steady


def test_rivals_that_each_had_a_first_profile_now_share_both():
    write_atomically(save_path("Sample"), json.dumps(with_a_steady_rival()[0]).encode())
    for agent, own in (("cdms-steady", "P1"), ("cdms-plus", "P2")):
        memory = known("duel", agent, player="Sample")
        assert (list(memory.player["profiles"]), list(memory.own["weights"])) == (
            ["P1", "P2"],
            [own],
        )
        assert memory.player["profiles"]["P1"] == {"ranged": 9.0}


def test_an_own_agents_memory_of_format_1_is_recalled(cli, tmp_path):
    old = sample_of_format_1()
    old["modes"]["duel"]["memories"]["The Moonlit Court / a.py:Keeper"] = {"own": "41"}
    write_atomically(save_path("Sample"), json.dumps(old).encode())
    (tmp_path / "a.py").write_text(KEEPER)
    flags = ("--agent", f"{tmp_path / 'a.py'}:Keeper", "--player", "Sample", "--json")
    assert [cli("watch", "duel", *flags).err for _ in range(2)] == ["42\n", "43\n"]


@pytest.mark.parametrize(
    "damage",
    [{"created": -5}, {"created": 1e300}, {"created": float("nan")}, {"profiles": 7}],
    ids=str,
)
def test_a_bad_value_in_a_save_of_format_1_costs_only_its_memory(cli, home, damage):
    old, steady = with_a_steady_rival()
    steady |= damage
    write_atomically(save_path("Sample"), json.dumps(old).encode())
    result = cli("watch", "duel", "--player", "Sample", "--json")
    (notice,) = result.err.splitlines()
    assert (result.code, "cdms-steady forgets Sample" in notice) == (0, True)
    assert len(list(home.rglob("*.damaged-1"))) == 1
    assert load_player("Sample", pytest.fail).modes["duel"].played == 4
    assert known("duel", "cdms", player="Sample").player["profiles"]["P1"]["physical"] == 88


@pytest.mark.parametrize(
    "damage",
    [
        {"player": {"created": "many"}},
        {"own": {"weights": {"P1": {"script-1": float("inf")}}}},
        {"own": {"json": "[" * 100_000}},
        {"own": None},
    ],
    ids=range(4),
)
def test_a_bad_value_in_a_memory_costs_only_that_memory(cli, fight, home, damage):
    fight("duel", "--agent", "cdms")
    (path,) = home.glob("players/*.memories/*")
    fight("duel")
    spared = known("duel", "cdms-plus")
    path.write_text(damaged := json.dumps(json.loads(path.read_bytes()) | damage))
    result = cli("watch", "duel", "--agent", "cdms", "--player", "Ann", "--json")
    assert (result.code, "cdms forgets Ann" in result.err) == (0, True)
    assert path.with_suffix(".damaged-1").read_text() == damaged
    assert known("duel", "cdms-plus") == spared
    assert load_player("Ann", pytest.fail).modes["duel"].played == 3


def test_a_save_of_format_2_opens_whole(fight, home):
    shutil.copytree(SAMPLES / "save-2", home / "players")
    stored = json.loads(save_path("Sample").read_bytes())
    added = {"version": True, "runs": True, "lessons": True, "modes": {"__all__": {"counts"}}}
    loaded = load_player("Sample", pytest.fail).model_dump(exclude_none=True, exclude=added)
    assert loaded | {"version": 2} == stored
    duel = fight("duel", "--agent", "cdms", player="Sample")[0]
    assert (duel["profile"], duel["system"]) == ("P1", "script-3")
    assert fight("boss", player="Sample")[0]["belief"]["ranged"] > 0.5


def test_an_edited_count_of_fights_is_not_taken_for_another_game(fight):
    fight("duel")
    with players.updating("Ann", pytest.fail) as save:
        save.modes["duel"].played = 0
    fight("duel")


def test_forgetting_removes_all_of_a_player_but_their_replays(cli, fight, home):
    fight("duel", player="Anna")
    replay = home / "replays" / "r.json"
    fight("duel", "--record", replay)
    (memory,) = save_path("Ann").with_suffix(".memories").iterdir()
    memory.with_suffix(".damaged-1").write_text("{")
    save_path("Ann").write_text("{")
    assert "damaged-1" in cli("players").err
    assert cli("players", "--forget", "Ann").code == 0
    left = {path.stem for path in (home / "players").iterdir()} - {".lock"}
    assert (left, replay.exists()) == ({save_path("Anna").stem}, True)


@pytest.fixture
def touched(monkeypatch):
    """The size of each of the players' files that is read or written."""
    sizes, read, write = [], players.read_json, players.write_atomically

    def noted_read(path, *arguments):
        sizes.append((path, path.stat().st_size))
        return read(path, *arguments)

    def noted_write(path, content):
        sizes.append((path, len(content)))
        write(path, content)

    monkeypatch.setattr(players, "read_json", noted_read)
    monkeypatch.setattr(players, "write_atomically", noted_write)
    return sizes


def test_a_fight_and_a_list_cost_no_more_for_what_else_is_stored(cli, fight, touched):
    fight("duel")
    memory, duel, court = known("duel", "cdms-plus"), MODES["duel"], MODES["duel"].scenario()
    for number in range(20):
        scenario = court.model_copy(update={"name": f"Court {number}"})
        save = PlayerSave("Ann", duel, scenario, duel.agents[0], pytest.fail)
        save.load()
        save.store(Fought(True, 0, [], memory, pytest.fail))
    text = save_path("Ann").read_text("utf-8")
    for number in range(200):
        save_path(f"P{number}").write_text(text.replace('"Ann"', f'"P{number}"'), "utf-8")
    touched.clear()
    fight("duel")
    paths = {Path(path) for path, _ in touched}
    assert len(paths) == 3 and save_path("Ann") in paths  # With its own memory, and the newest.
    assert sum(size for _, size in touched) < 100_000
    touched.clear()
    assert len(cli("players").out.splitlines()) == len(touched) == 201
    assert max(size for _, size in touched) < 10_000


@pytest.mark.parametrize(
    ("mode", "flags"),
    [
        ("duel", {}),
        ("boss", {}),
        ("boss", {"agent": "implant-tap"}),
        ("boss", {"scenario": shipped("data", "scenarios", "gate.yaml")}),
    ],
)
def test_two_games_at_once_both_teach_the_agent(mode, flags):
    def opened(bot):
        return session_of(mode, bot=bot, player="Ann", **flags)

    def counts(memory):
        player = memory.player
        if mode == "duel":
            return Counter(player["habits"]["always"]["long"])
        tap = player.get("lasting_tap", player["tap"])
        return sum(map(Counter, tap.values()), Counter())

    first, second = opened("melee"), opened("ranged:healer@5")
    first.play_round()
    taught = counts(first.match.agent.memory())
    second.play_round()
    # Each of the second game's moves fades what came before it, and then adds 1.
    own, stored = counts(second.match.agent.memory()), counts(opened("melee").match.agent.memory())
    kept = {move: (stored[move] - own[move]) / taught[move] for move in taught if not own[move]}
    assert kept and 0 < min(kept.values()) == pytest.approx(max(kept.values()), rel=1e-4)
    assert all(
        stored[move] == pytest.approx(own[move], rel=1e-4)
        for move in own - taught
        if not taught[move]
    )
    first.next_round()
    assert counts(first.match.agent.memory()).keys() == stored.keys()


def test_a_game_that_was_open_does_not_bring_back_what_was_forgotten(fight):
    fight("duel", "--bot", "healer")
    session = session_of("duel", bot="ranged", player="Ann")
    forget("Ann", MODES["duel"], pytest.fail)
    session.play_round()
    used = {turn["player_action"] for turn in session.record.trace}
    assert known("duel", "cdms-plus").player["habits"]["always"]["long"].keys() == used
