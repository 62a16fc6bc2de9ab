"""A board fight in the window."""
