"""A game written in a script or a notebook cell, through the public names alone."""

import re
from fractions import Fraction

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


@pytest.mark.xfail(strict=True, reason="the engine keeps the helper that it first compiled")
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


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (uses_a_fraction, "Fraction"),
        pytest.param(
            misspells_a_metric, "scroe", marks=pytest.mark.xfail(strict=True, raises=KeyError)
        ),
    ],
)
def test_rules_that_cannot_be_compiled_get_a_short_message(rules, cause):
    with pytest.raises(oddslab.InputError, match=cause) as refusal:
        rows_of(toy(rules))
    assert "\n" not in str(refusal.value)
    assert len(str(refusal.value)) < 500
