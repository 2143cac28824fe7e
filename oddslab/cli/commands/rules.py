import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 20


def command(
    game: options.Game,
    assignments: options.Set = None,
    players: options.Players = None,
    form: options.Format = "table",
) -> None:
    """How is it played?

    Shows the rules, rulings, settings, strategies and metrics.

    Example: oddslab rules torret
    """
    answer_with(
        lambda: oddslab.rules(game, settings=options.settings_from(assignments, players)), form
    )
