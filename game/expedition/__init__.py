"""The expedition: a run of board fights and duels, with a relic drafted between them."""
