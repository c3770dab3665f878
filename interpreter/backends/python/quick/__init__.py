"""A faster translation of the core, for playouts. It keeps no log, and overrides only what differs."""
