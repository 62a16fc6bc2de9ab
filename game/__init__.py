"""Adaptive Arena: a boss fight and a duel whose AI learns how you play."""

__version__ = "0.3.0"
