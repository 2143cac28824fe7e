"""The gallery's games have their published odds, and the figures that their text quotes."""

import re
from fractions import Fraction as F
from functools import cache
from itertools import product

import pytest

from oddslab.catalog import gallery_games
from oddslab.exact.budget import THOROUGH
from oddslab.gamefiles.gallery import gallery_ids, gallery_text
from oddslab.model.exact_values import exact_means
from tests.support import assert_near, odds_of, scripted, setup_of

# The figure as the text has it; where it is quoted; and the game, settings, strategy and key.
QUOTED = [
    ("1.06%", "baccarat", "baccarat", None, None, "house_edge banker"),
    ("1.24%", "baccarat", "baccarat", None, None, "house_edge player"),
    ("14.36%", "baccarat", "baccarat", None, None, "house_edge tie"),
    ("12%", "bones", "bones", None, None, "win 1"),
    ("36%", "bones", "bones", None, None, "win 4"),
    ("23%", "bones", "bones-with-choices", None, None, "win 1"),
    ("28%", "bones", "bones-with-choices", None, None, "win 4"),
    ("23%", "bones-with-choices", "bones-with-choices", None, None, "win 1"),
    ("28%", "bones-with-choices", "bones-with-choices", None, None, "win 4"),
    ("2.88%", "casino-war", "casino-war", None, None, "house_edge main"),
    ("3.70%", "casino-war", "casino-war", None, "timid", "house_edge main"),
    ("18.65%", "casino-war", "casino-war", None, None, "house_edge tie"),
    ("4.92%", "dice-blackjack", "dice-blackjack", None, None, "house_edge hand"),
    ("7.14%", "dice-blackjack", "dice-blackjack", None, "copycat", "house_edge hand"),
    ("2.70%", "roulette", "roulette", None, None, "house_edge red"),
    ("5.26%", "roulette", "roulette", "zeros=2", None, "house_edge red"),
]


@cache
def solved(game_id, settings=None, strategy=None):
    return exact_means(setup_of(game_id, settings, strategy), THOROUGH)


@pytest.mark.parametrize(
    ("figure", "game_id", "settings", "strategy", "key"), [(q[0], *q[2:]) for q in QUOTED]
)
def test_quoted_figures(figure, game_id, settings, strategy, key):
    """Those of baccarat, Casino War and roulette are also the casinos' published edges."""
    places = len(figure.rstrip("%").partition(".")[2])
    value = float(solved(game_id, settings, strategy)[tuple(key.split())])
    assert f"{value:.{places}%}" == figure


def test_no_other_percentage_is_quoted():
    found = {(p, id) for id in gallery_ids() for p in re.findall(r"[\d.]+%", gallery_text(id))}
    assert found == {quote[:2] for quote in QUOTED}


@pytest.mark.parametrize("zeros", [0, 1, 2])
def test_every_roulette_bet_has_the_same_edge(zeros):
    values = solved("roulette", f"zeros={zeros}")
    assert {v for (metric, _), v in values.items() if metric == "house_edge"} == {
        F(zeros, 36 + zeros)
    }


def test_poker_dice_keeps_about_a_twentieth():
    assert round(1 / solved("poker-dice")["house_edge", "hand"], -1) == 20


def test_bones_with_choices_is_bones_when_played_steadily():
    steady = solved("bones-with-choices", None, "steady")
    for key, value in solved("bones").items():
        assert float(steady[key]) == pytest.approx(float(value), abs=1e-12)


def test_a_turn_of_farkle_is_worth_what_a_direct_count_gives():
    def points(face, count):
        triple = 1000 if face == 1 else 100 * face
        return count // 3 * triple + count % 3 * {1: 100, 5: 50}.get(face, 0)

    @cache
    def takings(dice):
        """For each set of choices, as (points, dice used), the ways to throw it."""
        ways = {}
        for throw in product(range(1, 7), repeat=dice):
            triples = [(f, throw.count(f) // 3 * 3) for f in (2, 3, 4, 6)]
            others = {(0, 0), (sum(points(*t) for t in triples), sum(n for _, n in triples))}
            choices = frozenset(
                (points(1, ones) + points(5, fives) + worth, ones + fives + used)
                for ones in range(throw.count(1) + 1)
                for fives in range(throw.count(5) + 1)
                for worth, used in others
            ) - {(0, 0)}
            ways[choices] = ways.get(choices, 0) + 1
        return ways

    @cache
    def throwing(held, dice):
        def after(more, used):
            now = held + more
            return now if now >= 2000 else max(now, throwing(now, dice - used or 6))

        bests = (n * max((after(*c) for c in cs), default=0) for cs, n in takings(dice).items())
        return sum(bests) / 6**dice

    assert float(solved("farkle")["banked", "turn"]) == pytest.approx(throwing(0, 6))
    assert f"banks {throwing(0, 6):.0f} points" in gallery_text("farkle")


def test_the_first_to_drink_is_the_first_at_risk():
    values = solved("drinking-contest", "con=1,1,1")
    assert values["win", "1"] < values["win", "2"] < values["win", "3"]


def test_left_center_right_sends_chips_the_way_that_it_says():
    # Seat 1's chip goes right, to seat 3, and seat 2's to the center.
    story = scripted("left-center-right", [6, 5], "players=3 start=1")
    assert story.values["win", "3"] == 1


def test_two_ones_cost_the_banked_score_in_two_dice_pig():
    # Seat 1 banks 12 and loses it, so a later 8 does not reach the goal.
    dice = [6, 6, 1, 2, 1, 1, 1, 2, 4, 4, 1, 3, 6, 6, 1, 2, 4, 4]
    assert scripted("two-dice-pig", dice, "goal=20 hold=12").values["win", "2"] == 1


OWN_STRATEGIES = [(g.id, name) for g in gallery_games() for name in g.design.strategies]


@pytest.mark.parametrize(("game_id", "strategy"), OWN_STRATEGIES)
def test_written_strategies_are_simulated_as_they_are_solved(game_id, strategy):
    settings = "goal=25 hold=10" if game_id == "two-dice-pig" else None
    figures = odds_of(game_id, settings, strategy, rounds=50_000, method="simulate").figures
    for key, value in solved(game_id, settings, strategy).items():
        assert_near(figures[key].estimate, value, label=key)
