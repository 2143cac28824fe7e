"""Intervals, quantiles and the alarm, against samples whose truth is known."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import oddslab
from oddslab.base.errors import Remark
from oddslab.catalog import find_game
from oddslab.commands.shared import arguments
from oddslab.commands.shared.result import Disagreement
from oddslab.simulate.effort import read_effort
from oddslab.simulate.estimates import Z95, chance_of, estimate_of, quantile_of
from oddslab.simulate.odds import measure, select
from tests.support import Z_BOUND, cli, odds_of, setup_of

GEOMETRIC = {n: 0.2 * 0.8**n for n in range(200)}


def samples(chances, rounds, trials):
    drawn = np.random.default_rng(1).multinomial(rounds, list(chances.values()), trials)
    return [{v: int(n) for v, n in zip(chances, row, strict=True) if n} for row in drawn]


def slack(trials):
    return Z_BOUND * (0.95 * 0.05 / trials) ** 0.5


@pytest.mark.parametrize(
    ("chances", "bounds"),
    [
        ({0: 0.5, 1: 0.5}, (0, 1)),
        ({0: 0.99, 1: 0.01}, (0, 1)),
        ({0: 0.7, Fraction(1, 2): 0.1, 1: 0.2}, (0, 1)),
        ({-35: 1 / 38, 1: 37 / 38}, (-35, 1)),
        (GEOMETRIC, None),
    ],
    ids=["even", "rare", "shares", "long odds", "skewed count"],
)
def test_intervals_cover_about_95_in_100(chances, bounds):
    truth, trials = sum(value * chance for value, chance in chances.items()), 3000
    estimates = [estimate_of(counts, bounds) for counts in samples(chances, 2000, trials)]
    assert abs(np.mean([e.low <= truth <= e.high for e in estimates]) - 0.95) < slack(trials)
    assert not any(estimate.contradicts(truth) for estimate in estimates)


def test_the_intervals_of_real_runs_cover_the_exact_value():
    setup, trials = setup_of("under-over"), 600
    covered = 0
    for seed in range(trials):
        effort = read_effort(400, method="simulate", seed=seed, threads=1)
        edge = measure(setup, effort).figures["house_edge", "under"].estimate
        covered += edge.low <= 1 / 6 <= edge.high
    assert abs(covered / trials - 0.95) < slack(trials)


@pytest.mark.parametrize(("hits", "rounds"), [(0, 10), (4, 10), (10, 10), (4, 10**12)])
def test_a_chance_gets_wilsons_interval(hits, rounds):
    middle = (hits + Z95**2 / 2) / (rounds + Z95**2)
    half = Z95 * (hits * (rounds - hits) / rounds + Z95**2 / 4) ** 0.5 / (rounds + Z95**2)
    estimate = chance_of(hits, rounds)
    assert (estimate.low, estimate.high) == pytest.approx((middle - half, middle + half), abs=1e-16)


def test_the_mean_and_its_error_lose_nothing_to_large_values():
    estimate = estimate_of({2**70: 50, 2**70 + 2: 50})
    assert estimate.se == pytest.approx(np.std([0, 2] * 50, ddof=1) / 10)
    assert estimate_of({3: 1}).se is None


def test_quantiles_are_numpys():
    values = np.random.default_rng(1).integers(-20, 300, 200)
    for level in (0, 0.01, 0.25, 0.5, 0.95, 1):
        found = quantile_of(Counter(values.tolist()), level)
        assert found.value == np.quantile(values, level, method="inverted_cdf")


def test_a_quantiles_interval_covers_at_least_95_in_100():
    trials, uniform = 400, dict.fromkeys(range(1, 1001), 0.001)
    found = [quantile_of(counts, 0.75) for counts in samples(uniform, 300, trials)]
    assert np.mean([low <= 750 <= high for _, low, high in found]) > 0.95 - slack(trials)
    assert np.mean([high - low for _, low, high in found]) < 150


def test_a_runs_distribution_gives_its_mean_and_quantiles():
    result = oddslab.run("pig", rounds=5000, method="simulate", seed=1)
    spread = result.distribution("turns")
    turns = np.repeat(spread["value"], spread["count"])
    assert len(turns) == 5000
    assert turns.mean() == pytest.approx(result.to_frame()["estimate"].iloc[-1])
    median = result.quantiles("turns", levels=[0.5])["value"][0]
    assert median == np.quantile(turns, 0.5, method="inverted_cdf")


def miscounted():
    """Under and Over, with a solver that is out by one chance in 200."""
    game, error = find_game("under-over"), Fraction(1, 200)

    def solve_bets(setup, budget):
        right = game.solve_bets(setup, budget)
        return right | {"over": [right["over"][0] + error, right["over"][1] - error]}

    return replace(game, solve_bets=solve_bets)


def test_a_wrong_solver_raises_the_alarm_in_python():
    with pytest.warns(Disagreement, match=r"\(over\)"):
        result = oddslab.run(miscounted(), rounds=2_000_000, seed=1)
    assert 'class="alarm"' in result._repr_html_()
    with pytest.warns(Disagreement, match="seven=5"):
        oddslab.sweep(miscounted(), vary="seven=5", rounds=2_000_000, seed=1)


@pytest.mark.parametrize(("form", "stream"), [("table", "stdout"), ("csv", "stderr")])
def test_a_wrong_solver_raises_the_alarm_on_the_command_line(form, stream, monkeypatch):
    command = ["run", "under-over", "--rounds", "2M", "--seed", 1, "--format", form]
    assert cli(*command).exit_code == 0
    game = miscounted()
    monkeypatch.setattr(arguments, "find_game", lambda _: game)
    done = cli(*command)
    assert done.exit_code == 1
    assert "DO NOT TRUST" in getattr(done, stream)


def test_an_event_too_rare_to_be_seen_raises_no_alarm():
    assert not chance_of(0, 1000).contradicts(0.002)
    assert chance_of(0, 1000).contradicts(0.1)
    assert chance_of(500, 1000).contradicts(float("nan"))


@pytest.mark.parametrize("rounds", [1, 2, 3, 5, 20])
def test_a_count_is_covered_after_very_few_rounds(rounds):
    samples = np.random.default_rng(1).poisson(60, (1000, rounds)).tolist()
    estimates = [estimate_of(Counter(sample)) for sample in samples]
    assert sum(estimate.low <= 60 <= estimate.high for estimate in estimates) >= 920


@pytest.mark.parametrize(
    ("game", "settings", "loss", "pot"),
    [
        ("pig", "players=5 ante=1000", 1000, 5000),
        ("mariner", "players=3 ante=7", 7, 21),
        ("poison", "players=2 purse=3000,1", 1, 3001),
        ("liar", "players=3 units=10", 10, 30),
        ("bones", "players=6", 1, 6 * 0.9),
    ],
)
def test_the_profit_of_a_seat_that_never_won_allows_for_the_pot(game, settings, loss, pot):
    (net,) = select(setup_of(game, settings).gauges, "net", 2)
    estimate = estimate_of({-loss: 100}, net.bounds)
    assert estimate.low == -loss
    assert estimate.high == pytest.approx(pot * chance_of(0, 100).high - loss)


def test_a_count_is_never_said_to_be_negative():
    turns = odds_of("pig", rounds=1, method="simulate").figures["turns", "table"].estimate
    assert turns.low == 0 < turns.mean < turns.high


def test_a_far_quantile_has_an_open_end():
    result = oddslab.run("pig", rounds=5000, method="simulate", seed=1)
    with pytest.warns(Remark, match=r"At 0.0 and 0.999999, .* left open"):
        least, median, most = result.quantiles("turns", levels=[0, 0.5, 0.999999]).itertuples()
    assert least.high < median.low <= median.high < most.low
    assert np.isnan([least.low, most.high]).all()
    assert most.low == most.value == result.distribution("turns")["value"].max()


def test_many_different_denominators_lose_nothing():
    counts = {Fraction(1, n): n % 7 + 1 for n in range(1, 3000)}
    values = np.repeat([float(value) for value in counts], list(counts.values()))
    estimate = estimate_of(counts)
    assert estimate.mean == float(sum(v * n for v, n in counts.items()) / len(values))
    assert estimate.se == pytest.approx(values.std(ddof=1) / len(values) ** 0.5, rel=1e-12)
