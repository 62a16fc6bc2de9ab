"""What `build_model` does."""
