"""Comparing agents or settings on the same seeds."""
