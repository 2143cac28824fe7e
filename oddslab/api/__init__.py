"""The public functions, and the answers that they return."""
