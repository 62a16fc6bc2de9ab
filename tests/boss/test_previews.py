"""A preview in the boss fight is the whole turn, as it would go with no luck."""

import random

import pytest

from game.storage.folders import shipped
from game.ui.boss.cast import ally_preview
from game.ui.boss.prompt import outcome
from tests.random_play import session_of


@pytest.mark.parametrize("scenario", [None, shipped("data", "scenarios", "mire.yaml")])
@pytest.mark.parametrize("seed", range(4))
def test_a_preview_gives_every_health_and_the_ending(scenario, seed):
    session, chance = session_of("boss", scenario, agent="random", seed=seed), random.Random(seed)
    for ability in session.match.env.rules[0].abilities:
        ability.double = 0
    session.next_round()
    while not session.over:
        frame, stage = session.record.frame, session.record.stage
        action = chance.choice([name for name, each in frame.options.items() if not each.refusal])
        rest, (words, _) = frame.aftermath(action), outcome(stage, frame, action)
        session.step(action)
        record, events = session.record, session.record.turns[-1].events
        assert rest.healths == tuple(unit.health for unit in record.frame.units)
        assert (rest.wins, rest.loses) == (record.won, record.over and not record.won)
        assert words.startswith("Unless you are lucky") == rest.loses
        healed = [e.amount for e in events if e.kind == "healed" and e.actor == 1]
        revived = [e.health for e in events if e.kind == "rose" and e.unit < 2]
        if not revived:
            assert sum(amount for _, amount in ally_preview(frame, action).healing) == sum(healed)
