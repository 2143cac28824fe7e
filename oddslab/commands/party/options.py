"""The command line of `party`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Argument, Command

COMMAND = Command(
    order=135,
    help=[
        "How does the party's evening go?",
        "Named characters go from table to table, for money or drink.",
    ],
    example="oddslab party tavern-night.toml",
    argument=Argument("FILE", "A party file. 'oddslab new FILE --like party' writes one."),
    options=[
        shared.ROUNDS.saying("How many evenings. Default: 100,000."),
        shared.PRECISION,
        shared.SEED,
        shared.THREADS,
        shared.SCHEDULER,
        *shared.OUTPUT,
    ],
)
