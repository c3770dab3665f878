"""Who sees which card, and what each viewer remembers."""
