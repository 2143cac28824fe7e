"""The clever count, against listing every throw."""

from collections import Counter
from itertools import combinations, product
from math import prod

import pytest

from oddslab.exact.pools import Count, die_ways
from oddslab.rolling import facts
from oddslab.rolling.facts import Fact, reading_of
from oddslab.rolling.notation import read_roll

FACTS = [
    *map(Fact, (facts.TOTAL, facts.HIGHEST, facts.LOWEST, facts.ALIKE, facts.DISTINCT, facts.HAND)),
    Fact(facts.COUNT, 1),
    Fact(facts.DIE, 2),
]


@pytest.mark.parametrize(
    "notation", ["4d3+1", "4d4kh2", "4d3kl3", "3d3kh2-2dF", "d4+2d{0,1,1,9}", "2d2kh1-3d{0,1,9}kl2"]
)
def test_any_two_facts(notation):
    roll = read_roll(notation)
    dice = [die_ways(pool, 0, range(1, pool.sides + 1)) for pool in roll.pools]
    throws = list(
        product(*(product(d, repeat=p.count) for p, d in zip(roll.pools, dice, strict=True)))
    )
    for asked in (*combinations(FACTS, 1), *combinations(FACTS, 2)):
        listed = Counter()
        for thrown in throws:
            weights = (die[face] for die, faces in zip(dice, thrown, strict=True) for face in faces)
            listed[reading_of(roll, asked, thrown)] += prod(weights)
        assert Count(roll, asked, dice).ways == listed
