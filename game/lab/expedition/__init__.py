"""The study of the expedition."""
