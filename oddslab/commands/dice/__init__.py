"""What does a roll give?"""
