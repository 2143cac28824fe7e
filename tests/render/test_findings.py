from dataclasses import replace
from fractions import Fraction
from io import BytesIO

import pytest
from PIL import Image

from oddslab.commands.run.view import figure_tables, odds_charts
from oddslab.render.findings import clearly_apart, findings, usual_range
from oddslab.render.numbers import alike, number
from oddslab.render.style import as_png
from oddslab.simulate.estimates import chance_of
from tests.support import odds_of


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0.095, 0.3055], ["9.50%", "30.55%"]),
        ([Fraction(1, 4), Fraction(1, 2)], ["25%", "50%"]),
        ([0.250001, 0.250004], ["25.0001%", "25.0004%"]),
        ([0.00001, 0.99999], ["0.001%", "99.999%"]),
    ],
)
def test_neighbours_share_their_decimals_and_stay_apart(values, expected):
    assert alike(values, percentage=True) == expected


def test_a_half_rounds_up():
    assert number(Fraction(1, 8)) == "0.13"


def test_the_usual_range_holds_beyond_the_rounds_played():
    # Just 95 in these 100 are at most 2, which is too few to promise that 95% of all are.
    assert usual_range({1: 50, 2: 45, 9: 5}) == "1 to 9"
    assert usual_range({1: 5000, 2: 4900, 9: 100}) == "1 to 2"
    assert usual_range({Fraction(2, 3): 500, Fraction(4, 3): 500}) == "0.66 to 1.34"


def test_a_rare_event_is_told_from_a_less_rare_one():
    figure = next(iter(odds_of("torret", rounds=500).figures.values()))
    none, few, many = (replace(figure, exact=None, estimate=chance_of(n, 1000)) for n in (0, 5, 22))
    assert clearly_apart(none, many)
    assert not clearly_apart(none, few)


def test_no_seat_is_called_better_within_the_error():
    odds = odds_of("torret", rounds=500)
    assert findings(odds)[0].startswith("Seat 4 wins 25.77% of the time, against 24.47%")
    simulated = findings(replace(odds, exact={}))[0]
    assert simulated.startswith("Each seat wins") and "too close" in simulated


def test_the_fair_column_has_the_decimals_of_its_neighbours():
    for table in figure_tables(odds_of("under-over", loaded="table=1,1,1,1,1,2", rounds=5000)):
        assert not table.caption.lower().startswith("chance: the chance")
        for _, simulated, *_, fair in table.rows:
            assert len(fair.partition(".")[2]) == len(simulated.partition(".")[2])


def test_plots_have_a_palette_and_a_clear_margin():
    for chart in odds_charts(odds_of("under-over", rounds=1000)).values():
        picture = Image.open(BytesIO(as_png(chart)))
        assert picture.mode == "P"
        edge = picture.convert("L").crop((picture.width - 2, 0, picture.width, picture.height))
        assert edge.getextrema() == (255, 255)
