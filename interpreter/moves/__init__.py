"""Which moves are legal, why the others are refused, and how one is made."""
