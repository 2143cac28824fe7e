"""What a game is: its settings, strategies, metrics and bets, and what it offers to the rest."""
