"""For `inspect`: a moment of a fight, changed as `--where` says, and what the agent makes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from game.core.compare.model_cache import ModelCache
from game.core.game import AnyGame
from game.core.session import AnySession
from game.storage.errors import InputError, unknown
from game.storage.schema import Chance, MisfitError, Positive, Section, nested
from game.storage.yaml_text import normal_name
from game.workshop.ally_probe import AllyProbe
from game.workshop.modes import PARTS
from game.workshop.modes.parts import AllyParts
from game.workshop.rival_probe import RivalProbe

USUAL_TURN = 10  # Or the last, in a shorter fight.
_OF_A_UNIT = ("health", "column", "row")

Where = Mapping[str, str]


class _Value(Section):
    share: Chance = 0
    number: Positive = 1


def inspect(models: ModelCache, game: AnyGame, where: Sequence[tuple[str, str]]) -> dict[str, Any]:
    """As `inspect --json` gives it."""
    given = {normal_name(feature): text for feature, text in where}
    turn = _number(given, "turn") if "turn" in given else USUAL_TURN
    fight = _played_to(models, game, turn)
    if fight.over:
        last = len(fight.record.turns)
        if "turn" in given:
            raise InputError(f"--where turn: this fight ends on turn {last}")
        fight = _played_to(models, game, turn := last)
    given.pop("turn", None)
    bot = game.setup.bot
    if game.setup.mixed_bot:
        bot = f"the workshop's ({game.setup.mixed_bot.describe(game.written)})"
    heading = {"mode": game.setup.mode, "agent": fight.agent.name, "bot": bot}
    ask = _ally if isinstance(PARTS[game.mode.name], AllyParts) else _rival
    return heading | {"seed": game.setup.seed, "turn": turn} | ask(fight, given)


def _played_to(models: ModelCache, game: AnyGame, turn: int) -> AnySession:
    fight = models.fight(game)
    fight.skip_to(turn - 1)
    return fight


def _ally(fight: AnySession, where: Where) -> dict[str, Any]:
    probe = AllyProbe(fight)
    taken = "turn", *probe.mix
    abilities = {f"tap.{name}" if name in taken else name: name for name in probe.tap}
    of_units = [f"{unit}.{part}" for unit in probe.pieces for part in _OF_A_UNIT]
    features = _require_features(where, [*(probe.mix if probe.tap else ()), *abilities, *of_units])
    if shares := _shares(where, list(probe.mix)):
        probe.set_mix(shares)
    if weights := _shares(where, list(abilities)):
        probe.set_tap({abilities[feature]: weight for feature, weight in weights.items()})
    for unit in probe.pieces:
        _change_unit(probe, unit, where)
    reading, plan = probe.record.frame.reading, probe.record.frame.plan
    corners = probe.corners()
    return {
        "features": features,
        "units": {
            unit: {"health": piece.health, "column": piece.tile[0] + 1, "row": piece.tile[1] + 1}
            for unit, piece in probe.pieces.items()
        },
        "tap": reading.tap,
        "belief": reading.belief,
        "values": plan.values,
        "online_weights": plan.online_weights,
        "mdp_actions": plan.mdp_actions,
        "pomdp_actions": plan.pomdp_actions,
        "candidates": plan.candidates,
        "action": plan.action,
        "blind_action": plan.uninformed or plan.action,
        **probe.details(),
        "map": [
            {"mix": probe.shares_at(corners, mix), "action": action}
            for mix, action in filter(None, probe.choices(corners))
        ],
    }


def _change_unit(probe: AllyProbe, unit: str, where: Where) -> None:
    piece = probe.pieces[unit]
    now = piece.health, piece.tile[0] + 1, piece.tile[1] + 1
    health, column, row = (
        _number(where, feature) if (feature := f"{unit}.{part}") in where else value
        for part, value in zip(_OF_A_UNIT, now, strict=True)
    )
    if health > piece.most_health:
        raise InputError(f"--where {unit}.health: must be at most {piece.most_health}")
    if (tile := (column - 1, row - 1)) != piece.tile and not probe.move(unit, tile):
        raise InputError(f"--where {unit}: column {column}, row {row} is not a free tile")
    if health != piece.health:
        probe.set_health(unit, health)


def _rival(fight: AnySession, where: Where) -> dict[str, Any]:
    probe = RivalProbe(fight)
    styles = list(probe.reasons.reading.features) if probe.can_assume else []
    features = _require_features(where, styles)
    if shares := _shares(where, styles):
        probe.set_mix(shares)
    reasons, reading = probe.reasons, probe.reasons.reading
    return {
        "features": features,
        "mix": reading.features,
        "threshold": reading.threshold,
        "profiles": {name: asdict(profile) for name, profile in probe.profiles.items()},
        "profile": reading.profile,
        "weights": reading.weights,
        "forecast": reasons.forecast,
        "system": probe.system,
        "values": reasons.plan.values if reasons.plan else {},
        "chances": probe.chances,
        "action": probe.action,
    }


def _require_features(where: Where, features: Sequence[str]) -> list[str]:
    known = ["turn", *features]
    for feature in where:
        if feature not in known:
            raise InputError(f"--where: {unknown('feature', feature, known)}")
    return known


def _shares(where: Where, names: Sequence[str]) -> dict[str, float]:
    shares = {name: _read(where, name, "share").share for name in names if name in where}
    total = sum(shares.values())
    if total > 1 + 1e-6 or (shares and len(shares) == len(names) and total < 0.985):
        raise InputError(f"--where: {', '.join(shares)} add up to {total:.0%}, and not 100%")
    return shares


def _number(where: Where, feature: str) -> int:
    return _read(where, feature, "number").number


def _read(where: Where, feature: str, kind: str) -> _Value:
    try:
        return nested((), _Value, {kind: where[feature]})
    except MisfitError as misfit:
        raise InputError(f"--where {feature}: {misfit}") from None
