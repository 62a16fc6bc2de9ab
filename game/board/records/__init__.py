"""What the screen, the text log and a replay know of a board fight."""
