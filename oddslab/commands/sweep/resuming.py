"""A sweep's finished points on disk, so that it can go on after being cut off.

Each is one file, named for everything that decides its figures and for its seed. A point from any
other settings, effort, code or game has another name, and so is never found.
"""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.file_names import file_stem
from oddslab.base.files import PathLike, clear_drafts, read_text, replace_files
from oddslab.commands.shared.many_runs import Summary
from oddslab.exact.distribution import Number
from oddslab.jit.fingerprint import identity_of
from oddslab.model.game import Setup
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Estimate
from oddslab.simulate.simulation import Stop
from oddslab.version import VERSION


class SavedPoints:
    def __init__(
        self, out: PathLike, setups: Sequence[Setup], effort: Effort, given: object
    ) -> None:
        """`given` is what the user called the game, which may be the path of a file."""
        game = setups[0].game
        self.folder = Path(out) / f"{file_stem(game.id)}-sweep-unfinished"
        clear_drafts(self.folder)
        common = (
            (VERSION, _source_digest(), _file_text(given)),
            identity_of(game),
            (effort.rounds, effort.precision, effort.method),
        )
        self._keys = {setup: _digest(common, _description(setup)) for setup in setups}

    def seed(self) -> int | None:
        """The one under which most of this sweep's points were saved."""
        keys = set(self._keys.values())
        paths = [p for p in sorted(self.folder.glob("*.json")) if p.name.split("-")[0] in keys]
        seeds = Counter(record["seed"] for record in map(_read, paths) if record)
        return int(seeds.most_common(1)[0][0]) if seeds else None

    def load(self, setup: Setup, seed: int) -> Summary | None:
        record = _read(self._path(setup, seed))
        return _summary(record, setup) if record else None

    def save(self, summary: Summary) -> None:
        path, text = self._path(summary.setup, summary.seed), json.dumps(_record(summary))
        replace_files({path: json.dumps([_digest(path.name, text), text])})

    def discard(self, seed: int) -> None:
        """Once the whole sweep is written. Any other sweep's points stay."""
        with suppress(OSError):
            for setup in self._keys:
                self._path(setup, seed).unlink(missing_ok=True)
            self.folder.rmdir()

    def _path(self, setup: Setup, seed: int) -> Path:
        return self.folder / f"{self._keys[setup]}-{_digest(seed)[:16]}.json"


def _description(setup: Setup) -> tuple[object, ...]:
    own = identity_of([plan.function for plan in setup.plans])
    return setup.settings_text, setup.strategy_text, own, str(setup.loading)


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]


@cache
def _source_digest() -> str:
    """Two checkouts may differ under one version number."""
    sources = sorted(Path(__file__).parents[2].rglob("*.py"))
    return hashlib.sha256(b"\0".join(source.read_bytes() for source in sources)).hexdigest()


def _file_text(given: object) -> str:
    if isinstance(given, str | os.PathLike):
        with suppress(InputError, RuntimeError):
            return read_text(Path(given).expanduser())
    return ""


def _read(path: Path) -> Any:
    """None for a file that is missing or damaged, whose point is then played again."""
    with suppress(OSError, ValueError, TypeError):
        checksum, text = json.loads(path.read_bytes())
        if checksum == _digest(path.name, text):
            return json.loads(text)
    return None


def _record(summary: Any) -> dict[str, Any]:
    return {
        "seed": summary.seed,
        "rounds": summary.rounds,
        "estimates": [(key, astuple(estimate)) for key, estimate in summary.estimates.items()],
        "exact": [(key, _written(value)) for key, value in summary.exact.items()],
        "stop": astuple(summary.stop) if summary.stop else None,
        "no_exact": summary.no_exact,
        "fair": _record(summary.fair) if summary.fair else None,
    }


def _summary(record: dict[str, Any], setup: Setup) -> Summary:
    return Summary(
        setup,
        setup.gauges,
        record["seed"],
        exact={tuple(key): _number(value) for key, value in record["exact"]},
        no_exact=record["no_exact"],
        fair=_summary(record["fair"], setup.with_fair_dice()) if record["fair"] else None,
        played=record["rounds"],
        estimates={tuple(key): Estimate(*parts) for key, parts in record["estimates"]},
        stopped=Stop(*record["stop"]) if record["stop"] else None,
    )


def _written(value: Number) -> float | list[str]:
    """In hexadecimal, as Python will not write a very long integer in decimal."""
    if isinstance(value, Fraction | int):
        return [hex(value.numerator), hex(value.denominator)]
    return float(value)


def _number(written: float | list[str]) -> Number:
    if isinstance(written, list):
        return Fraction(int(written[0], 16), int(written[1], 16))
    return written
