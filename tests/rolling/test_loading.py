import pytest

from oddslab.rolling.loading import read_loading


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ("10,10,10,10,10,50", [1, 1, 1, 1, 1, 5]),
        ("0.2,0.4,0", [1, 2, 0]),
        ("2/3,4/9", [3, 2]),
        ("0,7", [0, 1]),
    ],
)
def test_whole_weights_are_in_lowest_terms(typed, whole):
    assert read_loading(f"table={typed}", 1).dice[0].whole_weights == whole
