"""A game file, translated into a state machine whose steps are lists of simple operations.

The translation happens once, and says all that the file means. `playing` then carries the steps out
with thrown dice, and `solving` with every result that the dice could have.
"""
