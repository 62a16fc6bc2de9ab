"""A part that a model lacks is built alone, when an agent needs it."""

from dataclasses import replace

import numpy as np
import pytest

from game.core.agent import ModelPart
from game.core.game import Game
from game.core.host import Host
from game.core.jobs.progress import Progress
from game.core.models.finding import with_parts
from game.core.setup import Setup
from game.modes import DUEL
from game.storage.errors import InputError, InputWarning

# With this part, the model is a pair: the stored one, and the seed that the part was built from.
SEED = ModelPart(
    "seed",
    "record of its seed",
    is_in=lambda model: isinstance(model, tuple),
    build=lambda scenario, seed, jobs, progress: {"seed": np.array(seed)},
    add=lambda scenario, model, arrays: (model, int(arrays["seed"])),
)
PLAIN = replace(DUEL.agents[-1], name="plain", needs=(), uses_counters=False)
MODE = replace(DUEL, agents=[PLAIN, replace(PLAIN, name="needy", needs=(SEED,))])


def model(**setup):
    return Game.of(MODE, Setup("duel", **setup)).loaded(Host()).model


@pytest.mark.parametrize("seat", ["agent", "versus", "bot"])
def test_it_is_built_once_with_a_notice_whoever_needs_it(seat, recwarn):
    assert not SEED.is_in(model()) and not recwarn
    with pytest.warns(InputWarning) as notices:
        assert model(**{seat: "needy"})[1] == 0
    assert "has no record of its seed, so one is being built" in str(notices[0].message)
    assert model(**{seat: "needy"})[1] == 0 and not recwarn


def test_a_damaged_part_is_named(home):
    with pytest.warns(InputWarning):
        model(agent="needy")
    (path,) = home.rglob("*-seed.npz")
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(InputError, match=f"{path.name}: the model is damaged"):
        model(agent="needy")


def test_for_a_model_in_memory_it_is_built_from_the_given_seed_and_not_stored(home):
    assert with_parts(DUEL.scenario(), "model", [SEED, SEED], 7, Progress()) == ("model", 7)
    assert not list(home.rglob("*.npz"))
