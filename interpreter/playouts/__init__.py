"""Playouts: games that random players finish quickly, with no log."""
