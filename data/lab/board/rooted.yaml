# The planner, but that it never moves. The ally imagines no such player.
version: 1
mode: boss
rules: board
name: rooted
moves: no
