"""The whole default report on two cores, against release 1.0.0."""

import os
import subprocess
import sys
from collections.abc import Iterator
from compileall import compile_dir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import ROOT, Ratio, first_release, seconds

CORES = 2


def _keep_to_two_cores() -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])


def _report(source: Path, cache: Path) -> None:
    """Through the command, as a user would, so starting up counts."""
    with TemporaryDirectory() as out:
        subprocess.run(
            [sys.executable, "-m", "oddslab", "report", "--out", out, "--threads", str(CORES)],
            cwd=source,
            env=os.environ | {"ODDSLAB_CACHE_DIR": str(cache)},
            stdout=subprocess.DEVNULL,
            preexec_fn=_keep_to_two_cores if hasattr(os, "sched_setaffinity") else None,
            check=True,
        )


def measure() -> Iterator[Ratio]:
    with first_release() as release, TemporaryDirectory() as then, TemporaryDirectory() as now:
        # An installed release has its bytecode, and one fresh from the history has not.
        for source in (release, ROOT):
            compile_dir(source / "oddslab", quiet=1)
        # A lap takes so long that one of each is enough. The first fills the caches for the second.
        for state in ("from an empty cache", "warm"):
            old = seconds(partial(_report, release, Path(then)))
            new = seconds(partial(_report, ROOT, Path(now)))
            what = f"Time of the report on two cores against 1.0.0, {state}"
            yield Ratio(what, new / old, 0.6, at_most=True, headline=True)
