"""How do the odds move with the rules?"""
