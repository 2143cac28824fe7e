"""What are the odds?"""
