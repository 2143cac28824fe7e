"""The screen on which the party's night is planned."""
