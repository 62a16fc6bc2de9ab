# Tries every move and ability, plays out the strikes, and takes the best.
version: 1
mode: boss
rules: board
name: planner
