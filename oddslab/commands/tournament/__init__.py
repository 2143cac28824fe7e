"""Which strategy beats which?"""
