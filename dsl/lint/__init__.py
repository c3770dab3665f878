"""Warnings of what is allowed, but is probably not what the author meant."""
