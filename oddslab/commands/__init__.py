"""One folder for each command, under its own name."""
