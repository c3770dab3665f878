"""A measure takes a runner, a game, the kind of player to measure and the kind of its rivals, and gives text."""
