# Misses half its dodges, and ignores set-ups.
version: 1
mode: boss
rules: board
name: careless
dodges: 50%   # The share of turns on which it minds damage to itself.
sees_set_ups: no
minds_guess: no
noise: 10   # Up to so many points are added to each action at random.
