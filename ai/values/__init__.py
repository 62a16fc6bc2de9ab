"""Value functions that are learned as small neural networks, in numpy alone."""
