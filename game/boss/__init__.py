"""The boss fight: the player and an IMPLANT ally against a boss and its helper."""
