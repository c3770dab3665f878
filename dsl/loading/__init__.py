"""Finds a game's files, and applies their variants, settings, card tables and translations."""
