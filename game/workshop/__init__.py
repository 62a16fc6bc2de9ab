"""The workshop, without its window: games to try, comparisons, and a look inside a model."""
