"""Solving any game that can be listed as a state machine.

`graph` says what a listed game is, `flow` finds how it ends when only chance decides, and
`best_play` makes its choices. None of them knows where the states came from.
"""
