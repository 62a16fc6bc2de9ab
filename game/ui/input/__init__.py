"""From keys to what the user means by them."""
