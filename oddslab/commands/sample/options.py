"""The command line of `sample`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command

COMMAND = Command(
    order=170,
    help=[
        "What happens in each round?",
        "One row a round. The table shows the first few; CSV and JSON have them all, and are "
        "written as they are played, so any number fits in memory.",
    ],
    example="oddslab sample pig --rounds 1e6 --seed 1 --format csv",
    argument=shared.GAME,
    options=[
        *shared.SETUP,
        shared.ROUNDS.saying("How many rounds, as 1e7 or 10M. Default: 10,000."),
        shared.SEED,
        shared.THREADS,
        shared.FORMAT,
        shared.OUT.saying("Also write the rows there, as CSV."),
    ],
    streams=True,
)
