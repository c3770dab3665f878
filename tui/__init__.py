"""The table on screen, laid out from what a view says of the game."""
