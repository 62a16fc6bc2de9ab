"""What agents remember of a named player, and what the dossier makes of it."""
