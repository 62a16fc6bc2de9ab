"""Turns with two abilities, on which the window, the bots and the environment must agree."""

from random import Random

import numpy as np
import pytest

from game.board.mode import BOARD
from game.board.moves import Step, end_of, move_of
from game.board.records.choices import WAITING
from game.board.rules.acting import is_cut_short
from game.board.rules.steps import END, then
from game.board.rules.structs import PLAYER
from game.board.scenario import BoardScenario
from game.core.env import Seat
from game.core.rules.engine import COMPILED
from game.core.session import Session
from game.ui.board.planning import Planning
from tests.board.fights import session
from tests.board.sandbox import foe
from tests.board.test_hidden import FIRST, given
from tests.board.test_set_ups_and_goals import box
from tests.courses import LONG_NIGHT, scenario_file
from tests.faults.process import SAMPLES
from tests.games import game_of, setup_given_to_agent

SHAPES = {"single": 1, "arc": 1, "line": 3, "blast": 2}


def random_board(random):
    """Small and crowded, with any goal, any kind of foe, and about half of the relics."""
    goal = random.choice(["clear", "hold", "escort"])
    tiles = [*"PAXXXDE$", *random.choices("....~*O", k=8)]
    random.shuffle(tiles)

    def kind(**keys):
        shape = random.choice(list(SHAPES))
        attack = {"shape": shape, "range": SHAPES[shape], "damage": 1, "push": random.randint(0, 1)}
        keys |= {"bursts": random.random() < 0.3, "endures": random.choice([0, 0, 2])}
        return foe(random.randint(1, 6), attack=attack, **keys)

    has_rival = random.random() < 0.3
    scenario = BoardScenario.model_validate(
        {
            "mode": "boss",
            "rules": "board",
            "name": "Random",
            "equipment": str(SAMPLES / "equipment-1.yaml"),
            "map": "\n".join("".join(tiles[row * 4 : row * 4 + 4]) for row in range(4)),
            "goal": goal,
            "objective": {},
            "turn_limit": 4,
            "player": {"move": 2},
            "foes": {
                "small": kind(leader=has_rival),
                "big": kind(becomes="small", leader=has_rival),
            }
            | {"minion": kind()},
            "waves": {"first": ["big", "minion"], "then": ["minion"] * 3, "every": 1},
            "rival": {"threshold": 0.5} if has_rival else None,
        }
    )
    trinkets = [n for n in scenario.relics if n not in scenario.weapons and random.random() < 0.5]
    return scenario.carrying([random.choice(scenario.weapons), *trinkets])


def turns_of(seed):
    """The session before each turn of a random fight. A turn that is not played is drawn."""
    scenario = random_board(random := Random(seed))
    game = game_of(BOARD, scenario, None).between(BOARD.agent("random", scenario), [])
    (played := Session(game, [seed], record=True)).next_round()
    while not (played.over or played.record.frame.choices.forced):
        before = len(played.record.turns)
        yield played, random
        if len(played.record.turns) == before:
            played.step(random.choice(list(seen_by_player(played).whole_actions(0))))
    BOARD.read_record(played.record)


def seen_by_player(played):
    return played.match.env.observe(Seat.PLAYER, played.match.announced())


def plain(choices, move):
    """Without a stay, and without the steps that follow the end of the fight."""
    kept = []
    for place, step in enumerate(move):
        so_far = choices.after(move[:place])
        if is_cut_short(so_far._board, PLAYER):
            break
        if step != Step(so_far.here):
            kept.append(step)
    return tuple(kept)


def by_window(choices):
    """Every turn that can be put together, from these steps on."""
    for tile in {choices.here, *choices.reach}:
        yield choices.action(tile)
        for ability in choices.ready(tile):
            for target in choices.targets(tile, ability):
                yield from by_window(choices.after(choices.steps(tile, ability, target)))


def by_environment(seen, steps, taken=END):
    yield taken
    for step in steps[seen.next_steps(np.array([taken]))[0]][1:].tolist():
        yield from by_environment(seen, steps, then(taken, step))


@pytest.mark.parametrize("seed", range(12))
def test_the_window_the_bots_and_the_environment_allow_the_same_turns(seed):
    for played, _ in turns_of(seed):
        if len(played.record.turns) != seed % 2:
            continue
        env, seen, choices = played.match.env, seen_by_player(played), played.record.frame.choices
        window = [env.action_named(Seat.PLAYER, name) for name in by_window(choices)]
        listed = list(seen.whole_actions(0).values())
        stepped = by_environment(seen, np.array(list(env.steps.values())))
        first, second, third = (
            {plain(choices, move_of(env.scenario, action)) for action in set(actions)}
            for actions in (window, listed, stepped)
        )
        assert first == second == third
        assert len(set(listed)) == len(listed) and set(window) <= set(listed)


def test_a_player_who_is_hemmed_in_may_move_once_an_ability_has_made_room():
    seen = box("P^.", foe(1)).env.observe(Seat.PLAYER)
    assert "slash 5 c1" in seen.whole_actions(0)
    seen = box("P^.", foe(1 + 3), relics=["axe", "feather"]).env.observe(Seat.PLAYER)
    assert "slash 5 chop 5 c1" in seen.whole_actions(0)


def test_no_step_follows_the_one_that_fells_the_leader():
    env = box("P^. ...", foe(1, leader=True)).env
    steps = env.observe(Seat.PLAYER).next_steps(np.array([env.steps["slash 5"]]))[0]
    assert np.array(list(env.steps))[steps].tolist() == ["end"]


def plan_at_random(played, random):
    """Returns the planning, and all that it showed before each step."""
    frame = played.record.frame
    planning, earlier = Planning(played.record.stage, frame, frame.choices), []
    for _ in range(2):
        others = [tile for tile in planning.choices.reach if tile != planning.tile]
        if others and planning.tile == planning.start and random.random() < 0.4:
            earlier.append(shown(planning))
            planning.tile = random.choice(others)
        usable = [n for n in planning.frame.held if planning.choices.targets(planning.tile, n)]
        if usable:
            earlier.append(shown(planning))
            ability = random.choice(usable)
            assert planning.pick(ability) is None and planning.pick(ability) is None
    return planning, earlier


def shown(planning):
    choices = planning.choices
    return vars(planning.frame), planning.tile, choices.reach, planning.uses_left, planning.preview


@pytest.mark.parametrize("seed", range(40))
def test_a_preview_is_the_turn_as_it_is_played(seed):
    for played, random in turns_of(seed):
        planning, _ = plan_at_random(played, random)
        preview, action, choices = planning.preview, planning.pick(WAITING), planning.choices
        played.step(action)
        record, events = played.record, played.record.turns[-1].events
        assert record.trace[-1]["player_move"] == action
        assert events[: len(preview.events)] == preview.events
        # A stay after both abilities is written before the second, and may change that one.
        if planning.uses_left or end_of(choices.taken) or planning.tile != planning.start:
            assert preview.events[: len(choices.events)] == choices.events
        assert {e.kind for e in events[len(preview.events) :]} <= {"arrived", "walked", "ignited"}
        assert (preview.wins, preview.loses) == (record.won, record.over and not record.won)
        newcomers = {event.unit for event in events if event.kind == "arrived"}
        units = enumerate(played.match.env.fights[0].board.units)
        left = {n: unit.health for n, unit in units if unit.health and n not in newcomers}
        assert {unit.number: unit.health for unit in preview.struck} == left


@pytest.mark.parametrize("seed", range(15))
def test_each_undo_restores_all_that_was_shown_before_the_step(seed):
    for played, random in turns_of(seed):
        before = seen_by_player(played).vectors.copy()
        planning, earlier = plan_at_random(played, random)
        for then_shown in reversed(earlier):
            assert planning.can_undo
            planning.undo()
            assert shown(planning) == then_shown
        assert not planning.can_undo and np.array_equal(seen_by_player(played).vectors, before)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_board_plays_the_same_interpreted_and_compiled(seed):
    scenario = random_board(Random(seed))
    lineup = BOARD.lineup("planner", scenario)
    game = game_of(BOARD, scenario, None).between(BOARD.agent("random", scenario), lineup)
    alone = Session(game, [3], trace=True)
    batch = Session(game, [1, 2, 3], engine=COMPILED, trace=True)
    for _ in range(2):
        assert alone.play_round().as_json(0, True) == batch.play_round().as_json(2, True)


def random_relics(random, among=LONG_NIGHT.drafted):
    weapons = LONG_NIGHT.common.weapons
    trinkets = [name for name in among if name not in weapons]
    return [random.choice(weapons), *random.sample(trinkets, 4)]


@pytest.mark.parametrize(
    ("name", "ally"), [("eclipse", "implant-plus"), ("powder", "oracle"), ("trail", "scripted")]
)
def test_an_encounter_plays_the_same_interpreted_alone_and_compiled_in_a_batch(name, ally):
    options = {"ally": ally, "relics": random_relics(Random(name)), "trace": True}
    alone = session(name, seeds=[3], **options).play_round()
    batch = session(name, seeds=[2, 3], engine=COMPILED, **options).play_round()
    assert alone.as_json(0, trace=True) == batch.as_json(1, trace=True)


@pytest.mark.parametrize("name", LONG_NIGHT.encounters)
def test_what_the_ally_and_the_rival_are_given_does_not_depend_on_the_relics(name):
    random, views = Random(name), []
    # Anyone can see the player's health on the board.
    unseen = [each for each in LONG_NIGHT.drafted if not LONG_NIGHT.common.relics[each].health]
    for relics in random_relics(random, unseen), random_relics(random, unseen):
        (played := session(name, None, relics=relics, engine=COMPILED)).next_round()
        rivals = [rival.profiling for rival in played.match.env.rivals]
        scenario = setup_given_to_agent(played.game).scenario
        views.append((given(played), played.reasons(FIRST), rivals, scenario))
    assert views[0] == views[1]


@pytest.mark.parametrize("flag", ["--agent", "--bot"])
def test_a_class_of_the_users_own_plays_either_hero(cli, tmp_path, flag):
    (path := tmp_path / "own.py").write_text(
        "class Own:\n"
        "    def act(self, view): return max(view.legal, key=lambda name: len(name.split()))\n",
        "utf-8",
    )
    flags = {"--agent": "scripted", "--bot": "careless", flag: f"{path}:Own"}
    arguments = *(word for pair in flags.items() for word in pair), "--relic", "longbow"
    result = cli(
        "watch", "boss", "--scenario", scenario_file("tide"), *arguments, "--json", "--trace"
    )
    assert (result.code, result.err) == (0, "")
    trace = result.json()["series"][0]["rounds"][0]["trace"]
    moves = [turn["player_move" if flag == "--bot" else "agent_move"] for turn in trace]
    assert max(len(move.split()) for move in moves) == (1 + 2 * 2 if flag == "--bot" else 1 + 2)
