"""Rates, and the targets that their ratios are held to."""

import subprocess
import sys
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import oddslab

Play = Callable[[int], object]
"""Plays so many rounds."""

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "10a99a0"
SECONDS = 0.25
REPEATS = 3


@dataclass(frozen=True)
class Ratio:
    what: str
    measured: float
    target: float
    at_most: bool = False
    headline: bool = False
    """Whether someone would choose a tool by it. Only these go in the manual."""

    @property
    def met(self) -> bool:
        return self.measured <= self.target if self.at_most else self.measured >= self.target


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_seconds(*works: Callable[[], object], repeats: int = REPEATS) -> list[float]:
    """They take turns, so that a slow spell of the machine falls on all of them."""
    laps = [[seconds(work) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*laps, strict=True)]


def rounds_for(play: Play, wanted: float = SECONDS) -> int:
    """Warms it up, and finds how many rounds take the seconds wanted."""
    rounds = 100
    play(rounds)
    for _ in range(2):
        while (took := seconds(lambda: play(rounds))) < wanted / 3:  # noqa: B023
            rounds *= 4
    return max(1, round(rounds * wanted / took))


def rates(*plays: Play, wanted: float = SECONDS) -> list[float]:
    """Rounds a second, from turns of the seconds wanted."""
    sizes = [rounds_for(play, wanted) for play in plays]
    works = [lambda p=play, n=size: p(n) for play, size in zip(plays, sizes, strict=True)]
    times = best_seconds(*works, repeats=2 * REPEATS)
    return [size / took for size, took in zip(sizes, times, strict=True)]


def ours(game: object, threads: int = 1, strategy: str | None = None, **settings: object) -> Play:
    """Through the public API, from settings to finished rows."""
    return lambda rounds: oddslab.run(
        game,
        rounds=rounds,
        method="simulate",
        seed=1,
        threads=threads,
        strategy=strategy,
        settings=settings,
    ).to_frame()


@contextmanager
def first_release() -> Iterator[Path]:
    """A folder in which Python finds release 1.0.0, taken from the history."""
    archive = ["git", "archive", FIRST_RELEASE, "oddslab"]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True, check=True).stdout
    with TemporaryDirectory() as name, tarfile.open(fileobj=BytesIO(packed)) as tar:
        tar.extractall(name, filter="data")
        yield Path(name)


def baseline(game: str) -> tuple[Callable[[int], object], list[tuple[str, object]]]:
    """The game in straightforward numba, and the metric and subject of each of its columns."""
    folder = str(Path(__file__).with_name("baseline"))
    if folder not in sys.path:
        sys.path.append(folder)
    from catalog import prepare

    return prepare(game)
