"""Games in steps, held to published figures, the built-in solvers, game files and paper."""

import re
from fractions import Fraction
from functools import partial
from itertools import combinations

import numpy as np
import pytest

import oddslab
from oddslab import Kind, Metric, Whole
from oddslab.exact.budget import THOROUGH
from oddslab.model.exact_values import exact_means
from oddslab.model.pot import ANTE, NET, WIN
from oddslab.steps import machine
from tests.steps.games import PIG, TEN, game, hold_at
from tests.support import DATA, assert_near, odds_of, setup_of


def exact(game, settings=None, strategy=None, loaded=None):
    return exact_means(setup_of(game, settings, strategy, loaded), THOROUGH)


def assert_witnessed(game, settings=None, strategy=None, loaded=None):
    odds = odds_of(game, settings, strategy, loaded, rounds=40_000)
    for key, figure in odds.figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


SETS = np.array([sum(1 << t for t in c) for n in range(1, 5) for c in combinations(range(9), n)])
SUMS = np.array([sum(t + 1 for t in range(9) if tiles >> t & 1) for tiles in SETS])


def shut_the_box(dice, table, state, sheet):
    fitting = SETS[(dice.total(0, 2, 6) == SUMS) & (SETS & state[0] == SETS)]
    if len(fitting) == 0:
        return True
    state[0] -= fitting[dice.choose(0, len(fitting))]
    if state[0] == 0:
        sheet.shut = 1
    return state[0] == 0


def test_shut_the_box_is_shut_as_often_as_published():
    box = game(shut_the_box, [511], [Metric("shut", "Shut", Kind.CHANCE)], aim="shut")
    assert float(exact(box)["shut", "table"]) == pytest.approx(0.071432, abs=5e-7)


def test_ten_is_worth_what_induction_gives():
    worth = {}
    for total in range(10, -1, -1):
        throwing = sum(Fraction(worth.get(total + face, 0), 6) for face in range(1, 7))
        worth[total] = max(total, throwing)
    assert exact(TEN) == {("score", "table"): worth[0]}


@pytest.mark.parametrize(
    ("settings", "ours", "theirs", "loaded"),
    [
        ({"goal": 10}, None, "optimal", "table=3,1,1,1,1,1"),
        ({"goal": 20}, None, "optimal", None),
        ({"goal": 16}, [hold_at, "best-reply"], "hold-at:5 best-reply", "2=3,1,1,1,1,1"),
        ({"goal": 12}, ["optimal", partial(hold_at, limit=7)], "optimal hold-at:7", None),
        ({"goal": 8, "players": 3, "ante": 5}, hold_at, "hold-at:5", "3=1,1,1,1,1,2"),
    ],
)
def test_pig_in_steps_matches_the_built_in_solver(settings, ours, theirs, loaded):
    found, right = exact(PIG, settings, ours, loaded), exact("pig", settings, theirs, loaded)
    assert found.keys() == right.keys()
    for key in right:
        assert float(found[key]) == pytest.approx(float(right[key]), abs=1e-9), key


@pytest.mark.slow
def test_thrown_dice_agree_with_every_kind_of_strategy_at_one_table():
    strategies = ["optimal", hold_at, "random", "best-reply"]
    assert_witnessed(PIG, {"goal": 5, "players": 4}, strategies, "4=3,1,1,1,1,2")


DEAL, OPEN, DRAW, DECIDE, DEALER = range(5)


def blackjack(dice, table, state, sheet):
    """The game of blackjack.toml, with its profit in thirds of a stake."""
    stage, mine, theirs, stake = state
    if stage == DEAL:
        state[:] = OPEN, dice.total(0, 2, 10), dice.roll(0, 10), 3
    elif stage in (OPEN, DECIDE):
        option = dice.choose(0, 4 if stage == OPEN else 2)
        if option == 3:
            sheet.thirds = -1
            return True
        state[0], state[3] = DRAW if option else DEALER, 6 if option == 2 else 3
    elif stage == DRAW:
        state[0], state[1] = DEALER if stake == 6 else DECIDE, mine + dice.roll(0, 10)
        if state[1] > 21:
            sheet.thirds, sheet.bust = -stake, 1
            return True
    else:
        state[2] = theirs = theirs + dice.roll(0, 10)
        if theirs >= 17:
            sheet.thirds = stake * (1 if theirs > 21 else np.sign(mine - theirs))
            return True
    return False


@pytest.mark.parametrize(
    ("ours", "theirs", "loaded"),
    [
        (None, None, None),
        (lambda state: state[1] < 16, "cautious", None),
        ("best-reply", "best-reply", "1=1,1,1,1,1,1,1,1,1,4"),
    ],
)
def test_a_betting_game_matches_its_file(ours, theirs, loaded):
    metrics = [Metric("thirds", "Profit", Kind.MONEY), Metric("bust", "Bust", Kind.CHANCE)]
    found = exact(game(blackjack, [DEAL, 0, 0, 0], metrics, aim="thirds"), None, ours, loaded)
    right = exact(DATA / "format-2" / "blackjack.toml", None, theirs, loaded)
    assert float(found["thirds", "table"]) == pytest.approx(-3 * right["house_edge", "hand"])
    assert float(found["bust", "table"]) == pytest.approx(right["bust", "hand"])


def every_method(dice, table, state, sheet):
    first, second = dice.pair(0, 3)
    sheet.pair += first * 10 + second
    sheet.total += dice.total(0, 2, 3)
    sheet.throw += dice.throw(0, 2, 3)
    sheet.pick += dice.pick(2)
    dice.say("{} so far.", sheet.pick)
    if dice.choose(0, 2) == (first > second):
        sheet.score += 1
    return dice.happens(0.3)


EVERY = game(
    every_method,
    [],
    [Metric(name, name) for name in ("pair", "total", "throw", "pick", "score")],
    aim="score",
)


def test_every_dice_method_is_listed_and_thrown_alike():
    steps, face = Fraction(10, 3), Fraction(1 + 2 + 3 * 2, 4)
    each = {"pair": 11 * face, "total": 2 * face, "throw": 4 * (face - 1), "pick": Fraction(1, 2)}
    right = {(name, "table"): mean * steps for name, mean in (each | {"score": 1}).items()}
    assert exact(EVERY, loaded="1=1,1,2") == pytest.approx(right)
    assert exact(EVERY, None, lambda seen: seen[0] > seen[1], "1=1,1,2") == pytest.approx(right)
    assert_witnessed(EVERY)


def climb(dice, table, state, sheet):
    """A d2 always gets a rung up; a d6 gets `leap` rungs on a 5 or 6, and otherwise none."""
    sheet.throws += 1
    state[0] += table.leap * (dice.roll(0, 6) > 4) if dice.choose(0, 2) else 1
    return state[0] >= 7


@pytest.mark.parametrize(("aim", "leap", "throws"), [("-", 2, 7), ("-", 5, 5), ("", 1, 21)])
def test_an_aim_that_is_added_up_on_the_way(aim, leap, throws):
    settings = [Whole("leap", leap, "Rungs", 1, 9)]
    climbing = game(climb, [0], [Metric("throws", "")], aim=f"{aim}throws", settings=settings)
    assert exact(climbing)["throws", "table"] == throws


def highest(dice, table, state, sheet):
    """Each of two seats throws a d3, and the second may throw again. A tie splits the pot."""
    first, second = dice.roll(0, 3), dice.roll(1, 3)
    if dice.choose(1, 2):
        second = dice.roll(1, 3)
    sheet.win[0] = (first >= second) + (first == second)
    sheet.win[1] = (second >= first) + (first == second)
    return True


def test_a_shared_pot():
    found = exact(game(highest, [], [WIN, NET], aim="win", seats=2, settings=[ANTE]), {"ante": 9})
    # Against a 1, a 2 and a 3, the second seat's share is 17/18, 2/3 and 5/18.
    assert found["win", "2"] == Fraction(17, 27)
    assert found["net", "1"] == 9 * (2 * Fraction(10, 27) - 1)


def trust(dice, table, state, sheet):
    """Seat 0 keeps 2, or hands over 6. Seat 1 then returns 1 for a reward of 2, or 3 for none."""
    if state[0] == 0:
        state[0] = dice.choose(0, 2)
        sheet.score[state[0]] += 6 if state[0] else 2
        return state[0] == 0
    generous = dice.choose(1, 2)
    sheet.score[0] += 3 if generous else 1
    sheet.score[1] += -3 if generous else 1
    return True


def test_each_seat_is_after_its_own_figure():
    trusting = game(trust, [0], [Metric("score", "", per_seat=True)], aim="score", seats=2)
    assert list(exact(trusting).values()) == [2, 0]
    assert list(exact(trusting, None, ["best-reply", lambda: 1]).values()) == [3, 3]


def test_a_game_too_large_to_list_is_still_played(monkeypatch):
    monkeypatch.setattr(machine, "MAX_WORK", 3000)
    settings, strategies = {"goal": 25, "players": 4}, [hold_at] * 4
    odds = odds_of(PIG, settings, strategies, "4=3,1,1,1,1,2", rounds=20_000)
    assert "too many to list" in odds.no_exact
    built_in = odds_of("pig", settings, "hold-at:5", "4=3,1,1,1,1,2", method="exact")
    for key, figure in odds.figures.items():
        assert_near(figure.estimate, built_in.exact[key], label=key)
    usual = setup_of(PIG, settings)
    assert usual.strategy_text == "random"
    assert "made at random" in usual.remark
    with pytest.raises(oddslab.InputError, match=r"needs a cap.*function of your own"):
        setup_of(PIG, settings, "optimal")


@pytest.mark.parametrize(("factor", "gain"), [(1, 1), (1, -1), (3, 1)])
def test_a_number_that_grows_for_ever_is_named_long_before_the_work_runs_out(factor, gain):
    def press_on(dice, table, state, sheet):
        if dice.roll(0, 2) == 1:
            return True
        state[0] = (state[0] + 1) % 5
        state[1] = state[1] * factor + gain
        return dice.choose(0, 2) == 1

    endless = game(press_on, [0, 0], aim="score")
    assert re.search(r"state\[1\] reaches .* grow for ever.* at random", setup_of(endless).remark)


def test_an_edited_constant_is_picked_up():
    sides = np.array([4])

    def step(dice, table, state, sheet):
        sheet.score = dice.roll(0, sides[0])
        return True

    one_die = game(step)
    assert exact(one_die)["score", "table"] == Fraction(5, 2)
    sides[0] = 6
    assert exact(one_die)["score", "table"] == Fraction(7, 2)
