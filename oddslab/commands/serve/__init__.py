"""Let me do all this in a browser."""
