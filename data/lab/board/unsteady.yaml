# The planner, but that it misjudges a little.
version: 1
mode: boss
rules: board
name: unsteady
noise: 2
