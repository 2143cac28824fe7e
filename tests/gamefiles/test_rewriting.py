"""New payouts written into a file give just the odds that were asked for."""

from fractions import Fraction as F

import pytest

from oddslab.base.errors import InputError
from oddslab.catalog import gallery_games
from oddslab.exact.budget import QUICK
from oddslab.gamefiles.rewriting import with_payouts
from oddslab.model.exact_values import line_chances
from tests.gamefiles.files import bet, exact, game
from tests.support import setup_of

SHARED = """# Two bets share both stages.
roll = "2d6"
[settings]
prize = 2  # stays
[bets]
low = [{ when = "total < 7", next = "bonus" }]  # the low side
high = [{ when = "total > 7", next = "bonus" }, { result = "push" }]
[stages.bonus]  # a second throw
roll = { red = "d6" }
lines = [
  { when = "red == 1", next = "bonus" },  # again
  { when = "red == 2 or red == 3", pays = "red + prize for 2" },
  { keep = { n = "red" }, next = "last" },
]
[stages.last]
lines = [{ pays = "n to prize" }]
"""
LONG_FORM = """roll = "3d6"
[[bets.six]]  # one stake a six
when = "count(6)"
pays = "count(6) to 1"
[[bets.six]]
next = "s"
[[bets.other]]
next = "s"
[[stages.s.lines]]
pays = "1 to 9"
"""
ONE_LINE = """roll = "d4"
bets = { a = [{ pays = "total:3" }], b = [{ next = "s" }], c = [{ next = "s" }] }
stages = { s = { roll = "d4", lines = [{ when = "total > 2", pays = "total:1" }] } }
"""
GAMES = [*(g for g in gallery_games() if g.bets), *map(game, (SHARED, LONG_FORM, ONE_LINE))]


@pytest.mark.parametrize("given", GAMES, ids=lambda given: given.id)
@pytest.mark.parametrize("bets", [slice(1), slice(-1, None), slice(None)], ids=str)
def test_only_the_bets_given_change(given, bets):
    setup = setup_of(given)
    profits = {
        each.name: [
            line.profit + F(number + place, 7) * (line.profit >= 0)
            for place, line in enumerate(each.lines, 1)
        ]
        for number, each in enumerate(setup.bets[bets])
    }
    text = with_payouts(setup, profits)
    chances, values = line_chances(setup, QUICK), exact(game(text))
    for each in setup.bets:
        wanted = profits.get(each.name, [line.profit for line in each.lines])
        edge = -sum(p * profit for p, profit in zip(chances[each.name], wanted, strict=True))
        assert values["house_edge", each.name] == edge
    for line in given.design.file.text.splitlines():
        assert line.partition("#")[2] in text
    assert not any("never" in warning for warning in game(text).warnings(setup_of(game(text))))


def test_nothing_but_the_payout_is_touched():
    setup = setup_of("craps")
    before = setup.game.design.file.text
    assert with_payouts(setup, {}) == before
    after = with_payouts(setup, {"field": [2, 3, 1, -1], "any_seven": [F(9, 2), -1]})
    assert after == before.replace("twelve = 2", "twelve = 3").replace('"4 to 1"', '"9 to 2"')


def test_a_payout_that_comes_from_a_setting_is_changed_through_it():
    setup = setup_of("barbudi")
    after = with_payouts(setup, {"shooter": [F(9, 10), -1]})
    assert after == setup.game.design.file.text.replace("0.05", "0.1")


def test_a_formula_is_split_into_a_line_each():
    after = with_payouts(setup_of("sic-bo"), {"six": [1, 2, 9, -1]})
    assert '{ when = "count(6) == 2", pays = "2 to 1" },\n' in after


def test_settings_given_are_written_in():
    assert "main = 5  #" in with_payouts(setup_of("hazard", "main=5"), {})


def test_throws_without_a_line_cannot_pay():
    setup = setup_of(game(bet('{ when = "total == 7", pays = "4 to 1" }')))
    with pytest.raises(InputError, match="Add a last line"):
        with_payouts(setup, {"b": [4, 0]})
