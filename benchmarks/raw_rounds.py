"""What `sample` costs in time and memory, and what pairing gains for `compare`."""

from collections.abc import Iterator
from math import hypot

import oddslab
from benchmarks.memory import growth
from benchmarks.timing import Ratio, best_seconds, rounds_for
from oddslab.catalog import find_game, text_to_copy
from oddslab.gamefiles import game_from_text
from oddslab.games.registry import built_in_games
from oddslab.model.game import Game
from oddslab.model.setup import set_up
from oddslab.rolling.streams import stream
from oddslab.simulate.one_throw import OneThrowJob
from oddslab.simulate.scalar import scalar_job
from oddslab.simulate.simulation import job_for

TARGET = 3
_MOST_ROUNDS = 5_000_000


def measure() -> Iterator[Ratio]:
    costs: dict[bool, dict[str, float]] = {False: {}, True: {}}
    for game in built_in_games():
        costs[isinstance(job_for(set_up(game)), OneThrowJob)][game.id] = frame_cost(game, game)
    for is_one_throw, found in costs.items():
        worst, kind = max(found, key=found.__getitem__), "one-throw" if is_one_throw else "longer"
        what = f"worst of {len(found)} {kind} games: `{worst}`"
        yield Ratio(
            f"A frame of `sample` against the scalar rules ({what})", found[worst], TARGET, True
        )
    as_file = game_from_text(text_to_copy("pig"), "pig.toml")
    what = "A frame of `sample` from Pig as a game file, against Pig's scalar rules"
    yield Ratio(what, frame_cost(as_file, find_game("pig")), TARGET, at_most=True)
    yield growth("sample pig --format csv", 500_000)
    what = "`compare pig --change goal=101`: the interval from separate runs against the paired one"
    yield Ratio(f"{what} (the figure that gains least)", narrowing(), TARGET)


def frame_cost(sampled: Game, bare: Game) -> float:
    job = scalar_job(set_up(bare))
    rounds = min(rounds_for(lambda rounds: job.play(stream(1), rounds)), _MOST_ROUNDS)
    oddslab.sample(sampled, rounds=1).to_frame()
    framed, alone = best_seconds(
        lambda: oddslab.sample(sampled, rounds=rounds, seed=1, threads=1).to_frame(),
        lambda: job.play(stream(1), rounds),
    )
    return framed / alone


def narrowing() -> float:
    paired = oddslab.compare("pig", change={"goal": 101}, method="simulate", seed=1)
    runs = [oddslab.run("pig", goal=goal, method="simulate", seed=goal) for goal in (100, 101)]
    widths = [answer.to_frame().eval("high - low") for answer in (paired, *runs)]
    return float(min(hypot(a, b) / own for own, a, b in zip(*widths, strict=True)))
