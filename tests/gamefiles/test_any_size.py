"""Games too large to list are simulated, and what listing would have found stops the run."""

import re
from fractions import Fraction as F

import pytest

import oddslab
from oddslab.base.errors import CannotFinish, InputError
from oddslab.gamefiles.game import machine_of
from tests.gamefiles.files import bet, game
from tests.support import DATA, assert_near, odds_of, setup_of

# Eight throws of a d100 make far more states than can be listed. The line in question is line 8.
_UNLISTED = """bets.b = [{{ next = "fill" }}]
[stages.fill]
roll = "d100"
lines = [{{ when = "k < 8", keep = {{ n = "n * 100 + total" }}, add = {{ k = 1 }}, next = "fill" }},
  {{ next = "end" }}]
[stages.end]
lines = [
  {},
  {{ when = "n % 2 == 1", pays = "1 to 1" }}]
"""
_COUNTING = """bets.b = [{{ next = "s" }}]
[stages.s]
roll = "d{}"
lines = [{{ when = "total > 1", add = {{ n = {} }}, next = "s" }},
  {{ when = "n % 3 == 0", pays = "1 to 1", tally = {{ reached = "n" }} }},
  {{ result = "lose", tally = {{ reached = "n" }} }}]
"""


def simulated(text, key, rounds=20_000):
    return odds_of(game(text), rounds=rounds, method="simulate").figures[key].estimate


def test_a_race_of_six_is_never_listed():
    settings = "track=60 speed=8,4,6,10,2,8 bonus=0,2,1,-1,3,0"
    assert machine_of(setup_of(DATA / "format-2" / "lizards.toml", settings)).explored is None


def test_a_counter_needs_no_cap():
    assert_near(simulated(_COUNTING.format(6, 1), ("reached", "b")), 5)


def test_a_thousand_dice_of_a_thousand_sides():
    text = bet('{ pays = "total to 1" }', "1000d1000")
    assert_near(simulated(text, ("house_edge", "b"), 2000), -500_500)


def test_a_game_that_cannot_be_listed_still_gives_its_odds():
    text = _UNLISTED.format('{ when = "n % 4 == 0", result = "push" }')
    assert_near(simulated(text, ("house_edge", "b")), F(1, 4) - F(1, 2))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{ when = "1 / (n % 50) > 0", result = "push" }', "divide by zero"),
        ('{ when = "n * n > 5", result = "push" }', "limit of 18 digits"),
        ('{ drinks = "n % 50 - 1", result = "push" }', "between 0 and"),
    ],
)
def test_a_mistake_stops_the_run_when_it_is_met(line, message):
    with pytest.raises(InputError, match=f"game.toml, line 8, stage 'end': .*{message}"):
        simulated(_UNLISTED.format(line), ("house_edge", "b"))


def test_a_round_that_cannot_end_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr("oddslab.gamefiles.simulating.MAX_UNLISTED_THROWS", 10_000)
    with pytest.raises((InputError, CannotFinish), match="stage 'end'"):
        simulated(_UNLISTED.format('{ when = "n % 2 == 0", next = "end" }'), ("chance", "b"), 10)


@pytest.mark.slow
def test_best_play_that_is_too_large_says_so():
    text = _UNLISTED.format(
        '{ option = "fold", result = "push" }, { option = "go", when = "n > 9", pays = "2:1" }'
    )
    with pytest.raises(
        InputError, match=r"Best play cannot be worked out.*add \[strategies\]"
    ) as no:
        setup_of(game(text))
    advice = re.search(r"usual = .*\]", str(no.value))[0]
    setup = setup_of(game(f"{text}[strategies]\n{advice}"))
    assert setup.strategy_text == "usual"
    assert "a better player could do better" in setup.remark


@pytest.mark.parametrize("step", [1, 1000], ids=["in 16 bits", "passing 16 bits in rare rounds"])
def test_a_seed_gives_the_same_figures_on_any_threads(step):
    # With steps of 1,000, one round in some 650,000 passes 16 bits, so only some chunks meet one.
    def frame(threads):
        fresh = game(f"{_COUNTING.format(3, step)}# For {threads} threads, with nothing cached.")
        options = {"rounds": 5_000_000, "method": "simulate", "seed": 1, "threads": threads}
        return oddslab.run(fresh, **options).to_frame().to_csv()

    assert frame(1) == frame(2)
