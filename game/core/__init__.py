"""What both modes share: batches of fights, bots, running matches and building models."""
