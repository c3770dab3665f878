"""Plays the presenter's motions over the finished board."""
