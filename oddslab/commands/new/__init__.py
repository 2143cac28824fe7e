"""Start me a game file."""
