"""What happens in each round?"""
