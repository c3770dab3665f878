"""Checked rules in, a playable position out. Knows no game and prints nothing."""
