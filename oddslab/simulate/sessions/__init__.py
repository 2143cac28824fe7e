"""Sessions: many rounds of a game in a row, with something carried from each to the next.

The game's own compiled rules deal rounds into a buffer (`dealer`), and a kernel that knows no
game works through them (`job`). A game thus compiles once for every kind of session, and a kind
of session once for every game.
"""
