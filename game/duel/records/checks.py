"""Reading a recorded duel: whether its parts fit together, and bringing an old one up to date."""

from dataclasses import replace

from game.core.records.fight import are_shares, require
from game.duel.records import turns

_MOST = 64  # Of distances, actions, classes or energy: more than any scenario has.
_MOST_WEIGHT = 1e15  # Past this, adding 1 to a float may change nothing.


def read_record(record: turns.DuelRecord) -> turns.DuelRecord:
    stage = record.stage
    counts = (len(stage.distances), len(stage.actions), len(stage.styles), stage.most_energy + 1)
    require(all(1 <= count <= _MOST for count in counts), "the stage has a size out of range")
    require(min([stage.health, *(stage.healths or ())]) > 0, "the fighters have no health")
    for card in stage.actions:
        require(card.style in stage.styles, "an action's class does not exist")
        require(abs(card.energy) <= _MOST, "an action's energy is out of range")
    actions = {card.name for card in stage.actions}
    for frame in record.frames:
        require(frame.options.keys() == actions, "a turn has other actions than the stage")
        _check_frame(stage, frame)
        _check_plan(actions, frame.forecast, frame.plan)
    for turn in record.turns:
        require(turn.expected in (None, *stage.styles), "an expected class does not exist")
        require(turn.blind_action in (None, *actions), "an action does not exist")
        _check_plan(actions, turn.forecast, turn.plan)
        for deed in turn.deeds:
            require(deed.action in actions, "an action does not exist")
            require(min(deed.dealt, deed.healed, deed.drained) >= 0, "an amount is negative")
    return _upgraded(record)


def _check_plan(actions: set[str], forecast: dict[str, float], plan: turns.Plan | None) -> None:
    require(forecast.keys() <= actions, "a forecast is of other actions")
    require(are_shares(forecast.values()), "a forecast is out of range")
    if plan:
        require(forecast and plan.chances and plan.values, "a plan is incomplete")
        require({*plan.chances, *plan.values} <= actions, "a plan is of other actions")
        require(are_shares((*plan.chances.values(), plan.trust)), "a plan is out of range")


def _check_frame(stage: turns.Stage, frame: turns.Frame) -> None:
    require(0 <= frame.distance < len(stage.distances), "a distance does not exist")
    for side, fighter in enumerate(frame.fighters):
        require(0 <= fighter.health <= stage.health_of(side), "a fighter's health is out of range")
        require(0 <= fighter.energy <= stage.most_energy, "a fighter's energy is out of range")
    reading = frame.reading
    require(
        set(reading.features) in (set(stage.styles), set()), "the features are of other classes"
    )
    require(reading.features or not reading.weights, "a rival has weights but no features")
    require(all(abs(w) <= _MOST_WEIGHT for w in reading.weights.values()), "a weight is too large")
    shares = (*reading.features.values(), *reading.similarities.values(), *reading.belief.values())
    shares += (*reading.counters.values(), *reading.matches.values(), reading.trust or 0)
    require(are_shares((*shares, reading.threshold or 0)), "a share or a belief is out of range")
    require(frame.weapon in (None, *stage.styles), "the weapon's class does not exist")
    if reading.patterns:
        _check_patterns(stage, reading)


def _check_patterns(stage: turns.Stage, reading: turns.Reading) -> None:
    patterns = reading.patterns.values()
    classes = [*reading.recent, *reading.known, *(each.expects for each in patterns)]
    classes += [style for each in patterns for style in each.moves]
    require(set(classes) <= set(stage.styles), "a profile is of other classes")
    require(reading.patterns.keys() == reading.matches.keys(), "the profiles are incomplete")
    require(reading.profile in (None, *reading.patterns), "the profile does not exist")
    require(reading.answer in (None, *(c.name for c in stage.actions)), "an action does not exist")
    require(are_shares(reading.known.values()), "a share is out of range")


def _upgraded(record: turns.DuelRecord) -> turns.DuelRecord:
    """Older cards have no `verb` or `purpose`, so those are taken from their other words."""
    stage = record.stage
    costly = [card.name for card in stage.actions if card.energy < 0]

    def completed(card: turns.ActionCard) -> turns.ActionCard:
        cuts = (card.beats.find(f" {style}") for style in stage.styles)
        verb = card.beats[: min((cut for cut in cuts if cut > 0), default=0)] or "stops"
        does = card.does.replace("hits back", "hit back").replace(
            "next attack", "make my next attack"
        )
        if does.startswith("gain"):
            does += f" for {' and '.join(costly[:2])}"
        elif does[:1].isdigit():
            does = "hit you" if does.endswith(" damage") else f"deal {does}"
        return replace(card, verb=verb, purpose=does)

    cards = tuple(card if card.verb else completed(card) for card in stage.actions)
    return replace(record, stage=replace(stage, actions=cards))
