"""The probes and `inspect`, the maze, and the learning curve."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.compare.model_cache import ModelCache
from game.core.setup import Setup
from game.modes import MODES
from game.workshop.ally_probe import AllyProbe
from game.workshop.maze import DISCOUNT, Maze, Sweep, plain, prioritized
from game.workshop.shares import rebalanced
from game.workshop.state import WorkshopState, workshop_game
from tests.courses import scenario_file

GATE = scenario_file("gate")


@pytest.mark.parametrize(
    "scenario",
    [(), *(("--scenario", each, "--relic", "longbow") for each in (GATE, scenario_file("siege")))],
)
def test_inspect_shows_the_choice_that_the_ally_makes_in_that_fight(cli, scenario):
    same = "boss", *scenario, "--bot", "ranged", "--seed", 4, "--set", "epsilon=0", "--json"
    trace = cli("watch", *same, "--trace").json()["series"][0]["rounds"][0]["trace"]
    seen = cli("inspect", *same, "--where", "turn=5").json()
    assert (seen["action"], seen["blind_action"]) == (
        trace[4]["agent_action"],
        trace[4]["blind_action"],
    )
    assert seen["tap"] == pytest.approx(trace[3]["tap"], abs=1e-3)
    assert seen["values"] == pytest.approx(trace[4]["values"], abs=0.01)


def test_inspect_shows_the_forecast_that_the_rival_holds_in_that_duel(cli):
    same = "duel", "--bot", "ranged", "--seed", 4, "--json"
    trace = cli("watch", *same, "--trace").json()["series"][0]["rounds"][0]["trace"]
    seen = cli("inspect", *same).json()
    assert seen["forecast"] == pytest.approx(trace[9]["forecast"], abs=1e-3)
    assert (seen["turn"], seen["action"]) == (10, trace[9]["agent_action"])


@pytest.mark.parametrize("style", ["melee", "ranged", "healer"])
def test_an_imagined_style_leads_the_belief(cli, style):
    seen = cli("inspect", "boss", "--scenario", GATE, "--where", f"{style}=100%", "--json").json()
    assert max(seen["belief"], key=seen["belief"].get) == style
    assert len(seen["map"]) == 66 and len({each["action"] for each in seen["map"]}) > 1


def test_an_ability_named_as_a_feature_is_set_under_tap(cli):
    seen = cli("inspect", "boss", "--scenario", GATE, "--where", "tap.turn=50%", "--json").json()
    assert seen["tap"]["turn"] == pytest.approx(0.5) and seen["features"].count("turn") == 1


def test_an_imagined_mix_is_matched_by_its_cosine(cli):
    seen = cli("inspect", "duel", "--where", "ranged=1", "--json").json()
    assert (seen["mix"]["ranged"], seen["profile"]) == (1, "ranged")
    assert seen["profiles"]["ranged"]["cosine"] > seen["threshold"]


@pytest.mark.parametrize(
    ("rules", "agent"), [(name, a.name) for name, mode in MODES.items() for a in mode.agents]
)
def test_every_built_in_agent_can_be_inspected(cli, rules, agent):
    mode = ("boss", "--scenario", GATE) if rules == "board" else (rules,)
    result = cli("inspect", *mode, "--agent", agent, "--where", "turn=3")
    assert (result.code, result.err, agent in result.out) == (0, "", True)


@pytest.mark.parametrize(
    ("where", "words"),
    [
        (["mellee=1"], "melee"),
        (["melee=lots"], "--where melee"),
        (["melee=70%", "ranged=70%"], "add up to 140%"),
        (["ally.health=9999"], "must be at most"),
        (["ally.column=99"], "is not a free tile"),
        (["turn=999"], "this fight ends on turn"),
    ],
)
def test_a_bad_where_is_named(cli, where, words):
    result = cli("inspect", "boss", *(word for each in where for word in ("--where", each)))
    assert (result.code, words in result.err, result.out) == (2, True, "")


def test_a_probe_leaves_the_fight_as_it_was():
    models, game = ModelCache(), workshop_game(Setup("boss", seed=2))
    probed, left = models.fight(game), models.fight(game)
    for _ in range(8):
        probe = AllyProbe(probed)
        probe.set_mix({"support": 1})
        probe.set_health("ally", 1)
        assert probe.pieces["ally"].health == 1
        probed.step()
        left.step()
    assert probed.record.turns == left.record.turns


@given(st.lists(st.floats(0, 1), min_size=2, max_size=6), st.floats(0, 1))
def test_the_other_shares_fill_the_rest(shares, given):
    result = rebalanced(dict(zip("abcdef", shares, strict=False)), {"a": given})
    assert result["a"] == given and sum(result.values()) == pytest.approx(1)


def settled(maze, order):
    sweep = Sweep(maze, order)
    while not sweep.is_settled:
        sweep.step()
    return sweep


@given(st.sets(st.tuples(st.integers(0, 12), st.integers(0, 8)), max_size=12))
def test_both_sweeps_discount_by_the_shortest_way(toggled):
    maze = Maze.usual()
    maze = replace(maze, floor=maze.floor ^ (toggled - {maze.goal}))
    expected, edge, value = dict.fromkeys(maze.floor, 0.0), {maze.goal}, 1.0
    while edge:
        expected |= dict.fromkeys(edge, value)
        edge = {near for tile in edge for near in maze.neighbours(tile) if not expected[near]}
        value *= DISCOUNT
    for order in plain, prioritized:
        assert settled(maze, order).values == pytest.approx(expected)


def test_priority_saves_most_backups_in_the_usual_maze():
    slow, quick = (settled(Maze.usual(), order) for order in (plain, prioritized))
    assert quick.values[quick.maze.start] > 0 and quick.backups * 5 < slow.backups


def test_inspect_plays_the_workshops_first_fight_on_a_board(cli):
    forge = GATE.with_name("forge.yaml")
    seen = cli("inspect", "boss", "--scenario", forge, "--json").json()
    state = WorkshopState(workshop_game(Setup("boss", scenario=forge)))
    fight = state.models.fight(state.a)
    for _ in range(9):
        fight.step()
    assert (fight.record.frame.strong, max(seen["belief"], key=seen["belief"].get)) == (
        "melee",
    ) * 2
    assert seen["tap"] == pytest.approx(fight.record.frame.reading.tap)
