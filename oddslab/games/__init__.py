"""The built-in games: each module or folder here that defines `GAME` is one."""
