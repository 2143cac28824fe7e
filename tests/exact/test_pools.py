"""The clever count, against throwing every way that the dice can fall, and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from icepool import d

from oddslab.base.errors import InputError
from oddslab.exact.pools import TooManyWays, check_ends, count_readings, total_ways
from oddslab.rolling.facts import (
    ALIKE,
    COUNT,
    DIE,
    DISTINCT,
    HIGHEST,
    LOWEST,
    STRAIGHT,
    TOTAL,
    Fact,
)
from oddslab.rolling.landing import land
from oddslab.rolling.notation import read_roll
from oddslab.rolling.rolls import ENDLESS, Formula, bounds, most_dice, with_values

FACTS = [
    *map(Fact, (TOTAL, ALIKE, DISTINCT, STRAIGHT)),
    *(Fact(kind, of) for kind in (HIGHEST, LOWEST, DIE) for of in (1, 2, 4)),
    Fact(COUNT, 1, 1),
    Fact(COUNT, 2, ENDLESS),
    Fact(COUNT, -ENDLESS, ENDLESS),
]
WEIGHTS = {2: [1, 2], 3: [3, 1, 2], 4: [1, 0, 2, 5]}


class ThrowAgain(Exception):
    pass


def every_landing(roll, script=(), chance=Fraction(1)):
    """Lands the roll on each script of faces that is just long enough."""
    left = list(script)

    def throw(count, faces):
        if len(left) < count:
            raise ThrowAgain(faces)
        return [left.pop(0) for _ in range(count)]

    try:
        return [(land(roll, throw), chance)]
    except ThrowAgain as short:
        [faces] = short.args
    weights = WEIGHTS[len(faces)]
    return [
        landing
        for face, weight in zip(faces, weights, strict=True)
        if weight
        for landing in every_landing(roll, (*script, face), chance * weight / sum(weights))
    ]


def chances(ways):
    whole = sum(ways.values())
    return {reading: Fraction(count, whole) for reading, count in ways.items()}


def assert_counted_as_thrown(roll):
    landings = every_landing(roll)
    low, high = bounds(roll)
    assert all(low <= landed.total <= high for landed, _ in landings)
    assert max(len(landed.hand) for landed, _ in landings) <= most_dice(roll)
    for asked in (*combinations(FACTS, 1), *combinations(FACTS, 2), FACTS):
        listed = Counter()
        for landed, chance in landings:
            listed[landed.reading(asked)] += chance
        assert chances(count_readings(roll, asked, WEIGHTS).ways) == listed, asked


@pytest.mark.parametrize(
    "notation",
    [
        *("7", "4d3+1", "4d4kh2", "4d3kl3", "3d3kh2-2dF", "d4+2d{0,1,1,9}", "2d2kh1-3d{0,1,9}kl2"),
        *("5d3dh1dl1", "5d3dh2dl2", "d2-4d3dh1dl1cs>=2", "3d3kl1cs1", "2d3ro<=2", "3d4min3kh2"),
        *("d3*10+d3", "2-(2d3-5)/2", "(d3+1)*-2d2kh1-d2", "d3/-2", "4d4cs>=3"),
        *(
            "(d3)d3",
            "(d4-2)d3+d2",
            "d2-(d4)d3dl1",
            "(d4)d2kl2+(d2)d3",
            "(d4)d3dh1dl1",
            "((d2)d2)d2",
        ),
        *("{d2,d3,d4}kh2", "d2-{2d2,d4+1,3}kl2+d3", "{d3,d3,d3}", "(d2)d2*{d2,d3}kh1"),
    ],
)
def test_any_two_facts(notation):
    assert_counted_as_thrown(read_roll(notation))


@pytest.mark.parametrize("count", range(-1, 4))
@pytest.mark.parametrize("notation", ["(n)d3kh2", "(n)d3dh1dl1+d2", "(n)d3dh1"])
def test_too_few_dice_to_keep_or_drop(notation, count):
    assert_counted_as_thrown(with_values(read_roll(notation, ["n"]), {Formula("n"): count}))


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("3d8rr<=2kh2", d(8).reroll([1, 2], depth="inf").highest(3, 2)),
        ("12d10dh3dl4", d(10).pool(12)[4:-3].sum()),
        ("(3d6)d8+20d6", (3 @ d(6)) @ d(8) + 20 @ d(6)),
        ("300d10cs>=8", 300 @ d(10).map(lambda face: int(face >= 8))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_larger_totals(notation, die):
    assert chances(total_ways(read_roll(notation))) == {n: die.probability(n) for n in die}


def test_the_whole_sorted_hand():
    facts = [Fact(HIGHEST, n) for n in range(1, 13)]
    ways = count_readings(read_roll("12d6"), facts).ways
    assert (len(ways), sum(ways.values())) == (comb(17, 5), 6**12)
    assert ways[(6, *range(7, 18))] == 12


def test_loaded_explosions_are_followed_as_far_as_the_deepest():
    roll, heavy = read_roll("d3!"), [1, 1, 8]
    fair = count_readings(roll, [Fact(TOTAL)], deepest=[heavy, [1, 9]]).ways
    assert fair.keys() == count_readings(roll, [Fact(TOTAL)], {3: heavy}).ways.keys()
    assert max(fair) > max(count_readings(roll, [Fact(TOTAL)]).ways)


@pytest.mark.parametrize(
    ("notation", "fact"),
    [
        ("20d20", Fact(HIGHEST, 20)),
        ("d1000*d100000", Fact(TOTAL)),
        ("{d9999,d9999}", Fact(TOTAL)),
        ("(d999)d1000", Fact(TOTAL)),
        ("d100000!", Fact(HIGHEST, 1)),
    ],
)
def test_too_many_ways(notation, fact):
    with pytest.raises(TooManyWays, match="limits"):
        count_readings(read_roll(notation), [fact])


@pytest.mark.parametrize(
    ("notation", "weights", "cause"),
    [
        ("d3!", [0, 0, 1], "500 explosions"),
        ("d3!", [1, 1, 99], "500 explosions"),
        ("(d3rr1)d6", [1, 0, 0], "for ever"),
        ("d3rr1", [9999, 1, 1], "10,000 rerolls"),
    ],
)
def test_loaded_dice_must_end(notation, weights, cause):
    check_ends(read_roll(notation), {})
    with pytest.raises(InputError, match=cause) as refusal:
        check_ends(read_roll(notation), {3: weights})
    assert not isinstance(refusal.value, TooManyWays)
