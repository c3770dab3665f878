"""A table that is shared over WebSockets: its host, and its guests."""
