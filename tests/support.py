"""Helpers that many tests share."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from oddslab.catalog import find_game
from oddslab.cli.app import app
from oddslab.model.setup import set_up
from oddslab.simulate.effort import read_effort
from oddslab.simulate.narrated_round import narrate_round
from oddslab.simulate.odds import measure

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"

# The suite makes some ten thousand comparisons, and each passes this but once in two million.
Z_BOUND = 5.0


def setup_of(game, settings=None, strategy=None, loaded=None):
    return set_up(find_game(game), settings, strategy, loaded)


def odds_of(game, settings=None, strategy=None, loaded=None, rounds=200_000, method="both"):
    effort = read_effort(rounds, method=method, seed=1)
    return measure(setup_of(game, settings, strategy, loaded), effort)


def scripted(game, dice, settings=None, strategy=None, choices=()):
    """One round on exactly these faces. `choices` scripts `pick` (from 0) and `happens`."""
    story = narrate_round(setup_of(game, settings, strategy), 0, dice, choices)
    assert not story.unused, f"the round ended early: {story.lines}"
    return story


def by_seat(story, metric):
    return [story.values[metric, str(seat + 1)] for seat in range(story.setup.seats)]


def assert_near(estimate, value, value_se=0.0, label=""):
    """Within Z_BOUND standard errors. The last term covers events too rare to have been seen."""
    se = (estimate.se**2 + value_se**2) ** 0.5
    allowed = Z_BOUND * se + Z_BOUND**2 / 2 * estimate.spread / estimate.rounds
    assert abs(estimate.mean - float(value)) <= allowed, (
        f"{label}: {estimate} against {float(value)}"
    )


def cli(*arguments):
    """The command line, in this process."""
    return CliRunner().invoke(
        app, [str(argument) for argument in arguments], catch_exceptions=False
    )


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def python(*arguments, env=None, **options):
    """A fresh Python that imports this checkout."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        capture_output=True,
        text=True,
        timeout=300,
        **options,
    )
