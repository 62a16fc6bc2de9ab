"""The allies that play by a value network, and the script that they are compared with."""

import json

import numpy as np
import pytest

from game.boss.agents.tap_inputs import TapInputs
from game.boss.mode import BLIND
from game.core.agent import Memory
from game.core.jobs.progress import Progress
from game.core.models.finding import with_parts
from game.core.overrides import overridden
from game.core.rules.engine import COMPILED
from game.core.series import play_series
from game.core.session import Session
from game.lab.boss.builds import with_steps
from game.modes import BOSS
from game.storage.folders import shipped, yaml_files
from tests.faults.process import SAMPLES
from tests.games import game_of

SEEDS = range(6000, 6200)


def session(scenario, model, ally, bot, seeds=SEEDS, **options):
    game, lineup = game_of(BOSS, scenario, model), BOSS.lineup(str(bot), scenario)
    return Session(game.between(BOSS.agent(ally, scenario), lineup), seeds, COMPILED, **options)


def wins(scenario, model, ally, bots):
    return np.mean([session(scenario, model, ally, bot).play_round().won for bot in bots])


def only(ability):
    """The memory that version 0.1 kept of a player who used one ability."""
    return Memory({"tap": {"nothing invited, nothing unavailable": {ability: 5.5}}}, {})


def test_it_gains_with_players_who_blend_styles(scenario, model):
    bots = yaml_files(shipped("data", "lab", "blends"))
    plus, plain = (wins(scenario, model, ally, bots) for ally in ("implant-plus", "implant"))
    assert plus > plain + 0.15


def test_it_wins_half_its_fights_with_unfamiliar_players(scenario, model):
    assert wins(scenario, model, "implant-plus", yaml_files(shipped("data/lab/unfamiliar"))) > 0.5


@pytest.mark.parametrize("decay", ["0.6", "0.95", "1"])
def test_another_decay_needs_no_new_model(scenario, model, decay):
    changed = overridden(scenario, {"tap_decay": decay})
    assert wins(changed, model, "implant-plus", ["melee", "ranged", "healer"]) > 0.8


def test_it_can_take_the_players_seat(scenario, model):
    assert wins(scenario, model, "implant-plus", ["implant-plus"]) > 0.5


@pytest.mark.parametrize(
    ("ally", "is_changed"),
    [("implant-plus", True), ("scripted-adaptive", True), ("implant-blind", False)],
)
def test_a_released_memory_changes_the_set_ups_of_all_but_the_blind(
    scenario, model, ally, is_changed
):
    def opening_moves(habit):
        played = session(scenario, model, ally, "melee", range(50), trace=True)
        played.recall(BOSS.read_memory(only(habit)))
        return [turn["agent_action"] for trace in played.play_round().traces for turn in trace[:5]]

    after_blades, after_heals = opening_moves("slash"), opening_moves("heal")
    assert (after_blades != after_heals) == is_changed
    assert (after_heals.count("rage") > after_blades.count("rage")) == is_changed


def test_a_recalled_memory_plays_as_the_ally_that_kept_it(scenario, model):
    kept, recalled = (session(scenario, model, "implant-plus", "ranged", [3]) for _ in range(2))
    kept.play_round()
    recalled.play_round()
    recalled.recall(Memory())
    assert not tap_inputs(recalled).any()
    recalled.recall(Memory(**json.loads(json.dumps(vars(kept.match.agent.memory())))))
    assert np.array_equal(tap_inputs(kept), tap_inputs(recalled))
    assert kept.play_round().scores == recalled.play_round().scores


def test_the_taps_inputs_tell_a_set_up_that_was_finished_from_one_passed_by(scenario):
    inputs, counts = TapInputs(scenario), np.zeros((3, 16, 8))
    melee_invited, slash, fireball = 4, 1, 3
    counts[1, melee_invited, [slash, fireball]] = 3, 1
    counts[2, 0, [slash, fireball]] = 3, 1
    blank, asked, free = inputs.of(counts, counts)
    first_class = slice(10, 13)  # Its share of free choices, then finished, then passed by.
    assert not blank.any()
    assert asked[first_class] == pytest.approx([0, 3 / 4.5, 1 / 4.5])
    assert free[first_class] == pytest.approx([3 / 4.5, 0, 0])


def test_the_trace_has_rewards_healths_values_and_the_blind_action(scenario, model):
    game, ally = game_of(BOSS, scenario, model), BOSS.agents[0]
    (series,) = play_series(game.between(ally, BOSS.lineup("ranged", scenario)), [4], 1, trace=True)
    (fight,) = series["rounds"]
    trace, last = fight["trace"], fight["trace"][-1]["healths"]
    assert fight["won"] and last["boss"] == 0 and last["player"] + last["ally"] == fight["score"]
    # The scenario's reward: the foes' health, less each turn's cost and the heroes' wounds.
    wounds = sum(lost * (1 + lost / 100) / 2 for lost in (100 - last["player"], 100 - last["ally"]))
    earned = 1300 + 4 * 50 - 20 * len(trace) - 2.25 * wounds
    assert sum(turn["reward"] for turn in trace) == pytest.approx(earned)
    for turn in (turn for turn in trace if turn["values"]):
        assert max(turn["values"], key=turn["values"].get) in turn["pomdp_actions"]
        assert turn["blind_action"] in turn["mdp_actions"]
    assert trace[0]["mdp_actions"] == trace[0]["pomdp_actions"]
    assert any(turn["blind_action"] != turn["agent_action"] for turn in trace)


def test_the_clock_on_the_screen_says_when_each_attack_lands(scenario, model):
    played = Session(
        game_of(BOSS, scenario, model).between(BOSS.agents[0], BOSS.lineup("melee", scenario)),
        [1],
        record=True,
    )
    played.play_round()
    frames, turns = played.record.frames, played.record.turns
    for number, frame in enumerate(frames[:12]):
        landing = turns[number + frame.clock.lands_in - 1]
        assert [e.attack for e in landing.events if e.kind == "struck"] == [frame.clock.attack]
        prey = [later.units[2].target for later in frames[number:]]
        assert prey.index(1 - prey[0]) == frame.clock.turns_on_prey


@pytest.mark.slow
def test_the_networks_depend_on_no_reward_setting_and_not_on_the_threads(scenario):
    def networks(jobs, **settings):
        rough = with_steps(scenario, 0.004)
        rough = rough.model_copy(update={"learning": rough.learning.model_copy(update=settings)})
        model = BOSS.unpack_model(rough, BOSS.build(rough, 0, jobs, Progress()).arrays)
        assert model.blind is None
        blind = with_parts(rough, model, [BLIND], 0, Progress()).blind
        return model.plus.to_arrays() | blind.to_arrays("blind")

    other = {"turn_cost": 0, "helper_worth": 9, "discount": 0.5, "tap_decay": 0.3}
    np.testing.assert_equal(networks(1), networks(3, **other))


@pytest.mark.parametrize("ally", ["implant-plus", "implant-blind", "scripted-adaptive"])
def test_a_released_model_gains_what_an_ally_needs_once(cli, ally):
    files = "--scenario", SAMPLES / "scenario-1-boss.yaml", "--bot", SAMPLES / "bot-1-boss.yaml"
    first, again = (
        cli("watch", "boss", *files, "--models", SAMPLES, "--agent", ally, "--json")
        for _ in range(2)
    )
    assert "The boss model has no" in first.err and (again.code, again.err) == (0, "")
    assert first.json() == again.json()


def tap_inputs(session):
    partner = session.match.agent.partner
    return partner.belief_state(partner.tap)
