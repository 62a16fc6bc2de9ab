"""The settings that make the improved rival easy, normal or hard."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """Amounts are in units of the equilibrium's `payoff_scale`."""

    trust_midpoint: float  # What exploiting must lately have earned to be played half the time.
    temperature: float  # Of its reply's softmax.
    tolerance: float  # How far below the best reply a profile's system may be, and still play.
    patience: int = 0  # The turns for which it still expects a habit that has been dropped,
    wary_at: float = 0.0  # until it trails by this share of a fighter's health.
    is_steady: bool = False  # Whether its features fade by `steady_drift`, and not by `drift`.


HARD = Level(trust_midpoint=0.75, temperature=0.06, tolerance=0.15)
NORMAL = Level(
    trust_midpoint=1, temperature=0.1, tolerance=0.3, patience=6, wary_at=0.065, is_steady=True
)
EASY = Level(
    trust_midpoint=2, temperature=0.3, tolerance=0.3, patience=7, wary_at=0.5, is_steady=True
)
