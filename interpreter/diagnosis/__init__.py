"""Explains a game's faults to its author, who may see every card."""
