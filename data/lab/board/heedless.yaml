# The planner, but that it ignores set-ups.
version: 1
mode: boss
rules: board
name: heedless
sees_set_ups: no
