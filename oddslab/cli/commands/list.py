import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 10


def command(form: options.Format = "table") -> None:
    """Which games are there?

    Example: oddslab list --format csv
    """
    answer_with(oddslab.list, form)
