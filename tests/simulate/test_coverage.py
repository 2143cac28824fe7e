"""Every kind of interval holds the true value about as often as it says, after few rounds too."""

from collections import defaultdict
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from scipy.stats import binom

import oddslab
from oddslab.commands.claims.finding import Quantity
from oddslab.commands.claims.statements import Statement
from oddslab.commands.solve.solving import SolvedSeat, Trial
from oddslab.model.aim import aims_of
from oddslab.simulate.effort import read_effort
from oddslab.simulate.estimates import Z95, chance_of, estimate_of, quantile_of, rounds_to_bound
from oddslab.simulate.odds import measure
from tests.support import setup_of

SEEDS = range(100)
SIZES = [1, 2, 5, 12, 31, 100]


def enough(covered):
    """Whether so few misses are believable of a 95% interval, at one chance in 10,000."""
    return len(covered) - sum(covered) <= binom.isf(1e-4, len(covered), 0.05)


def holds(low, truth, high):
    """An end that is open, as None or NaN, excludes nothing."""
    return not (low is not None and low > truth + 1e-9) and not (
        high is not None and high < truth - 1e-9
    )


def chance_that(happens, rounds, chance):
    hits = (k for k in range(rounds + 1) if happens[k])
    return sum(comb(rounds, k) * chance**k * (1 - chance) ** (rounds - k) for k in hits)


@pytest.mark.parametrize("rounds", SIZES)
def test_a_chance_is_covered_whatever_it_is(rounds):
    """The bars of a distribution are chances too. Counts are whole, so the coverage wavers."""
    found = [chance_of(hits, rounds) for hits in range(rounds + 1)]
    coverage = [
        chance_that([e.low <= chance <= e.high for e in found], rounds, chance)
        for chance in np.linspace(0.0005, 0.9995, 1000)
    ]
    assert min(coverage) > 0.91
    assert np.mean(coverage) > 0.95


@pytest.mark.parametrize("rounds", SIZES)
@pytest.mark.parametrize(
    ("chances", "bounds"),
    [
        ({-1: 0.6, 1: 0.3985, 1000: 0.0015}, (-1, 1000)),
        ({-1: 37 / 38, 35: 1 / 38}, (-1, 35)),
        ({n: 0.2 * 0.8**n for n in range(200)}, None),
        ({0: 0.6} | {n: 0.1 * 0.75 ** (n - 1) for n in range(1, 200)}, None),
        (dict.fromkeys(range(-8, 13), 1 / 21), None),
    ],
    ids=["jackpot", "long odds", "skewed count", "often none", "either sign"],
)
def test_a_mean_is_covered(chances, bounds, rounds):
    truth = sum(value * chance for value, chance in chances.items())
    drawn = np.random.default_rng(1).multinomial(rounds, list(chances.values()), 500).tolist()
    samples = ({v: n for v, n in zip(chances, row, strict=True) if n} for row in drawn)
    found = (estimate_of(counts, bounds) for counts in samples)
    assert enough([e.low <= truth <= e.high for e in found])


@pytest.mark.parametrize("rounds", [*SIZES, 367, 368, 5000, 50_000])
def test_each_end_of_a_quantiles_interval_misses_once_in_40_at_most(rounds):
    """Each value here is its own rank, so the chance of a miss can be worked out."""
    ranks = dict.fromkeys(range(1, rounds + 1), 1)
    for level in (0.000001, 0.01, 0.05, 0.3, 0.5, 0.95, 0.99, 0.999999):
        value, low, high = quantile_of(ranks, level)
        assert holds(low, value, high)
        assert low is None or binom.cdf(low - 1, rounds, level) <= 0.025
        assert high is None or binom.sf(high - 1, rounds, level) <= 0.025
        assert high is None or high < 3 or binom.sf(high - 3, rounds, level) > 0.025
        assert (None in (low, high)) == (rounds < rounds_to_bound(level))


def rows_are_covered(ask, truths=None):
    covered = defaultdict(list)
    for seed in SEEDS:
        for place, row in enumerate(ask(seed)._view.rows):
            name = row.get("metric"), row.get("subject")
            truth = (truths or {}).get(name, row["exact"])
            if truth is not None and row["estimate"] is not None:
                covered[place, *name].append(holds(row["low"], truth, row["high"]))
    assert covered
    assert {name: sum(hits) for name, hits in covered.items() if not enough(hits)} == {}


@pytest.mark.parametrize("rounds", [2, 50])
@pytest.mark.parametrize("way", [{"bet": "seven"}, {"martingale": True}], ids=["flat", "doubling"])
def test_an_evenings_figures_and_the_bankroll_are_covered(way, rounds):
    rows_are_covered(
        lambda seed: oddslab.night("under-over", plays=12, rounds=rounds, seed=seed, **way)
    )


def test_a_cheats_gains_are_covered():
    loaded, rounds = "1=1,1,1,1,1,3", 5
    rows_are_covered(
        lambda seed: oddslab.cheat("under-over", loaded=loaded, rounds=rounds, seed=seed)
    )


@pytest.mark.parametrize("rounds", [2, 10])
def test_drinks_and_their_quantiles_are_covered(rounds):
    many = oddslab.drinks("drinking-dice", rounds=200_000, seed=len(SEEDS))._view.rows
    truths = {(r["metric"], r["subject"]): r["estimate"] for r in many if r["exact"] is None}
    rows_are_covered(lambda seed: oddslab.drinks("drinking-dice", rounds=rounds, seed=seed), truths)


@pytest.mark.parametrize("rounds", [2, 12])
def test_a_tournaments_cells_and_scores_are_covered(rounds):
    terms = {"strategy": "hold-at:2,hold-at:10", "goal": 10, "players": 2, "threads": 1}
    rows_are_covered(lambda seed: oddslab.tournament("pig", rounds=rounds, seed=seed, **terms))


@pytest.mark.parametrize("rounds", [2, 5, 12])
def test_the_gain_of_one_strategy_over_another_is_covered(rounds):
    def trial(strategy, method, seed):
        setup = setup_of("pig", "players=2 goal=20", [strategy, "hold-at:20"])
        return Trial(measure(setup, read_effort(rounds, None, method, seed, 1)), 0, ("win", "1"))

    def gain(method, seed):
        usual, other = (
            trial("hold-at:2", method, 2 * seed),
            trial("hold-at:20", method, 2 * seed + 1),
        )
        (aim,) = aims_of(usual.odds.setup.game)
        return SolvedSeat(usual, (other,), (), None, None, None, "", aim, seed).gain(other)

    truth, _ = gain("exact", 0)
    found = [gain("simulate", seed) for seed in range(300)]
    assert enough([abs(estimate - truth) <= Z95 * se for estimate, se in found])


@pytest.mark.parametrize("rounds", [30, 100, 400])
def test_a_true_claim_about_a_chance_is_seldom_refuted(rounds):
    found = [chance_of(hits, rounds) for hits in range(rounds + 1)]
    figures = [Quantity(e.mean, True, e.margin, rounds) for e in found]
    for chance in (Fraction(n, 400) for n in range(1, 201, 2)):
        refuted = [Statement(chance, chance).holds(figure) is False for figure in figures]
        assert chance_that(refuted, rounds, float(chance)) < 0.002
