"""The tour, without its window: its chapters, and the bets that they hold."""
