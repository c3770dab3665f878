"""The streams of random numbers that a search uses. They are kept apart so that one use does not shift another."""

# `PLAYING` is the first, since that is the one on which a game's own code draws.
PLAYING, DEALING, FINISHING, LOOKING_AHEAD = range(4)
