"""The printout: one page with a game's rule sheet and its cards, for a browser to print."""
