"""Sessions: many rounds of a game in a row, with something carried from each to the next.

An evening of betting is a session, and what it carries is a purse. The work has two halves. A
`dealer` plays rounds by the game's own rules, and stores their results in order in a shoe, as a
croupier stacks cards. A kernel that knows nothing of the game then settles sessions from the shoe
(`job`). So each game is compiled once for all kinds of session, and each kind once for all games.
"""
