"""The data of a game in play: its position, its compiled program and its errors."""
