"""Resolves names and checks types, turning the merged declarations of a game into `Rules`."""
