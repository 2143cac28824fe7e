from fractions import Fraction

import pytest

from tests.support import odds_of, scripted

FACES = ("shot", "leech", "yard", "spanker", "anchor", "hull")


def profits(dice, settings=None):
    values = scripted("anchors-three", dice, settings).values
    return [values["net", face] for face in FACES]


def test_the_handbooks_example():
    story = scripted("anchors-three", [2, 2, 6])
    assert 200 * story.values["net", "leech"] == 400
    assert 200 * story.values["net", "spanker"] == -200
    assert story.lines == ["The dice show 2-2-6: Leech, Leech and Hull."]


def test_a_face_is_paid_for_each_die_in_any_order():
    assert profits([5, 1, 3]) == [1, -1, 1, -1, 1, -1]
    assert profits([4, 6, 4]) == profits([6, 4, 4]) == [-1, -1, -1, 2, -1, 1]
    assert profits([1, 1, 1]) == [3, -1, -1, -1, -1, -1]


def test_payouts_are_settings():
    payouts = "single=2 double=5 triple=10"
    assert profits([1, 2, 2], payouts)[:2] == [2, 5]
    assert profits([1, 1, 1], payouts)[0] == 10


@pytest.mark.parametrize(("triple", "edge"), [(3, Fraction(17, 216)), (10, Fraction(10, 216))])
def test_published_edges_of_chuck_a_luck(triple, edge):
    exact = odds_of("anchors-three", {"triple": triple}, method="exact").exact
    assert {exact["house_edge", face] for face in FACES} == {edge}
