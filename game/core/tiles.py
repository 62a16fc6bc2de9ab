"""A place on a grid, as the records and the window give it."""

Tile = tuple[int, int]  # Column and row.
