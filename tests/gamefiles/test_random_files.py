"""On files made at random, the solver and all three simulators agree with a brute-force reading."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction

import pytest

from oddslab.base.errors import InputError
from oddslab.exact.budget import THOROUGH
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.simulating import interpreted_job
from oddslab.model.exact_values import exact_means
from oddslab.model.setup import set_up
from oddslab.rolling.streams import stream
from oddslab.simulate.narrated_round import narrate_round
from oddslab.simulate.simulation import job_for
from tests.gamefiles.brute_force.arithmetic import Unsuitable
from tests.gamefiles.brute_force.rules import means_of
from tests.gamefiles.files import game
from tests.gamefiles.random_files import Maker
from tests.support import Z_BOUND

KINDS = ("bets", "contest", "turns", "format 1 bets")
"""The last are the files that are simulated from tables."""
ROUNDS, NARRATED_ROUNDS = 10_000, 40
# Brute force sees only what these strategies reach, and oddslab checks every line of the file.
REFUSALS = (
    "cannot end|needs dice|Say which roll|no d[234]|throws only|pick .* whole number"
    "|a number in the game"
)


def agreed_case(kind, seed):
    """The seed's first file that is small enough for brute force and has something to chance."""
    maker = Maker(f"{kind} {seed}")
    while True:
        case = maker.case(kind.split()[-1], old=kind.startswith("format 1"))
        with suppress(Unsuitable):
            means, largest = means_of(case.text, case.strategies, case.loaded)
            if all(Fraction(mean).denominator <= 2 for mean in means.values()):
                continue
            print(case.text, case.strategies, case.loaded)
            strategy = " ".join(case.strategies) if case.has_choices else None
            try:
                setup = set_up(game(case.text), None, strategy, case.loaded)
                return case, setup, job_for(setup), means, largest
            except InputError as error:
                if not re.search(REFUSALS, str(error)):
                    raise


def assert_sample_has_mean(counts, mean, largest, label):
    """The last term covers events too rare to have been seen."""
    rounds = sum(counts.values())
    seen = sum(value * Fraction(count, rounds) for value, count in counts.items())
    variance = sum((value - seen) ** 2 * count for value, count in counts.items()) / rounds
    reach = max(largest, max(counts) - min(counts))
    allowed = Z_BOUND * (variance / rounds) ** 0.5 + Z_BOUND**2 * reach / rounds
    assert abs(seen - mean) <= allowed, f"{label}: {float(seen)} against {float(mean)}"


def check(kind, seed):
    case, setup, fastest, means, largest = agreed_case(kind, seed)
    solved = exact_means(setup, THOROUGH)
    assert {key for key, mean in means.items() if mean and key[0] != "profit"} <= solved.keys()
    if "rethrows" in case.text and setup.has_solved_strategy:
        # Equally good ways to rethrow can differ in all else, so there the solver is the judge.
        means = solved | {key: mean for key, mean in means.items() if key[0] == "house_edge"}
    for key, value in solved.items():
        if isinstance(value, Fraction) and "!" not in case.text.replace("!=", ""):
            assert value == means[key], (key, value, means[key])
        else:
            assert abs(value - means[key]) <= 1e-9 * max(1, largest[key], abs(value)), key
    gauges = [gauge for gauge in setup.gauges if gauge.key in solved]
    for job in fastest, interpreted_job(machine_of(setup), setup.cells):
        tally = job.play(stream(seed), ROUNDS)
        for gauge in gauges:
            counts = Counter()
            for number, count in tally.counts[gauge.cell].items():
                counts[Fraction(gauge.value(number))] += count
            assert counts.total() == ROUNDS
            assert_sample_has_mean(counts, means[gauge.key], largest[gauge.key], gauge.key)
    narrated = defaultdict(Counter)
    for number in range(NARRATED_ROUNDS):
        for key, value in narrate_round(setup, number).values.items():
            narrated[key][Fraction(value)] += 1
    for key in solved:
        assert_sample_has_mean(narrated[key], means[key], largest[key], ("narrated", key))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", KINDS)
def test_a_random_file(kind, seed):
    check(kind, seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12, 200))
@pytest.mark.parametrize("kind", KINDS)
def test_many_more_random_files(kind, seed):
    check(kind, seed)
