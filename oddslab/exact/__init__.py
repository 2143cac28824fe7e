"""The exact solvers' toolkit."""
