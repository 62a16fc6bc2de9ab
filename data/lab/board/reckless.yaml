# The planner, but that it overlooks collisions, fire and pits.
version: 1
mode: boss
rules: board
name: reckless
sees_hazards: no
