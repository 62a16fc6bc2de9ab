# The planner, but that it overlooks foes hitting foes.
version: 1
mode: boss
rules: board
name: unsuspecting
sees_friendly_fire: no
