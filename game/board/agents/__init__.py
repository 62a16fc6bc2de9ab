"""The allies of a board fight."""
