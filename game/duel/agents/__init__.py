"""The agents: each is a `game.core.agent.Agent`."""
