"""What should a bet pay, to give the house a chosen edge?"""
