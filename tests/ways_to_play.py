"""Each built-in game under every named strategy and reading, and with its dice loaded."""

from contextlib import suppress

from oddslab.base.errors import InputError
from oddslab.games.registry import built_in_games
from oddslab.model.setup import set_up


def _at_a_table(game, settings, strategy, loaded=None):
    """The second seat plays the strategy, and the rest the default. Some best play is known only
    for two, and some only under the usual reading, which gives nothing."""
    for players in ("", " players=2"):
        with suppress(InputError):
            plans = [plan.name for plan in set_up(game, settings + players).plans]
            plans[1] = strategy
            return [set_up(game, settings + players, plans, loaded)]
    assert settings, f"{game.id} cannot play {strategy}"
    return []


def loadings(game):
    setup = set_up(game)
    for sides in sorted(set(game.sides(setup) if callable(game.sides) else game.sides)):
        heavy, uneven = [1] * (sides - 1) + [3], [2, 0, 3, *[1] * sides][:sides]
        yield {"table": heavy}
        yield {1: uneven} | ({setup.seats: heavy} if setup.seats > 1 else {})


def every_way_to_play():
    ways = []
    for game in built_in_games():
        readings = [other for ruling in game.rulings for other in ruling.others]
        ways += [set_up(game, reading) for reading in readings]
        ways += [set_up(game, loaded=loaded) for loaded in loadings(game)]
        for strategy in game.strategies[1:]:
            ways += _at_a_table(game, "", strategy.name, next(loadings(game)))
            for reading in ["", *readings]:
                ways += _at_a_table(game, reading, strategy.name)
    torret = next(game for game in built_in_games() if game.id == "torret")
    return [*ways, *(set_up(torret, "inquisition=true", name) for name in ("richest", "random"))]


def way_of_playing(setup):
    changed = set(setup.settings_text.split()) - set(set_up(setup.game).settings_text.split())
    return " ".join([setup.game.id, *sorted(changed), setup.strategy_text, str(setup.loading)])
