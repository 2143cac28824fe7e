"""Every named strategy, and every other reading of a ruling, against the default."""

from collections.abc import Iterator
from contextlib import suppress

from benchmarks.throws import costs_against, dice_thrown
from benchmarks.timing import Ratio
from oddslab.base.errors import InputError
from oddslab.games.registry import built_in_games
from oddslab.model.game import Game, Setup
from oddslab.model.setup import set_up

_SWITCHED_ON = {"torret": "inquisition=true"}
"""Settings without which a game's strategies have nothing to choose."""


def _ways(game: Game) -> Iterator[tuple[str, Setup, Setup]]:
    """A name, the usual setup, and the other. Some best play is known only for two."""
    for reading in (other for ruling in game.rulings for other in ruling.others):
        yield reading, set_up(game), set_up(game, reading)
    extra = _SWITCHED_ON.get(game.id, "")
    for name in [strategy.name for strategy in game.strategies][0 if extra else 1 :]:
        for players in ("", "players=2"):
            plans = [plan.name for plan in set_up(game, players).plans]
            # Only one seat can reply to the others.
            plans = [name, *plans[1:]] if name == "best-reply" else [name]
            with suppress(InputError):
                yield name, set_up(game, players), set_up(game, f"{players} {extra}", plans)
                break


def costs() -> Iterator[tuple[str, bool, float]]:
    for game in built_in_games():
        for name, usual, other in _ways(game):
            cost = costs_against(usual, [other], dice_thrown)[0]
            yield f"{game.id} {name}", other.has_solved_strategy, cost


def measure() -> Iterator[Ratio]:
    found = list(costs())
    for solved, kind, target in ((False, "strategies and readings", 3), (True, "best plays", 4)):
        own = {name: cost for name, is_solved, cost in found if is_solved == solved}
        worst = max(own, key=own.__getitem__)
        what = f"Cost of a throw against the default (worst of {len(own)} {kind}: `{worst}`)"
        yield Ratio(what, own[worst], target, at_most=True, headline=True)
