"""All the games against straightforward numba, and at a larger table."""

from dataclasses import dataclass, replace
from statistics import geometric_mean

from benchmarks.throws import costs_against, dice_thrown
from benchmarks.timing import SECONDS, Ratio, baseline, ours, rates
from oddslab.games.registry import built_in_games
from oddslab.model.game import Game
from oddslab.model.setup import set_up
from oddslab.simulate.simulation import job_for

PATHS = {"OneThrowJob": "one throw", "VectorJob": "lanes", "ScalarJob": "scalar"}


@dataclass(frozen=True)
class Speed:
    game: str
    path: str
    ours: float
    baseline: float
    scalar: float
    ten_against_four: float | None
    """The cost of a throw with ten players, over that with four."""

    @property
    def ratio(self) -> float:
        return self.ours / self.baseline


def _ten_against_four(game: Game) -> float | None:
    if "players" not in set_up(game).values:
        return None
    four, ten = (set_up(game, {"players": players}) for players in (4, 10))
    return costs_against(four, [ten], dice_thrown, SECONDS)[0]


def measure() -> tuple[list[Speed], list[Ratio]]:
    speeds = [
        Speed(
            game.id,
            PATHS[type(job_for(set_up(game))).__name__],
            *rates(ours(game), baseline(game.id)[0], ours(replace(game, fast=None))),
            _ten_against_four(game),
        )
        for game in built_in_games()
    ]
    one_throw = [speed.ratio for speed in speeds if speed.path == "one throw"]
    others = {speed.game: speed.ratio for speed in speeds if speed.path != "one throw"}
    growth = max(speed.ten_against_four or 0 for speed in speeds)
    return speeds, [
        Ratio("The slowest one-throw game against the baseline", min(one_throw), 40, headline=True),
        Ratio(
            "The other games' geometric mean", geometric_mean(others.values()), 25, headline=True
        ),
        Ratio("The slowest of the other games", min(others.values()), 8, headline=True),
        Ratio("Cost of a throw, ten players against four, worst game", growth, 1.5, at_most=True),
    ]
