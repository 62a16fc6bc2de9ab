"""A preview is the whole turn, and a card's numbers and refusals are the preview's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.board.mode import BOARD
from game.board.rules.grid import tile_at
from game.board.rules.structs import FIRST_FOE, PLAYER
from game.board.scenario import BoardScenario
from game.core.session import Session
from game.ui.board.cards import cards
from game.ui.board.planning import Planning
from game.ui.board.prompt import prompt
from game.ui.input.intents import Slot
from tests.board.sandbox import FOE, SECOND, Sandbox, foe, tile
from tests.courses import THRONE_ROAD, scenario_file
from tests.games import game_of
from tests.random_play import session_of

relic_lists = st.lists(st.sampled_from(THRONE_ROAD.drafted), max_size=6, unique=True)
SHAPES = {"single": 1, "arc": 1, "ring": 1, "line": 3, "pierce": 3, "lob": 3, "blast": 2}


def random_board(random):
    """Small and crowded, with little health, so that most ways to end a turn come up."""
    tiles = [*"PAXXXD", *random.choices("....~*O", k=14)]
    random.shuffle(tiles)

    def kind(name):
        shape, extra = (
            random.choice(list(SHAPES)),
            random.choice(["push", "pull", "fire", "summon"]),
        )
        attack = {"shape": shape, "range": SHAPES[shape], "damage": random.randint(1, 2)}
        attack[extra] = {"fire": True, "summon": "small"}.get(extra, 1)
        return foe(
            random.randint(1, 7), attack=attack, leader=name == "big" and random.random() < 0.4
        )

    return BoardScenario.model_validate(
        {
            "mode": "boss",
            "rules": "board",
            "name": "Random",
            "map": "\n".join("".join(tiles[row * 5 : row * 5 + 5]) for row in range(4)),
            "turn_limit": random.randint(2, 8),
            "player": {"health": random.randint(1, 5)},
            "ally": {"abilities": ["jab", "sunder", "shove", "hook"]},
            "defend": {"health": random.randint(1, 5)},
            "foes": {"small": kind("small"), "big": kind("big")},
            "waves": {"first": ["big"], "then": ["small"] * 3, "every": 1, "fewest": 2},
        }
    )


def check_previews(session, random):
    session.next_round()
    while not session.over:
        frame, choices = session.record.frame, session.record.frame.choices
        assert len({unit.tile for unit in frame.units}) == len(frame.units)
        if choices.forced:
            session.step(choices.forced)
            has_killed = any(e.kind == "fell" and e.unit >= FIRST_FOE for e in frame.ally_events)
            assert session.over and (has_killed or not session.record.won)
            break
        is_drawn = frame.arrival in choices.reach and random.random() < 0.5
        end = frame.arrival if is_drawn else random.choice(choices.reach)
        uses = [(a, t) for a in ("wait", *frame.held) for t in choices.targets(end, a)]
        deed = end, *random.choice(uses)
        preview = choices.preview(*deed)
        session.step(choices.action(*deed))
        record, events = session.record, session.record.turns[-1].events
        assert events[: len(preview.events)] == preview.events
        assert {e.kind for e in events[len(preview.events) :]} <= {"arrived", "walked", "ignited"}
        assert (preview.wins, preview.loses) == (record.won, record.over and not record.won)
        newcomers = {event.unit for event in events if event.kind == "arrived"}
        units = enumerate(session.match.env.fights[0].board.units)
        left = {n: unit.health for n, unit in units if unit.health and n not in newcomers}
        assert {unit.number: unit.health for unit in preview.struck} == left
    BOARD.read_record(session.record)


@settings(max_examples=120)
@given(relic_lists, st.randoms(use_true_random=True))
def test_a_preview_is_the_whole_turn_on_a_random_board(relics, random):
    scenario = random_board(random).carrying(relics)
    ally, seeds = BOARD.agent("random", scenario), [random.randrange(1000)]
    check_previews(
        Session(game_of(BOARD, scenario, None).between(ally, []), seeds, record=True), random
    )


@settings(max_examples=20)
@given(st.sampled_from(THRONE_ROAD.encounters), relic_lists, st.randoms(use_true_random=True))
def test_a_preview_is_the_whole_turn_in_each_encounter(name, relics, random):
    options = {"agent": "scripted", "relics": relics, "seed": random.randrange(1000)}
    check_previews(session_of("boss", scenario_file(name), **options), random)


def test_standing_where_a_foe_arrives_is_previewed_as_the_blow_that_it_is():
    box = Sandbox("P... ...>", player={"health": 1}, waves={"first": ["kind0"], "then": ["kind0"]})
    box.board.arrival = tile_at(*tile("b1"))
    assert PLAYER not in box.play("b1") and box.preview.loses
    assert PLAYER in box.play("a1") and not box.preview.loses
    assert not any(event.kind == "arrived" for event in box.preview.events)  # Its kind is unknown.


def test_a_turn_ends_by_itself_when_the_ally_has_felled_the_leader():
    box = Sandbox("P... .A.^", foe(1, leader=True))
    assert box.choices.forced is None
    assert box.set_up("c2 jab 5").choices.forced == "a1 wait 0"


def test_the_last_turn_is_previewed_as_a_loss():
    box = Sandbox("P... ...>", turn_limit=1)
    box.play("a1")
    assert box.preview.loses and box.preview.is_out_of_time


def planning_in(box):
    recorder = BOARD.recorder(box.env, "")
    frame = recorder.frame(0, None, None)
    return recorder.stage, Planning(recorder.stage, frame, frame.choices)


@pytest.mark.parametrize(("end", "damage"), [("a1", 8), ("b1", 5)])
def test_a_card_its_tooltip_and_its_preview_give_one_number(end, damage):
    stage, planning = planning_in(Sandbox("P..>...", relics=["longbow", "anchor"]))
    planning.tile = tile(end)
    planning.pick("bolt")
    (card,) = cards(stage, planning.frame, {Slot(0): "bolt"}, planning)
    assert (card.number, f"({damage} damage," in card.about) == (str(damage), True)
    assert f"Foe -{damage}" in prompt(stage, planning)[0]


def test_a_card_shows_a_combo_only_if_its_use_would_be_one():
    for marked, number in (FOE, "5×3"), (SECOND, "5"):
        stage, planning = planning_in(Sandbox("P>....>").mark("melee", marked))
        assert cards(stage, planning.frame, {Slot(0): "slash"}, planning)[0].number == number


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ("P>>....", "Foe is in the way of Foe, and is too near to be its target"),
        ("PA.>...", "Cog is in the way of Foe."),
        ("P>.....", "too near, as it needs a foe at least 2 tiles away"),
        ("PO.>...", "a pillar hides Foe"),
        ("P...... ..>....", "not in your row or column"),
        ("P.....>", "beyond its range of 5"),
    ],
)
def test_a_refusal_gives_the_real_reason(drawing, reason):
    stage, planning = planning_in(Sandbox(drawing, relics=["longbow"]))
    planning.pick("bolt")
    assert reason in prompt(stage, planning)[0]
    assert planning.confirm() is None and reason in planning.refusal


def test_a_card_shows_its_cost_and_is_refused_when_that_is_the_last_health():
    slash = {"class": "melee", "aim": "foe", "damage": 1, "drains": True}
    stage, planning = planning_in(Sandbox("P>", abilities={"slash": slash}, player={"wounds": 99}))
    assert cards(stage, planning.frame, {Slot(0): "slash"}, planning)[0].price == "-1 HP"
    planning.pick("slash")
    assert "you cannot spend your last" in planning.refusal


@settings(max_examples=25)
@given(relic_lists, st.randoms(use_true_random=True))
def test_there_is_an_obstacle_exactly_where_there_is_no_target(relics, random):
    scenario = random_board(random).carrying(relics)
    session = Session(
        game_of(BOARD, scenario, None).between(BOARD.agent("random", scenario), []),
        [1],
        record=True,
    )
    session.next_round()
    frame = session.record.frame
    aimed = [name for name in frame.held if scenario.abilities[name].aim in ("foe", "line")]
    foes = [unit.number for unit in frame.units if unit.number >= FIRST_FOE]
    for end in frame.choices.reach:
        for name in aimed:
            free = [n for n in foes if not frame.choices.obstacle(end, name, n)]
            assert free == frame.choices.targets(end, name)


def test_a_click_on_a_foe_uses_an_ability_that_strikes_all_around():
    _, planning = planning_in(Sandbox("P>.....", relics=["twin_axes"]))
    planning.pick("whirl")
    assert planning.click(tile("b1")) == "a1 whirl 0"
