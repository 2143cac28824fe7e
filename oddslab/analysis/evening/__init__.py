"""An evening of gambling: purses carried through many plays of a game."""
