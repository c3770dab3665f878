"""A table for an author: it follows the game's files as they are saved, and keeps no secrets."""
