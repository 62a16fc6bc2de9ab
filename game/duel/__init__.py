"""The duel: the player against a CDMS rival, both choosing in secret."""
