"""Text in, checked rules out. Knows nothing of play."""
