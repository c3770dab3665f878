"""Turns checked rules into Python, which holds only numbered names and no text from the game."""
