"""What is kept of a fight: its record, its replay, and the claims that rest on it."""
