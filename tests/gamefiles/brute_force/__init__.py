"""A second reading of game files, written from the manual alone. It imports nothing of oddslab."""
