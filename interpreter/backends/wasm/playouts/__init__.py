"""In the subset: legal moves, and the players who make them."""
