"""The texts of the interface in each language, and what a game's own names are called there."""
