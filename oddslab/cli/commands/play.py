from typing import Annotated

import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 40

Faces = Annotated[
    list[str] | None,
    options.option("--dice", "FACES", "The faces to play on, in the order thrown."),
]


def command(
    game: options.Game,
    dice: Faces = None,
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: options.Strategy = None,
    loaded: options.Loaded = None,
    seed: options.Seed = None,
    form: options.Format = "table",
) -> None:
    """Show me one round, narrated.

    Example: oddslab play anchors-three --dice 2,2,6
    """
    answer_with(
        lambda: oddslab.play(
            game,
            dice=",".join(dice) if dice else None,
            settings=options.settings_from(assignments, players),
            strategy=strategy,
            loaded=loaded,
            seed=seed,
        ),
        form,
    )
