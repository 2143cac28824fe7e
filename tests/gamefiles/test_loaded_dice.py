"""Loaded dice take the same fast paths as fair ones, and agree with the exact values."""

import pytest

import oddslab
from oddslab.gamefiles.program.operations import ANY_DIE
from oddslab.simulate.simulation import job_for
from tests.gamefiles.files import bet, game
from tests.gamefiles.test_answers import assert_simulation_agrees
from tests.support import assert_near, odds_of, setup_of

TWELVE, WITH_A_ZERO, FINE = "1,2,1,3,1,4", "2,0,3,1,1,4", "1,1,1,1,1,1.0000000001"
COPRIME = "1=1,1,1,1,1,2 2=1,1,1,1,1,6 3=1,1,1,1,1,4 4=1,1,2,2,1,33"
"""One die of 27,720 sides stands for these, so it rejects 15% of its draws."""


def path_of(given, loaded):
    job = job_for(setup_of(given, loaded=loaded))
    if (name := type(job).__name__) != "FileJob":
        return name
    return "whole words" if ANY_DIE in job.versions[0].code[:, 0] else "small dice"


@pytest.mark.parametrize("name", ["under-over", "under-over-peer", "cho-han", "anchors-three"])
@pytest.mark.parametrize("loaded", [f"1={TWELVE}", f"table={WITH_A_ZERO}", "1=1,1,1,1,1,1.01"])
def test_a_built_in_game_of_one_throw(name, loaded):
    assert path_of(name, loaded) == "OneThrowJob"
    for key, figure in odds_of(name, loaded=loaded, rounds=3_000_000).figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


@pytest.mark.parametrize(
    ("name", "loaded", "path"),
    [
        ("sic-bo", f"1={TWELVE}", "OneThrowJob"),
        ("poker-dice", f"table={WITH_A_ZERO}", "OneThrowJob"),
        ("beat-the-dealer", f"dealer={TWELVE} table={WITH_A_ZERO}", "OneThrowJob"),
        ("sic-bo", f"1={FINE}", "whole words"),
        ("craps", f"1={TWELVE}", "StagedJob"),
        ("cee-lo", f"table={WITH_A_ZERO}", "StagedJob"),
        ("craps", f"1={FINE}", "whole words"),
        ("going-to-boston", f"table={WITH_A_ZERO}", "small dice"),
        ("going-to-boston", f"2={TWELVE}", "small dice"),
        ("going-to-boston", f"1=1,1,1,1,1,2 4={WITH_A_ZERO} table={TWELVE}", "small dice"),
        ("going-to-boston", f"1={TWELVE} 2={FINE}", "whole words"),
        ("going-to-boston", COPRIME, "small dice"),
        ("dice-blackjack", "dealer=0,1,0,1,2,1,0,1,3,2", "small dice"),
    ],
)
def test_a_file(name, loaded, path):
    assert path_of(name, loaded) == path
    assert_simulation_agrees(name, loaded=loaded)


@pytest.mark.parametrize(
    "roll", ["3d6!", "2d6ro1", "(d6)d6kh2", "(d6)d6dl1", "d{1,1,2,3,5,8}ro1", "d1000+d6ro1"]
)
@pytest.mark.parametrize("weights", [WITH_A_ZERO, "0,0,0,5,0,0"])
def test_odd_rolls(roll, weights):
    given = game(bet('{ pays = "total to 1" }', roll))
    assert_simulation_agrees(given, loaded=f"table={weights}", rounds=50_000)


@pytest.mark.parametrize("name", ["anchors-three", "poker-dice", "craps"])
def test_a_seed_gives_the_same_figures_on_any_threads(name):
    options = {"loaded": "1=1,1,1,1,1,1.01", "rounds": 3_000_000, "method": "simulate", "seed": 1}
    one, two = (oddslab.run(name, threads=n, **options).to_frame().to_csv() for n in (1, 2))
    assert one == two


@pytest.mark.parametrize("name", ["under-over", "beat-the-dealer"])
@pytest.mark.parametrize("weights", [TWELVE, "1,1,1,1,1,3.001"])
def test_an_evening_deals_loaded_throws_in_order(name, weights):
    frame = oddslab.night(name, loaded=f"1={weights}", rounds=20_000, seed=1).to_frame()
    both = frame.dropna(subset=["exact", "estimate"]).query("se > 0")
    assert len(both)
    assert (abs(both.estimate - both.exact) <= 5 * both.se).all()
