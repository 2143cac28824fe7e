"""A game written in a script or a notebook cell, through the public names alone."""

import random
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import oddslab
from tests.support import ROOT, Z_BOUND

ROUNDS = 20_000


@pytest.fixture(scope="module")
def ladder():
    """The how-to's game, run as a notebook runs its cells: with no file behind them."""
    page = (ROOT / "docs" / "how-to" / "add-a-game.md").read_text("utf-8")
    names = {"__name__": "__main__"}
    for cell in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(re.sub(r"(?m)^print.*", "", cell), names)
    return names["game"]


def rows_of(game, **options):
    frame = oddslab.run(game, rounds=ROUNDS, seed=1, **options).to_frame()
    return {(row.metric, row.subject): row for row in frame.itertuples()}


def toy(rules, **more):
    return oddslab.Game(id="toy", rules=rules, metrics=[oddslab.Metric("score", "Points")], **more)


def test_it_is_simulated_and_solved(ladder):
    rows = rows_of(ladder)
    assert rows["win", "1"].fraction == "36/91"
    assert rows_of(ladder, players=2, target=4)["win", "2"].fraction == "1/3"
    for row in rows.values():
        assert abs(row.estimate - row.exact) < Z_BOUND * row.se


def test_it_is_narrated(ladder):
    told = oddslab.play(ladder, dice=[2, 6]).to_frame()
    assert list(told["text"]) == ["Seat 1 throws 2.", "Seat 2 throws 6."]


def test_loaded_dice_reach_it(ladder):
    row = rows_of(ladder, players=2, loaded={2: [1, 1, 1, 1, 1, 5]})["win", "2"]
    assert (row.exact, row.fair_exact) == pytest.approx((5 / 7, 5 / 11))
    assert abs(row.estimate - row.exact) < Z_BOUND * row.se


def test_its_settings_are_checked(ladder):
    with pytest.raises(oddslab.InputError, match="target"):
        oddslab.run(ladder, target=7)


def test_a_redefined_helper_or_constant_is_not_stale():
    names = {"__name__": "__main__"}
    exec("BONUS = 1\ndef worth(): return BONUS", names)
    exec("def rules(dice, table, sheet): sheet.score = worth()", names)
    game, scores = toy(names["rules"]), []
    for cell in ("", "def worth(): return 10 * BONUS", "BONUS = 2"):
        exec(cell, names)
        scores.append(rows_of(game)["score", "table"].estimate)
    assert scores == [1, 10, 20]


def test_a_wrong_solver_is_caught():
    def rules(dice, table, sheet):
        sheet.score = dice.roll(0, 6)

    game = toy(rules, solve=lambda setup, budget: {("score", "table"): Fraction(3)})
    with pytest.warns(Warning, match="DO NOT TRUST"):
        oddslab.run(game, rounds=ROUNDS, seed=1)


def uses_a_fraction(dice, table, sheet):
    sheet.score = Fraction(dice.roll(0, 6))


def misspells_a_metric(dice, table, sheet):
    sheet.scroe = dice.roll(0, 6)


def misspells_a_setting(dice, table, sheet):
    sheet.score = table.goal


def scores_a_fraction(dice, table, sheet):
    sheet.score = dice.roll(0, 6) / 4


def ignores_the_dice(dice, table, sheet):
    sheet.score = random.randint(1, 6)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (uses_a_fraction, "Fraction"),
        (misspells_a_metric, "scroe"),
        (misspells_a_setting, "goal"),
        (scores_a_fraction, "whole numbers"),
        (ignores_the_dice, "all chance from `dice`"),
    ],
)
def test_faulty_rules_get_a_short_message(rules, cause):
    with pytest.raises(oddslab.InputError, match=cause) as refusal:
        rows_of(toy(rules))
    assert "\n" not in str(refusal.value)
    assert len(str(refusal.value)) < 500


@pytest.mark.parametrize(("seat", "number", "cause"), [(2, 1, "from 0"), (0, 3, "0 or 1")])
def test_a_slip_in_a_seats_chance_is_caught(seat, number, cause):
    def rules(dice, table, sheet):
        sheet.win[seat] = number

    win = oddslab.Metric("win", "Wins", oddslab.Kind.CHANCE, per_seat=True)
    with pytest.raises(oddslab.InputError, match=cause):
        rows_of(oddslab.Game(id="toy", rules=rules, metrics=[win], seats=2))


def test_a_rare_division_by_zero_is_not_passed_over():
    def rules(dice, table, sheet):
        sheet.score = 6 // (dice.roll(0, 2000) - 1)

    with pytest.raises(ZeroDivisionError):
        rows_of(toy(rules))


def test_lists_and_arrays_can_be_used():
    def best_three_of_four(dice, table, sheet):
        hand = [dice.roll(0, 6) for _ in range(4)]
        sheet.score = sum(hand) - np.array(hand).min()

    row = rows_of(toy(best_three_of_four))["score", "table"]
    assert abs(row.estimate - 15869 / 1296) < Z_BOUND * row.se


def throws_a_die(dice, table, sheet):
    sheet.score = dice.roll(0, 6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": None}, "plain function"),
        ({"metrics": []}, "no metrics"),
        ({"metrics": ["score"]}, "metrics must be a list"),
        ({"metrics": [oddslab.Metric("score", "")] * 2}, "twice"),
        ({"metrics": [oddslab.Metric("score", "", "chance")]}, "oddslab.Kind"),
        ({"settings": [oddslab.Whole("my-goal", 1, "", 1, 2)]}, "Python name"),
        ({"settings": [oddslab.Whole("goal", None, "", 1, 2)]}, "needs a default"),
        ({"settings": [oddslab.Whole("goal", 1, "", 1, 10**30)]}, "range of goal"),
        ({"settings": [oddslab.Whole("players", 2, "", 2, 21)]}, "1 to 20"),
        ({"seats": 21}, "1 to 20"),
        ({"sides": 6}, "sides must be a list"),
        ({"solve": lambda setup, budget: {"score": 3.5}}, "by metric and subject"),
        ({"rules": lambda dice, table, sheet: dice.roll(1, 6)}, "seats from 0"),
        ({"rules": lambda dice, table, sheet: dice.roll(0, 0)}, "0 sides"),
        ({"rules": lambda dice, table, sheet: dice.pick(0)}, "pick among 0"),
        ({"rules": lambda dice, table, sheet: dice.throw(0, 30, 6)}, "too many"),
    ],
)
def test_a_slip_in_the_definition_is_named(change, cause):
    with pytest.raises(oddslab.InputError, match=cause):
        rows_of(replace(toy(throws_a_die), **change))


def test_a_choice_may_be_spelt_in_any_way():
    size = oddslab.Choice("size", "Big", "The die", ["Big", "very_big"])
    told = oddslab.play(toy(throws_a_die, settings=[size]), size="VERY-BIG", seed=1)
    assert "size=very_big" in str(told)


def test_an_evening_stakes_its_ante(ladder):
    """One game of three at 5gp each, so a winner gains 10gp, whatever the rules count in."""
    for options in ({"ante": 5}, {"ante": 2, "stake": 5}):
        evening = oddslab.night(ladder, purse=5, plays=1, rounds=1000, seed=1, **options)
        assert "Staking 5gp" in str(evening)
        assert set(evening.distribution("net", 1)["value"]) == {-5, 10}
