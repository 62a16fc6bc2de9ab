"""Lets the world models of the styles and the pooled one fill each other's gaps.

A style's model is thin wherever that style seldom goes. The belief weighs every style, so one thin
model would spoil the choice beside all the others. Each estimate is therefore drawn toward the
pooled one, the more so the fewer its tries: with no evidence, adapting changes nothing.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..mdp.action_values import ActionValues, Level
from ..mdp.environment import LearnedModel

_PRIOR_TRIES = 2.0  # The weight of the pooled estimate.


def pool(models: Sequence[LearnedModel]) -> tuple[ActionValues, ...]:
    """Tables over the same states. The pooled model comes last, in `models` and in the result."""
    keys = np.unique(np.concatenate([model.values.levels[0].keys for model in models]))
    *styles, (pooled, pooled_tries) = (_spread(model, keys) for model in models)
    # Where the pooled model has not been, the style that has been there most stands in.
    visits = [tries.sum(axis=1) + np.isfinite(values).any(axis=1) for values, tries in styles]
    most_visited = np.argmax(visits, axis=0)
    for style, (values, _) in enumerate(styles):
        rows = (most_visited == style) & (visits[style] > 0) & ~pooled_tries.any(axis=1)
        pooled[rows] = values[rows]
    tables = [*(_shrunk(values, tries, pooled) for values, tries in styles), pooled]
    overall = models[-1].values.overall  # In a state that none has met, no style is a guide.
    return tuple(ActionValues(overall, (Level(1, keys, table),)) for table in tables)


def _spread(model: LearnedModel, keys: Ints) -> tuple[Floats, Floats]:
    """Its values and tries in the states `keys`, with −inf and 0 in those that it never met."""
    (level,) = model.values.levels
    shape, rows = (len(keys), level.values.shape[1]), keys.searchsorted(level.keys)
    values, tries = np.full(shape, -np.inf), np.zeros(shape)
    values[rows], tries[rows] = level.values, model.tries
    return values, tries


def _shrunk(values: Floats, tries: Floats, pooled: Floats) -> Floats:
    """A style's values, drawn toward the pooled ones where it has few tries."""
    tried, known = tries > 0, np.isfinite(pooled)
    own, prior = np.where(tried, values, 0.0), np.where(known, pooled, 0.0)
    # Each table measures from its own best action. Align them on the best that both know.
    shared = tried & known
    anchor = np.where(shared, own + prior, -np.inf).argmax(axis=1)[:, None]
    own -= np.take_along_axis(np.where(shared, own - prior, 0.0), anchor, axis=1)
    share = np.where(known, tries / (tries + _PRIOR_TRIES), 1.0)
    return np.where(tried | known, share * own + (1 - share) * prior, -np.inf)
