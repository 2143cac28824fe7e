"""The command line of `night`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command, Option

COMMAND = Command(
    order=110,
    help=["How does an evening end?"],
    example="oddslab night under-over --bet seven --stake 5gp --purse 50gp --plays 40",
    argument=shared.GAME,
    options=[
        Option(
            "--bet",
            "BET",
            "Once for all players, or once for each. Default: the first.",
            repeats=True,
        ),
        Option(
            "--stake",
            "MONEY",
            "As 5gp or '1gp 5sp', or 10% of the purse. Default: 5gp, or the ante.",
        ),
        Option("--purse", "MONEY", "Each player's. Default: ten stakes."),
        Option("--plays", "N", "The most in an evening. Default: 40."),
        Option("--martingale", "", "Double the stake after a loss, until a win."),
        Option("--limit", "MONEY", "The largest stake that the table takes."),
        Option("--stop-loss", "MONEY", "Leave when this far down."),
        Option("--stop-win", "MONEY", "Leave when this far up."),
        Option("--knack", "N", "Seat 1 may reroll N lost throws a night."),
        Option("--rotate", "", "Pass the bank, or a pot's first seat, left after each play."),
        shared.SET,
        shared.PLAYERS.saying("How many sit at the table."),
        shared.STRATEGY,
        shared.LOADED,
        shared.ROUNDS.saying("How many evenings. Default: 100,000."),
        *shared.EFFORT,
        *shared.OUTPUT,
    ],
)
