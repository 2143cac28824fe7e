"""Game files with choices and turns: against straightforward numba, release 1.0.0 and Storm.

Solving is timed in a fresh process each time, so that nothing is remembered from the last.
"""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.memory import watched
from benchmarks.timing import REPEATS, ROOT, Ratio, baseline, first_release, ours, rates

FILES = ROOT / "tests" / "data" / "format-2"
BEST_REPLY, OPTIMAL = 0.587368, 0.530593

_REPORT = """
import json
print(json.dumps([time.perf_counter() - start, chance]))
"""
_OURS = """
import sys, time, oddslab
def solve(goal):
    strategy = sys.argv[2].split()
    frame = oddslab.run(sys.argv[1], goal=goal, strategy=strategy, method="exact").to_frame()
    return frame.exact[0]
solve(30)
start = time.perf_counter()
chance = solve(100)
"""
_STORM = """
import sys, time, stormpy
start = time.perf_counter()
program = stormpy.parse_prism_program(sys.argv[1])
question = stormpy.parse_properties('Pmax=? [F "won"]', program)
model = stormpy.build_model(program, question)
chance = stormpy.model_checking(model, question[0]).get_value_vector()[model.initial_states[0]]
"""
_RATES = """
import json, sys, time, oddslab
def rate(game, loaded):
    def seconds(rounds):
        start = time.perf_counter()
        oddslab.run(game, loaded=loaded, rounds=rounds, method="simulate", seed=1, threads=1)
        return time.perf_counter() - start
    rounds = 10_000
    seconds(rounds)
    while seconds(rounds) < 0.1:
        rounds *= 4
    return rounds / min(seconds(rounds), seconds(rounds))
print(json.dumps([rate(*case) for case in json.loads(sys.argv[1])]))
"""


def _solving(script: str, arguments: Sequence[object]) -> list[float]:
    """The seconds taken, the chance found, and the peak of memory."""
    printed, peak = watched(sys.executable, "-c", script + _REPORT, *arguments)
    return [*json.loads(printed.splitlines()[-1]), peak]


def _printed(script: str, *arguments: object, folder: Path = ROOT) -> list[float]:
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def _against_storm() -> Iterator[Ratio]:
    contenders = [
        (_STORM, [ROOT / "benchmarks" / "baseline" / "pig.prism"], BEST_REPLY),
        (_OURS, [FILES / "pig.toml", "best-reply steady"], BEST_REPLY),
        (_OURS, [FILES / "pig.toml", "optimal"], OPTIMAL),
    ]
    laps = [
        [_solving(script, arguments) for script, arguments, _ in contenders] for _ in range(REPEATS)
    ]
    for (_, arguments, right), (_, chance, _) in zip(contenders, laps[0], strict=True):
        if abs(chance - right) > 1e-4:
            raise RuntimeError(f"{arguments} gives {chance}, not {right}")
    storm, reply, optimal = (min(runs) for runs in zip(*laps, strict=True))
    what = "Time to solve `pig.toml` against Storm"
    yield Ratio(
        f"{what}: the best reply to `steady`", reply[0] / storm[0], 1, at_most=True, headline=True
    )
    yield Ratio(f"{what}'s best reply: `optimal`", optimal[0] / storm[0], 2, at_most=True)
    yield Ratio("Peak memory of that `optimal`, against 1 GB", optimal[2] / 1e9, 1, at_most=True)


def _against_the_first_release() -> Iterator[Ratio]:
    with first_release() as release:
        gallery = sorted((release / "oddslab" / "homebrew" / "gallery").glob("*.toml"))
        cases = [(str(file), loaded) for file in gallery for loaded in (None, "1=1,1,1,1,1,2")]
        with_choices = (str(FILES / "bones.toml"), None)
        laps = [
            (
                _printed(_RATES, json.dumps(cases), folder=release),
                _printed(_RATES, json.dumps([*cases, with_choices])),
            )
            for _ in range(REPEATS)
        ]
    then, now = (
        [max(runs) for runs in zip(*side, strict=True)] for side in zip(*laps, strict=True)
    )
    bones = then[[Path(file).stem for file, _ in cases].index("bones")]
    yield Ratio("`bones.toml` with best play against 1.0.0's gallery Bones", now[-1] / bones, 3)
    ratio, (file, loaded) = min(
        ((new / old, case) for old, new, case in zip(then, now, cases, strict=False)),
        key=lambda pair: pair[0],
    )
    worst = Path(file).stem + ", loaded" * bool(loaded)
    yield Ratio(f"1.0.0's gallery against 1.0.0, fair and loaded (worst: {worst})", ratio, 1)


def measure() -> Iterator[Ratio]:
    for game, strategy in (("pig", "steady"), ("torret", None)):
        from_file, loop = rates(ours(FILES / f"{game}.toml", strategy=strategy), baseline(game)[0])
        yield Ratio(f"`{game}.toml` against the baseline", from_file / loop, 2.5, headline=True)
    yield from _against_the_first_release()
    yield from _against_storm()
