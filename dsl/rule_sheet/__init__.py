"""Turns checked rules into a rule sheet in plain words."""
