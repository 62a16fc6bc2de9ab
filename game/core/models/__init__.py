"""Finding and building the models that agents play by."""
