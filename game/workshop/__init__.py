"""The workshop, without its window: conditions to try, comparisons, and a look inside a model."""
