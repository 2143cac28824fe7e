"""How does the party's evening go?"""
