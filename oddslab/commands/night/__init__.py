"""How does an evening end?"""
