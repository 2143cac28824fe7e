"""Best play in a game file, in the forms that a person can use."""
