"""What a user would otherwise write, for four games at their default settings.

Each function plays so many rounds, and returns the wins of each seat (or bet) and the total of the
game's count: Pig's turns, Mariner's deals or Torret's throws.
"""

Outcome = tuple[list[int], int]
