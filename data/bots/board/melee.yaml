# Keeps to melee abilities, and misjudges a little.
version: 1
mode: boss
rules: board
name: melee
style: melee
favours: 2    # Points added to each action of that class.
noise: 4      # Up to so many points are added to each action at random.
dodges: 95%   # The share of turns on which it minds damage to itself.
