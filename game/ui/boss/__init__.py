"""How the boss fight looks."""
