"""What the lab asks of a board fight."""
