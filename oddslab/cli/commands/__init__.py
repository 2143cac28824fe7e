"""One module a command. Each defines `command`, and `ORDER`, its place in the help."""
