"""The canvas, and the text and pictures that are drawn on it."""
