"""The CDMS study, on the duel."""
