"""What are loaded dice worth?"""
