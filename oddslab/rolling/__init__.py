"""Dice: notation, and fair, loaded and scripted throws."""
