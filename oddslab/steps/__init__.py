"""Python games in steps: a start, and a function that plays from one state to the next.

`playing` compiles the step and throws dice. `listing` tries it on every result, in plain Python,
to list the states for `exact.machine`. `game` makes an ordinary `Game` of the two.
"""
