import numpy as np
import pytest

from oddslab.exact.budget import NoExactAnswer
from oddslab.exact.chain import DIRECT_STATES, expected_visits, wandering_visits


@pytest.mark.parametrize("goal", [20, DIRECT_STATES + 100], ids=["direct", "iterative"])
@pytest.mark.parametrize("up", [0.5, 0.45])
def test_gamblers_ruin_lasts_as_long_as_the_textbook_says(goal, up):
    purse, lower = goal // 4, np.arange(goal - 2)
    start = np.eye(1, goal - 1, purse - 1)[0]
    sources, targets = np.concatenate([lower, lower + 1]), np.concatenate([lower + 1, lower])
    visits = wandering_visits(start, sources, targets, np.repeat([up, 1 - up], len(lower)))
    if up == 0.5:
        bets = purse * (goal - purse)
    else:
        ratio = (1 - up) / up
        bets = (purse - goal * (ratio**purse - 1) / (ratio**goal - 1)) / (1 - 2 * up)
    assert visits.sum() == pytest.approx(bets, rel=1e-9)


@pytest.mark.parametrize("ends", [1e-14, 1e-18], ids=["rounded", "singular"])
def test_a_chain_that_all_but_never_ends_has_no_answer(ends):
    with pytest.raises(NoExactAnswer, match="too rarely"):
        expected_visits(np.ones(1), np.array([0]), np.array([0]), np.array([1 - ends]))
