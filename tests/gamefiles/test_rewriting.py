"""New payouts written into a file give just the odds that were asked for."""

import re
from fractions import Fraction as F
from operator import mul
from random import Random

import hypothesis
import pytest
import tomli

from oddslab.base.errors import InputError
from oddslab.catalog import gallery_games
from oddslab.exact.budget import QUICK
from oddslab.gamefiles.rewriting import with_payouts
from oddslab.model.exact_values import line_chances
from tests.gamefiles.files import bet, exact, game
from tests.gamefiles.layouts import laid_out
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
# New payouts can change best play, and with it the chances that the first test takes as fixed.
WITHOUT_CHOICES = [g for g in gallery_games() if g.bets and not g.design.has_choices]
GAMES = [*WITHOUT_CHOICES, *map(game, (SHARED, LONG_FORM, ONE_LINE))]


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


NAMES = """roll = "d4"
[bets]
"a.b # c" = [{ when = true, pays = "total to 1", mark = "paid", tally = { pips = "total" } }]
"dé" = [{ when = "total == 1", result = "push" }, { next = "s [1]" }]
other = [{ next = "s [1]" }]
[stages."s [1]"]
roll = { a = "d4" }
lines = [{ when = "a > 1", pays = "a for 1", label = 'a "big" one' }]
"""
CHOICES = """[bets]
a = [{ next = "throw" }]
b = [{ next = "throw" }]
[strategies]
bold = [{ take = "flip" }]
[stages.throw]
roll = "2d3"
rethrows = 1
lines = [
  { option = "cash", pays = "total for 4", mark = "cashed" },
  { option = "flip", pick = { n = "1..2" }, keep = { stake = "n" }, next = "flip" },
]
[stages.flip]
roll = "d3"
lines = [{ when = "total == 3", pays = "stake to 1" }, { pays = "-stake to 1" }]
"""
RACE = """roll = "d(speed)"
[settings]
speed = [2, 3]
track = 3
[turns]
each = { feet = 0 }
lines = [{ add = { feet = "total" }, result = "pass" }]
until = "most(feet) >= track"
score = "feet"
[bets]
long = [{ when = "turns > 1", pays = "turns to 2" }]
red = [{ when = "won(1)", pays = "track to 1" }]
"""
LAID_OUT = {
    "shared": (SHARED, "prize=3"),
    "long": (LONG_FORM, None),
    "names": (NAMES, None),
    "choices": (CHOICES, None),
    "race": (RACE, "players=3 speed=2,3,4 track=4"),
    "even race": (RACE, "speed=3"),
}


def raised(setup):
    """Each bet's wins and pushes by its own amounts, whatever order the file has them in."""
    return {
        each.name: [
            line.profit + (line.profit >= 0) * (line.profit**2 + ord(each.name[0]) % 5 + 1) / 7
            for line in each.lines
        ]
        for each in setup.bets
    }


@pytest.mark.parametrize("name", LAID_OUT)
def test_every_layout_is_rewritten_to_the_same_game(name):
    text, settings = LAID_OUT[name]
    plain = setup_of(game(text), settings)
    wanted = exact(game(with_payouts(plain, raised(plain))))
    if not plain.plans:
        chances = line_chances(plain, QUICK)
        for each, profits in raised(plain).items():
            assert wanted["house_edge", each] == -sum(map(mul, chances[each], profits))

    @hypothesis.settings(max_examples=25, deadline=None)
    @hypothesis.given(hypothesis.strategies.integers(0))
    def check(seed):
        before = laid_out(tomli.loads(text), Random(seed))
        assert tomli.loads(before) == tomli.loads(text)
        setup = setup_of(game(before), settings)
        after = with_payouts(setup, raised(setup))
        assert exact(game(after)) == wanted
        lost = [note for note in re.findall(r"# \d+ .*;", before) if note not in after]
        assert not lost or name == "race", "only a list that changes its length loses comments"

    check()


def test_an_option_that_is_split_offers_each_payout_only_where_it_did():
    lines = (
        '{ option = "cash", pays = "total to 1", mark = "m" }, { option = "go", result = "push" }'
    )
    after = with_payouts(setup_of(game(f'roll = "d2"\nbets.b = [{lines}]')), {"b": [3, 4, 0]})
    assert exact(game(after))["house_edge", "b"] == F(-7, 2)


@pytest.mark.parametrize(
    "reader", ['strategies.s = [{ when = "k > 2", take = "go" }]', 'stages.x.roll = "d(k)"']
)
def test_a_setting_that_anything_else_reads_is_left_alone(reader):
    text = f"""settings.k = 2
bets.b = [{{ option = "cash", pays = "k to 1" }}, {{ option = "go", next = "x" }}]
stages.x.lines = [{{ result = "lose" }}]
{reader}"""
    assert with_payouts(setup_of(game(text)), {"b": [3, -1]}) == text.replace("k to 1", "3 to 1")
