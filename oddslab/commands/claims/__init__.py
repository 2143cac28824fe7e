"""Is the rulebook right?"""
