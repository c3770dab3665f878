"""The files that `cardlang new` writes."""
