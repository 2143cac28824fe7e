import pytest

from oddslab.rolling import facts
from oddslab.rolling.facts import Fact, fact_of
from oddslab.rolling.landing import land
from oddslab.rolling.notation import read_roll


@pytest.mark.parametrize(
    ("notation", "throws", "total", "hand", "words"),
    [
        ("2d6-d4+1", [[2, 5], [3]], 5, [2, 5, 3], "2-5 and 3"),
        ("2dF", [[-1, 1]], 0, [-1, 1], "-1, 1"),
        ("5d6dh1dl1", [[1, 3, 6, 4, 2]], 9, [4, 3, 2], "1-3-6-4-2, keeping 4-3-2"),
        ("d6ro1!", [[1], [6], [1], [1]], 7, [7], "1-6-1-1, which count as 7"),
        ("d6rr1", [[1], [1], [4]], 4, [4], "1-1-4, which count as 4"),
        ("2d6min3", [[1, 5]], 8, [3, 5], "1-5, which count as 3-5"),
        ("3d6cs>=5", [[5, 2, 6]], 2, [5, 2, 6], "5-2-6"),
        ("(d4)d6/2", [[2], [6, 1]], 3, [6, 1], "2 and 6-1"),
        ("(d4-1)d6", [[1]], 0, [], "1 and no dice"),
        ("{2d4,d8,5}kh2", [[3, 4], [2]], 12, [7, 5], "3-4 and 2 and 5, keeping 7-5"),
    ],
)
def test_landing(notation, throws, total, hand, words):
    left = list(throws)

    def throw(count, faces):
        assert len(left[0]) == count and set(left[0]) <= set(faces)
        return left.pop(0)

    assert land(read_roll(notation), throw) == (total, hand, words)
    assert not left


@pytest.mark.parametrize(
    ("fact", "value"),
    [
        (Fact(facts.HIGHEST, 2), 13),
        (Fact(facts.LOWEST, 2), 5),
        (Fact(facts.LOWEST, 9), 25),
        (Fact(facts.COUNT, 3, 6), 4),
        (Fact(facts.DIE, 2), 7),
        (Fact(facts.DIE, 7), 0),
        (Fact(facts.ALIKE), 2),
        (Fact(facts.DISTINCT), 5),
        (Fact(facts.STRAIGHT), 3),
    ],
)
def test_facts(fact, value):
    assert fact_of(fact, [3, 7, 2, 3, 6, 4]) == value
    assert fact_of(fact, []) == 0
