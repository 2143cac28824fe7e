"""Dice with whole weights that sum to 12 or less, against fair dice."""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks.throws import Length, costs_against, dice_thrown
from benchmarks.timing import Ratio
from oddslab.catalog import find_game
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.simulating import interpreted_job
from oddslab.games.registry import built_in_games
from oddslab.model.game import Game, Setup
from oddslab.model.setup import set_up
from oddslab.rolling.streams import stream

Case = tuple[str, Sequence[str]]
"""A game, and some ways to load its dice."""

D6 = ("1=1,1,1,1,1,2", "table=2,0,1,1,2,3", "1=3,0,2,1,1,4", "table=1,2,1,3,1,4")
ONE_THROW = ("under-over", "under-over-peer", "cho-han", "anchors-three")
FILES: list[Case] = [
    *((game, D6) for game in ("sic-bo", "poker-dice", "craps", "cee-lo")),
    *((game, D6) for game in ("bones", "farkle", "going-to-boston", "two-dice-pig")),
    ("beat-the-dealer", ("dealer=1,1,1,1,1,2", "player=1,2,1,3,1,4")),
    ("dice-blackjack", ("dealer=0,1,0,1,2,1,0,1,3,2", "table=1,1,1,1,1,1,1,1,1,3")),
    ("drinking-contest", ("1=" + "0,1," * 9 + "1,1",)),
]

_ROUNDS_COUNTED = 100_000


def _sweeps(setup: Setup) -> float:
    """How long a file's round is. The interpreter makes about one sweep for each throw."""
    job = interpreted_job(machine_of(setup), setup.cells)
    return job.play(stream(1), _ROUNDS_COUNTED).draws


def _loadings(game: Game) -> Iterator[str]:
    """For each size of die that it throws: everyone's loaded, and one seat's."""
    sizes = game.sides(set_up(game)) if callable(game.sides) else game.sides
    for sides in set(sizes):
        if sides == 6:
            yield from D6
        elif sides < 12:
            yield "table=" + "1," * (sides - 1) + str(13 - sides)
            yield "1=2" + ",1" * (sides - 1)
        else:
            yield "1=" + "0," * (sides - 12) + ",".join("1" * 12)


def _worst(what: str, cases: Iterable[Case], length: Length) -> Ratio:
    ratios = {}
    for game, loadings in cases:
        fair, *loaded = (set_up(find_game(game), loaded=loaded) for loaded in (None, *loadings))
        ratios[game] = max(costs_against(fair, loaded, length))
    game = max(ratios, key=ratios.__getitem__)
    what = f"Cost of a throw, loaded dice against fair (worst of {len(ratios)} {what}: `{game}`)"
    return Ratio(what, ratios[game], 3, at_most=True, headline=True)


def measure() -> Iterator[Ratio]:
    longer = [game for game in built_in_games() if game.id not in ONE_THROW]
    yield _worst("one-throw games", [(game, D6) for game in ONE_THROW], lambda _: 1)
    yield _worst("longer games", [(game.id, [*_loadings(game)]) for game in longer], dice_thrown)
    yield _worst("game files", FILES, _sweeps)
