"""`play` narrates one round."""

import re

import oddslab


def test_the_dice_that_it_lists_replay_the_round():
    first = oddslab.play("pig", goal=10, seed=3)
    faces = re.search(r"Dice:\s+([\d,\s]+)\.", repr(first))[1]
    assert oddslab.play("pig", goal=10, dice=faces).to_frame().equals(first.to_frame())


def test_dice_left_over_are_mentioned():
    assert "1 die of those given unused" in repr(oddslab.play("under-over", dice=[3, 4, 5]))
