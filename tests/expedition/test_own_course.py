"""A copy of the game whose course, encounters or relics have been edited, or damaged."""

import json
import re

import numpy as np
import pygame
import pytest
import yaml

from game.core.records.replay import EXPEDITION
from game.core.setup import Setup
from game.expedition import models
from game.expedition.relic_values import RelicValues
from game.expedition.run import Run
from game.expedition.saving import RunFile
from game.expedition.session import RunSession
from game.storage.errors import InputError
from game.ui.drawing.canvas import Canvas
from game.ui.expedition.road import RoadScene
from game.ui.host import WindowHost
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.scene import Stack
from tests.faults.mutation import fuzz, spoiled, spoiled_yaml
from tests.faults.process import SAMPLES
from tests.faults.stand_ins import blank_model

OWN = """
player: {abilities: [zap, slash, shoot, ward]}
abilities:
  zap: {class: magic, aim: foe, range: 3, damage: 4}
relics:
  wand: {name: Wand, class: magic, power: 3}
  charm: {name: Charm, health: 20}
carries: [charm]
learning: {steps: 10000}
"""


def watching(data, name="expedition.yaml"):
    return "watch", "expedition", "--scenario", data.path / name, "--difficulty", "easy"


@pytest.fixture
def no_builds(monkeypatch):
    def worths(self):
        course = self.course
        shape = (
            len(course.encounters),
            len(course.common.weapons),
            len(course.drafted),
        )
        return RelicValues(course, np.zeros(shape))

    monkeypatch.setattr(
        models.RunModels, "ally", lambda self, name: blank_model(self.course.scenarios[name])
    )
    monkeypatch.setattr(models.RunModels, "worths", property(worths))


def show(run):
    """From the road onward, for as long as nothing is asked of the player."""
    stack, surface = Stack(), pygame.Surface((480, 270))
    stack.push(MenuScene(stack, Setup("boss")))
    stack.push(RoadScene(stack, RunSession.loaded(run, WindowHost(stack.notify)), print))
    for _ in range(2):
        stack.draw(Canvas(surface))
        stack.update(0.1)


@pytest.mark.slow
@pytest.mark.parametrize("place", ["opener: gate", "finale: throne"])
def test_an_encounter_with_its_own_abilities_and_relics_plays_in_a_run(cli, data, place):
    gate = (data.path / "scenarios" / "gate.yaml").read_bytes()
    data.write("scenarios/My-Own.yaml", gate + OWN.encode())
    key = place.split(":")[0]
    data.write(
        "expedition.yaml",
        yaml.safe_dump(
            {"opener": "gate", "finale": "gate", "pool": [], "lost_duel": "wound", key: "my own"}
            | {"stages": [{"kind": "opener"}, {"kind": "finale"}]}
        ).encode(),
    )
    result = cli(*watching(data), "--bot", "ranged", "--agent", "scripted-adaptive", "--trace")
    assert (result.code, result.out.count("ranged: won")) == (0, 2), result.err
    assert "Wand" not in result.out and "reads: ranged" in result.out


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("expedition.yaml", "opener: gate", "opener: gaet", "line 8: opener: .*'gate'"),
        ("expedition.yaml", "forge, quay, grove, nest, ", "", "pool: the stages have 3 choices"),
        ("expedition.yaml", "duel: wound", "duel: anchor", "needs `drafted: no`"),
        ("expedition.yaml", "[forge,", "[mire,", "mire.yaml.*`rules: board`"),
        ("relics.yaml", "grants: shove", "grants: shov", r"relics.yaml, line \d+: .*'shove'"),
    ],
)
def test_a_mistake_in_the_course_is_named_with_its_line(cli, data, name, old, new, message):
    data.edit(name, old, new)
    result = cli(*watching(data), "--json")
    assert result.code == 2 and re.search(message, result.err)


@pytest.mark.parametrize(
    ("played", "name", "cases"),
    [
        ("expedition.yaml", "expedition.yaml", 12),
        ("expedition.yaml", "relics.yaml", 12),
        ("long-night.yaml", "long-night.yaml", 4),
        ("long-night.yaml", "long-night-relics.yaml", 4),
    ],
)
def test_fuzzed_files_of_the_expedition_play_or_get_one_clear_error(
    cli, data, no_builds, played, name, cases
):
    whole, run = (data.path / name).read_bytes(), watching(data, played)

    def trial(chance):
        data.write(name, spoiled_yaml(chance, whole))
        result = cli(*run, "--bot", "careless", "--agent", "scripted", "--rival", "cdms", "--json")
        if result.code:
            assert (result.code, result.out) == (2, "")
            assert re.fullmatch(r"error: .*\.yaml, line \d+: .*\n", result.err), result.err
        else:
            assert result.json()["series"][0]["rounds"]

    fuzz(trial, cases)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_fuzzed_run_goes_on_or_is_kept(home, version):
    whole, file = (SAMPLES / f"run-{version}.json").read_bytes(), RunFile("Ann", print)
    file.path.parent.mkdir(parents=True)

    def trial(chance):
        file.path.write_bytes(content := spoiled(chance, whole, json.loads, json.dumps))
        try:
            state = file.load()
            run = state and Run(Setup(EXPEDITION), state)
        except InputError:
            assert version == 1 or file.path.read_bytes() == content
            return
        if run:
            show(run)
            DossierScene(Stack(), "Ann").draw(Canvas(pygame.Surface((480, 270))))
        else:
            assert content in [path.read_bytes() for path in home.glob("players/*.damaged-*")]

    fuzz(trial, 15)
