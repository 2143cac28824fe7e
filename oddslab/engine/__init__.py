"""What a game is, and how its rounds are compiled, played and summed up."""
