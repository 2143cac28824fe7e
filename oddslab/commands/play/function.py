"""Show me one round."""

import re
from collections.abc import Iterable
from contextlib import suppress

from oddslab.base.errors import InputError
from oddslab.base.numbers import read_whole
from oddslab.catalog import GameInput
from oddslab.commands.play.view import play_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, read_setup
from oddslab.commands.shared.containers import flattened, in_order
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.dice import MAX_WAYS
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import read_seed
from oddslab.simulate.narrated_round import narrate_round


def play(
    game: GameInput,
    *,
    dice: str | Iterable[int] | None = None,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    seed: int | str | None = None,
    **named_settings: object,
) -> Answer:
    """Narrates one round, on the faces in `dice` if they are given.

    >>> play("anchors-three", dice=[2, 2, 6])
    """
    setup = read_setup(game, settings, named_settings, strategy, loaded)
    seed, faces = read_seed(seed), None if dice is None else _read_faces(in_order(dice, "dice"))
    return Answer(play_view(narrate_round(setup, seed, faces)), seed)


def _read_faces(given: object) -> list[int]:
    if isinstance(given, str):
        given = [face for face in re.split(r"[\s,;]+|(?<=\d)-", given) if face]
    if isinstance(given, list):
        with suppress(InputError):
            return [read_whole(face, "", -MAX_WAYS, MAX_WAYS) for face in flattened(given, "dice")]
    raise InputError("dice must list the faces in the order thrown, as whole numbers: 2,2,6.")
