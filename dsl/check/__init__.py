"""Resolves names and checks types, turning the parts in force into `Rules`."""
