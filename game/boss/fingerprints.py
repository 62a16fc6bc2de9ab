"""The fingerprints under which a boss scenario's model is stored and looked for."""

from game.boss.rules.turn import RULES_VERSION
from game.boss.scenario import BossScenario
from game.boss.sections import Learning
from game.core.models.fingerprints import as_released, fingerprint, mechanics

_IGNORED = ("version", "name", "about", "look", "online", "difficulties", "tap_decay")
_RELEASED = {
    "BossScenario": "mode map turn_limit friendly_fire player ally boss helpers abilities "
    "statuses learning",
    "Hero": "health",
    "Ally": "health revives revive_health",
    "Boss": "health damage range switches_every fury_from fury_growth attacks phases",
    "Attack": "shape centre radius safe_within damage",
    "Phase": "below every attacks revives_helpers",
    "Helper": "health damage range mends",
    "Ability": "aim style range area cooldown damage double heal cost status dash retarget",
    "Status": "turns deals takes drain finisher",
    "Finisher": "style damage",
    "Learning": "steps_per_style discount turn_cost health_worth helper_worth loss_penalty "
    "style_drift tap_decay sees_player_reach",
}


def fingerprints(scenario: BossScenario) -> list[str]:
    trees = [mechanics(scenario, _IGNORED)]
    if not _had_unseen_marks(scenario):
        # Version 0.1 covered `tap_decay`, which changes no model, so the usual one is tried too.
        learning = scenario.learning.model_copy(update={"tap_decay": Learning().tap_decay})
        usual = scenario.model_copy(update={"learning": learning})
        trees += [as_released(each, _IGNORED, _RELEASED) for each in (scenario, usual)]
    return list(dict.fromkeys(fingerprint([RULES_VERSION, tree]) for tree in trees if tree))


def _had_unseen_marks(scenario: BossScenario) -> bool:
    """Version 0.1 looked for a status in one place only, so its models are blind to these."""
    abilities = scenario.abilities.values()
    on_foes = {ability.status for ability in abilities if ability.is_attack}
    return any(
        ability.status in on_foes
        or (ability.aim == "friend" and scenario.statuses[ability.status].finisher is not None)
        for ability in abilities
        if ability.status and not ability.is_attack
    )
