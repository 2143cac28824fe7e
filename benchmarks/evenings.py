"""What a play costs inside an evening or a drinking bout, against the game's scalar rules alone."""

import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import oddslab
from benchmarks.timing import Play, Ratio, best_seconds, rounds_for
from oddslab.catalog import find_game
from oddslab.commands.drinks.bout import drink_metrics
from oddslab.commands.night.evening import is_for_money
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.simulating import interpreted_job
from oddslab.games.registry import built_in_games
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
_SCALAR_SECONDS = 1.0
_EFFORT: dict[str, Any] = {"method": "simulate", "seed": 1, "threads": 1}
PEAK = """
import re, sys, oddslab
command, game, rounds = sys.argv[1:]
method = {} if command == "party" else {"method": "simulate"}
getattr(oddslab, command)(game, rounds=rounds, threads=1, **method).to_frame()
# getrusage would give the parent's peak instead, whenever that is the higher.
print(re.search("VmHWM:.*?([0-9]+)", open("/proc/self/status").read())[1])
"""


def measure() -> Iterator[Ratio]:
    for_money = [game.id for game in built_in_games() if is_for_money(set_up(game))]
    for_drinks = [game.id for game in built_in_games() if drink_metrics(game)]
    yield _worst("A play of `night`", {game: night_cost(game) for game in for_money})
    what = "A play of `night` on a game file against the interpreter (`craps`)"
    yield Ratio(what, night_cost("craps"), TARGET, at_most=True)
    for way, options in WAYS.items():
        what = f"A play of `night {QUICKEST}` with {way}, against the scalar rules"
        yield Ratio(what, night_cost(QUICKEST, **options), TARGET, at_most=True)
    yield _worst("A play of `drinks`", {game: drinks_cost(game) for game in for_drinks})
    # Long bouts, since a short one with saving throws plays on to find the last one upright.
    saving = {game: drinks_cost(game, plays=100, con=0) for game in for_drinks}
    yield _worst("A play of `drinks --con`", saving)
    yield _memory("night", QUICKEST, _nights(QUICKEST))
    yield _memory("drinks", "thief", _bouts("thief"))


def night_cost(game: str, **options: Any) -> float:
    """An evening ends early for a player who is broke, so only the plays made are counted."""
    rows = _nights(game, **options)(10_000)
    plays = rows.query("metric == 'plays' and subject == 'player'").estimate.item()
    return _cost(game, _nights(game, **options), plays * options.get("players", 1))


def drinks_cost(game: str, **options: Any) -> float:
    return _cost(game, _bouts(game, **options), options.get("plays", 1))


def _cost(game: str, sessions: Play, plays: float) -> float:
    """For the same number of plays: through the public API to finished rows, and bare."""
    setup = set_up(find_game(game))
    # A game file has no scalar rules, so the interpreter stands in for them.
    job = (
        interpreted_job(machine_of(setup), setup.cells) if setup.game.dealing else scalar_job(setup)
    )
    rounds = rounds_for(lambda rounds: job.play(stream(1), rounds), _SCALAR_SECONDS)
    sessions(1)
    inside, alone = best_seconds(
        lambda: sessions(round(rounds / plays)),
        lambda: job.play(stream(1), rounds),
        repeats=5 if game == QUICKEST else 2,
    )
    return inside / alone


def _nights(game: str, **options: Any) -> Any:
    return lambda rounds: oddslab.night(game, rounds=rounds, **_EFFORT, **options).to_frame()


def _bouts(game: str, **options: Any) -> Any:
    return lambda rounds: oddslab.drinks(game, rounds=rounds, **_EFFORT, **options).to_frame()


def _worst(what: str, costs: dict[str, float]) -> Ratio:
    game = max(costs, key=costs.__getitem__)
    which = f"worst of {len(costs)} games: " * (len(costs) > 1)
    return Ratio(f"{what} against the scalar rules ({which}`{game}`)", costs[game], TARGET, True)


def _memory(command: str, game: str, play: Play) -> Ratio:
    few = rounds_for(play, 0.4)
    small, large = (
        int(subprocess.check_output([sys.executable, "-c", PEAK, command, game, str(rounds)]))
        for rounds in (few, 10 * few)
    )
    what = f"`{command} {game}`: peak memory for ten times the rounds"
    return Ratio(what, large / small, 1.1, at_most=True)
