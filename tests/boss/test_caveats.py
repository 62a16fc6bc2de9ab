import pytest
import yaml

from game.boss.bot_file import with_distances
from game.boss.caveats import most_damage
from game.boss.rules.arena import Arena
from game.boss.scenario import BossScenario
from game.core.players.bot_file import Rule, Vocabulary
from tests.faults.process import SAMPLES

VAULT = yaml.load((SAMPLES / "scenario-1-boss.yaml").read_bytes(), yaml.BaseLoader)
JAB = {"aim": "foe", "class": "melee", "range": 1, "damage": 10}
FINISHER = {"name": "Burst", "class": "melee", "damage": 50}


def fight(other, status=None, health=1):
    """Ten turns, with a jab and one other ability, which may apply a status."""
    return BossScenario.model_validate(
        VAULT
        | {
            "turn_limit": 10,
            "boss": VAULT["boss"] | {"health": health},
            "abilities": {"jab": JAB, "other": other | ({"status": "mark"} if status else {})},
            "statuses": {"mark": {"turns": 1} | status} if status else {},
        }
    )


@pytest.mark.parametrize(
    ("other", "status", "most"),
    [
        ({"aim": "self"}, None, 2 * 10 * 10),
        (JAB | {"double": 0.1}, None, 2 * 10 * 20),
        (JAB | {"damage": 100, "cooldown": 3}, None, 2 * (3 * 100 + 7 * 10)),
        (JAB | {"damage": 100, "cost": 100}, None, 2 * 10 * 10),
        ({"aim": "self"}, {"deals": 3}, 2 * 10 * 30),
        ({"aim": "self"}, {"takes": 3, "drain": 5}, 2 * 10 * 10),
        (JAB, {"takes": 3, "drain": 5}, 2 * 10 * 30 + 10 * 5),
        (JAB, {"finisher": FINISHER}, 2 * 10 * 60),
        ({"aim": "self"}, {"finisher": FINISHER}, 2 * 10 * 10),
    ],
)
def test_the_most_damage_counts_all_that_can_hurt_the_boss(other, status, most):
    assert most_damage(fight(other, status)) == most


@pytest.mark.parametrize(
    ("health", "places"),
    [(192, []), (200, [("difficulties", "hard", "health")]), (201, [("boss", "health")])],
)
def test_a_boss_with_more_health_than_that_cannot_be_beaten(health, places):
    assert [place for place, _ in fight({"aim": "self"}, health=health).caveats(None)] == places


OPEN, PILLARED = "P.A.B\n.....", "P.O.B\nA...."


@pytest.mark.parametrize(
    ("rows", "least", "most", "effect"),
    [
        (OPEN, 4, 1000, None),
        (OPEN, 5, 1000, "never applies"),
        (PILLARED, 4, 4, None),
        (PILLARED, 5, 1000, "applies only while a pillar hides the target"),
        (PILLARED, 10, 10, "applies only while a pillar hides the target"),
        (PILLARED, 5, 9, "never applies"),
        (PILLARED, 11, 1000, "never applies"),
    ],
)
def test_a_rule_is_held_to_the_distances_of_the_map(rows, least, most, effect):
    words = with_distances(Vocabulary.of("boss", {"jab": "melee"}, ()), Arena.parse(rows))
    given = {"distance_at_least": least, "distance_at_most": most, "weights": {"jab": 1}}
    causes = [cause for _, cause in Rule.model_validate(given, context=words).caveats(words)]
    assert causes == ([f"this rule {effect}: the farthest distance is 4"] if effect else [])
