"""The experiments that reproduce both papers, and their report."""
