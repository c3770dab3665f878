"""Describes positions, moves and deals to the networks of `learning/`. This code is in the subset of Python."""
