"""What is recorded of a fight, for the screen, the text log and replays."""
