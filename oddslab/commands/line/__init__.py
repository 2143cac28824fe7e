"""What do these betting lines mean, and what does the bookmaker keep?"""
