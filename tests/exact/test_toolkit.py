"""Distributions against brute force, and chains against closed forms."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oddslab.exact.budget import QUICK, THOROUGH, NoExactAnswer, TooLarge
from oddslab.exact.chain import expected_rewards
from oddslab.exact.distribution import Distribution, certain, die, total_of


def counted(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def test_sums_and_repeats_are_those_of_every_throw():
    throws = list(product(range(1, 5), repeat=3))
    assert die(4).sum_of(3) == counted(map(sum, throws))
    assert die(4).repeated(3).map(max) == counted(map(max, throws))
    assert die(4).sum_of(0) == certain(0)


def test_chances_conditions_and_means_stay_in_fractions():
    two = die(6) + die(6)
    assert two.chance(lambda total: total < 7) == Fraction(5, 12)
    assert two.given(lambda total: total in (4, 7))[4] == Fraction(1, 3)
    assert die(2).then(die) == {1: Fraction(3, 4), 2: Fraction(1, 4)}
    assert die(6).mean(lambda face: face * face) == Fraction(91, 6)
    assert Distribution([(1, Fraction(1, 2)), (2, 0), (1, Fraction(1, 2))]) == certain(1)


def test_craps_is_won_244_times_in_495():
    def moves(point):
        for total, chance in die(6).sum_of(2).items():
            won = total == point or (not point and total in (7, 11))
            over = won or total in ((7,) if point else (2, 3, 12))
            yield chance, None if over else point or total, {"win": won, "throws": 1}

    assert expected_rewards(0, moves) == {"win": Fraction(244, 495), "throws": Fraction(557, 165)}


@pytest.mark.parametrize(
    ("goal", "up"),
    [(10, Fraction(2, 5)), (100, 0.49), (500, 0.1), (500, 0.499)],
    ids=["fractions", "dense", "followed", "factorised"],
)
def test_the_gamblers_ruin_by_every_method(goal, up):
    def moves(purse):
        for chance, after in ((up, purse + 1), (1 - up, purse - 1)):
            yield chance, after if 0 < after < goal else None, {"win": after == goal, "plays": 1}

    start, ratio = goal // 2, Fraction(1 - up) / Fraction(up)
    win = (1 - ratio**start) / (1 - ratio**goal)
    expected = {"win": win, "plays": (start - goal * win) / (1 - 2 * up)}
    if not isinstance(up, Fraction):
        expected = pytest.approx({name: float(v) for name, v in expected.items()}, rel=1e-9)
    assert expected_rewards(start, moves) == expected


def test_a_chain_that_can_go_on_for_ever_has_no_answer():
    def moves(stuck):
        return [(1, True, {})] if stuck else [(0.5, True, {}), (0.5, None, {})]

    with pytest.raises(NoExactAnswer, match="for ever"):
        expected_rewards(False, moves)


def test_a_budget_judges_by_size():
    THOROUGH.require(10, seconds=5)
    for seconds, memory, within_reach in ((5, 0, True), (10**6, 0, False), (0, 2**40, False)):
        with pytest.raises(TooLarge) as refusal:
            QUICK.require(10**30, seconds, memory)
        assert refusal.value.within_reach is within_reach


@pytest.mark.parametrize("count", [0, 1, 2, 7, 500])
def test_a_total_is_exact_unless_a_double_is_in_it(count):
    numbers = [Fraction((-1) ** n * n, n % 200 + 2) for n in range(count)]
    assert total_of([*numbers, 3]) == sum(numbers) + 3
    assert isinstance(total_of(numbers), Fraction)
    assert total_of([*numbers, 0.5]) == float(sum(numbers)) + 0.5
    assert isinstance(total_of([*numbers, 0.5]), float)
