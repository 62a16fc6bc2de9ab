"""A finger, which has to do the work of both the pointer and its button.

While it rests on something, that is previewed and explained. If it lifts soon, it clicks.
"""

import pygame

from game.ui.input.intents import Intent

ADVICE = "Tap to choose. Touch and hold anything to preview it, or to have it explained."
CANCELLED = pygame.event.custom_type()  # The system has taken the touch, as for a swipe.
SLACK = 12  # Layout units by which a finger may miss a button.
_LONGEST_TAP = 0.45  # Seconds.


class Touch:
    def __init__(self, intent: Intent | None) -> None:
        """`intent` is what lies under the finger as it comes down."""
        self._intent, self.seconds = intent, 0.0

    def cancel(self) -> None:
        self._intent = None

    def tapped(self, lifted_from: Intent | None) -> Intent | None:
        """None if it was held, or has slid onto something else."""
        return self._intent if self.seconds < _LONGEST_TAP and lifted_from == self._intent else None
