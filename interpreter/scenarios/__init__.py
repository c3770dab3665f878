"""Runs scenarios, and writes a game as one."""
