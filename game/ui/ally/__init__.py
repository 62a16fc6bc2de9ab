"""The ally in the window, in whatever fight: its words, its verdict and its overlays."""
