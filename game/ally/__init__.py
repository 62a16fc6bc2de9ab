"""The ally, in whatever fight: its model of its partner, its IMPLANT agent and its reasons."""
