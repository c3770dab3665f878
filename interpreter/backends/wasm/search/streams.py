"""The streams of random numbers that a search uses. They are kept apart so that one use does not shift another."""

PLAYING, DEALING = range(2)
