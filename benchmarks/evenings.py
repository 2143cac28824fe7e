"""What a play costs inside an evening or a drinking bout, against the same round alone."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import oddslab
from benchmarks.memory import growth
from benchmarks.timing import Play, Ratio, ours, rates, rounds_for
from oddslab.catalog import find_game
from oddslab.commands.drinks.bout import drink_metrics, read_bout, takes_turns
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.simulating import interpreted_job
from oddslab.games.registry import built_in_games
from oddslab.model.game import POT
from oddslab.model.setup import set_up
from oddslab.rolling.streams import stream
from oddslab.simulate.scalar import scalar_job

TARGET = 3
QUICKEST = "under-over"
"""Its rules cost least, so the keeping of purses shows most."""
WAYS: dict[str, dict[str, Any]] = {
    "a share of the purse": {"stake": "10%"},
    "a stop-loss and a stop-win": {"stop_loss": "20gp", "stop_win": "20gp"},
    "a knack": {"knack": 3},
    "three bets, for each player": {"bet": "under,over,seven", "players": 3},
    "a rotating bank, for each player": {"rotate": True, "players": 4},
}
_SECONDS = 0.4
_EFFORT: dict[str, Any] = {"method": "simulate", "seed": 1, "threads": 1}


def measure() -> Iterator[Ratio]:
    for_pots = [game.id for game in built_in_games() if game.family == POT]
    for_drinks = [game.id for game in built_in_games() if drink_metrics(game)]
    yield _worst("night", {game: night_cost(game, ours(game)) for game in for_pots})
    yield _worst("drinks", {game: drinks_cost(game) for game in for_drinks})
    yield _worst("drinks --plays 20", {game: drinks_cost(game, plays=20) for game in for_drinks})
    files = interpreted_job(machine_of(setup := set_up(find_game("craps"))), setup.cells)
    what = "A play of `night` on a game file against the interpreter (`craps`)"
    yield Ratio(what, night_cost("craps", partial(files.play, stream(1))), TARGET, at_most=True)
    rules = partial(scalar_job(set_up(find_game(QUICKEST))).play, stream(1))
    for way, options in WAYS.items():
        what = f"A play of `night {QUICKEST}` with {way}, against the scalar rules"
        yield Ratio(what, night_cost(QUICKEST, rules, **options), TARGET, at_most=True)
    yield growth(f"night {QUICKEST}", rounds_for(_nights(QUICKEST), 0.4), "--method", "simulate")
    yield growth("drinks thief", rounds_for(_bouts("thief"), 0.4), "--method", "simulate")


def night_cost(game: str, alone: Play, **options: Any) -> float:
    """An evening ends early for a player who is broke, so only the plays made are counted."""
    rows = _nights(game, **options)(10_000)
    plays = rows.query("metric == 'plays' and subject == 'player'").estimate.item()
    return _cost(_nights(game, **options), plays * options.get("players", 1), alone)


def drinks_cost(game: str, **options: Any) -> float:
    """Where a round is one player's turn, a play is a round for each character."""
    setup = set_up(find_game(game))
    bout = read_bout(setup, **options)
    rounds = bout.plays * (bout.characters if takes_turns(setup.game) else 1)
    return _cost(_bouts(game, **options), rounds, ours(game))


def _cost(sessions: Play, rounds: float, alone: Play) -> float:
    """Of a round, in sessions of so many `rounds`, against one played `alone`."""
    inside, outside = rates(sessions, alone, wanted=_SECONDS)
    return outside / (inside * rounds)


def _nights(game: str, **options: Any) -> Any:
    return lambda rounds: oddslab.night(game, rounds=rounds, **_EFFORT, **options).to_frame()


def _bouts(game: str, **options: Any) -> Any:
    return lambda rounds: oddslab.drinks(game, rounds=rounds, **_EFFORT, **options).to_frame()


def _worst(command: str, costs: dict[str, float]) -> Ratio:
    game = max(costs, key=costs.__getitem__)
    what = f"A play of `{command}` against `run` (worst of {len(costs)} games: `{game}`)"
    return Ratio(what, costs[game], TARGET, at_most=True, headline=" " not in command)
