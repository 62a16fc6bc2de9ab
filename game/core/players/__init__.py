"""Whoever takes the player's seat: bots, other agents, and classes of the user's own."""
