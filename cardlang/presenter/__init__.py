"""What any screen shows, and how a player's picks become moves. Nothing here draws or reads a key."""
