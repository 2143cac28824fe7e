"""How should I play?"""
