"""Board fights: a boss fight in which every intent is shown, and positions decide."""
