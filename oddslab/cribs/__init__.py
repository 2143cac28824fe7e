"""Best play in a listed game, in the forms that a person can use: a crib, charts and a table."""
