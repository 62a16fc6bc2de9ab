"""A turn record in words."""

from game.duel.records import turns


def narrate(stage: turns.Stage, before: turns.Frame, turn: turns.Turn) -> list[str]:
    after = turn.after
    health = ", ".join(f"{n} {f.health}" for n, f in zip(stage.names, after.fighters, strict=True))
    return [
        f"Turn {before.turn}",
        *(f"  {line}" for line in deed_lines(stage, turn)),
        *(f"  [rival] {line}" for line in thought_lines(turn)),
        f"  [health] {health}; {stage.distances[after.distance]} range",
    ]


def deed_lines(stage: turns.Stage, turn: turns.Turn) -> list[str]:
    lines = []
    for name, deed, other in zip(stage.names, turn.deeds, reversed(turn.deeds), strict=True):
        results = {
            f"but {other.action} {'cancels' if other.stopped else deed.stopped} it": deed.stopped,
            f"{deed.dealt} damage": deed.dealt,
            f"heals {deed.healed}": deed.healed,
            f"drained of {deed.drained}": deed.drained,
        }
        lines.append(", ".join([f"{name}: {deed.action}", *filter(results.get, results)]))
    return lines


def thought_lines(turn: turns.Turn) -> list[str]:
    lines = []
    if turn.forecast:
        likeliest = max(turn.forecast, key=turn.forecast.__getitem__)
        lines.append(f"expected {likeliest} ({turn.forecast[likeliest]:.0%}); used {turn.system}")
    elif turn.expected and turn.after.reading.patterns:
        lines.append(f"expected {turn.expected}; used {turn.system}")
    if alert := turn.alert:
        found = "new profile" if alert.is_new else "matches"
        lines.append(f"alert at {alert.performance:+.0f}: {found} {alert.profile}")
    if turn.after.reading.trust is None and turn.after.reading.system != turn.system:
        lines.append(f"switches from {turn.system} to {turn.after.reading.system}")
    return lines
