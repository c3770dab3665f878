"""In the subset: the tables of a game, its position, and the heap of lists that both are made of."""
