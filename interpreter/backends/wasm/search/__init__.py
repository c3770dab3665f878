"""In the subset: what bots do for each sample and each playout. `cardlang/bots/` chooses by the outcomes."""
