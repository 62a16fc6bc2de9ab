"""Buttons, lists and the other things that a user works."""
