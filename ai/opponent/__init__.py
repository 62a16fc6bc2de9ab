"""Opponent modelling in repeated games of simultaneous moves: forecast, reply, and stay safe."""
