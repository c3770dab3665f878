"""Networks that learn a game by playing it, and the play that follows from them. This code is in the subset."""
