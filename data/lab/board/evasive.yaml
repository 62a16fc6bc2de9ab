# The planner, but that it never shows the rival a habit on purpose. It still steps off each guess.
version: 1
mode: boss
rules: board
name: evasive
baits: no
