"""What showing a fight takes in any mode. Each mode's own folder builds on this."""
