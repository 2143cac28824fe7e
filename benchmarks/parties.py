"""What a play costs at a party's table, against the same play in `night` or `drinks`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import oddslab
from benchmarks.memory import growth
from benchmarks.timing import Ratio, best_seconds, rounds_for

TARGET = 2
_RICH = '{ purse = "1000gp" }'
_ONE, _THREE = f"A = {_RICH}", f"A = {_RICH}\nB = {_RICH}\nC = {_RICH}"
_BETS = 'who = { A = { bet = "under" }, B = { bet = "over" }, C = { bet = "seven" } }'
CASES: list[tuple[str, str, str, str, dict[str, Any]]] = [
    ("night", "under-over", _ONE, "", {"purse": 1000}),
    ("night", "under-over", _ONE, 'stake = "10%"', {"purse": 1000, "stake": "10%"}),
    ("night", "under-over", _THREE, _BETS, {"purse": 1000, "bet": "under,over,seven"}),
    ("night", "craps", _ONE, "", {"purse": 1000}),
    ("night", "pig", _ONE, "", {"purse": 1000}),
    ("night", "snake-eyes", _THREE, "", {"purse": 1000}),
    ("drinks", "rotation", "A = {}", "plays = 20", {"plays": 20}),
    ("drinks", "drinking-dice", "A = {}", "plays = 20", {"plays": 20}),
    ("drinks", "drinking-dice", "A = { con = 20 }", "plays = 20", {"plays": 20, "con": 20}),
    ("drinks", "drinking-dice", "A = { con = 2 }", "plays = 20", {"plays": 20, "con": 2}),
    ("drinks", "threshold", "A = {}", "", {}),
    ("drinks", "sixes", "A = { con = 0 }\nB = { con = 2 }", "", {"con": [0, 2, 0, 0]}),
]
"""The command, game, characters, table and options. Nobody leaves early, so both play as much."""
_EFFORT: dict[str, Any] = {"seed": 1, "threads": 1}


def measure() -> Iterator[Ratio]:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "party.toml"
        for command in ("night", "drinks"):
            costs = [(cost(file, *case), case[1]) for case in CASES if case[0] == command]
            ratio, game = max(costs)
            what = f"A play of `party` against `{command}` (worst of {len(costs)} tables: `{game}`)"
            yield Ratio(what, ratio, TARGET, at_most=True)
        oddslab.new(starter := Path(folder) / "starter.toml", like="party")
        few = rounds_for(lambda rounds: oddslab.party(starter, rounds=rounds, **_EFFORT), 1.0)
        yield growth("party", few, starter)


def cost(
    file: Path, command: str, game: str, characters: str, table: str, options: dict[str, Any]
) -> float:
    """For as many evenings, through the public API to finished rows."""
    file.write_text(f'[characters]\n{characters}\n[[tables]]\ngame = "{game}"\n{table}')

    def alone(rounds: int) -> object:
        ask = getattr(oddslab, command)
        return ask(game, rounds=rounds, method="simulate", **_EFFORT, **options).to_frame()

    rounds = rounds_for(alone, 0.5)
    oddslab.party(file, rounds=1)
    inside, outside = best_seconds(
        lambda: oddslab.party(file, rounds=rounds, **_EFFORT).to_frame(), lambda: alone(rounds)
    )
    return inside / outside
