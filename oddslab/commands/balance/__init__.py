"""What should it pay?"""
