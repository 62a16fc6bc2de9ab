"""Learning a Markov decision process from experience, and solving it."""
