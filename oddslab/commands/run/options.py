"""The command line of `run`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command

COMMAND = Command(
    order=30,
    help=["What are the odds?"],
    example="oddslab run pig --players 3 --strategy hold-at:25 --rounds 10M",
    argument=shared.GAME,
    options=[*shared.SETUP, shared.ROUNDS, *shared.EFFORT, *shared.OUTPUT],
)
