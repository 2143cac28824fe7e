"""Show me one round."""
