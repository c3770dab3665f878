"""A seat at a game: what a screen is given, in place of the state."""
