"""The exact chance of each profit of a bet, and of each final purse."""

from fractions import Fraction as F

import pytest
from matplotlib.figure import Figure

import oddslab
from oddslab.catalog import all_games
from oddslab.gamefiles.paying import PayTables
from oddslab.simulate.estimates import chance_of
from tests.gamefiles.files import bet, game
from tests.support import assert_near, csv_rows

LOADED = "table=1,1,1,1,1,2"
MANY = {"rounds": 40_000, "seed": 1}


def exact(answer, metric, subject):
    frame = answer.distribution(metric, subject)
    return dict(zip(frame.value, frame.exact, strict=True))


def assert_as_thrown(result, metric):
    for subject, frame in result.distribution(metric).groupby("subject"):
        assert frame.exact.sum() == pytest.approx(1)
        assert frame["count"].sum() == result.rounds
        for count, chance in zip(frame["count"], frame.exact, strict=True):
            assert chance > 0
            assert_near(chance_of(count, result.rounds), chance, label=subject)


def test_a_bet_by_hand():
    frame = oddslab.run("anchors-three", method="exact").distribution("net", "anchor")
    assert list(frame.fraction) == ["125/216", "25/72", "5/72", "1/216"]
    assert frame[["count", "chance", "se", "low", "high"]].isna().all(axis=None)
    # Of the 49 weighted pairs, 1-6 and 6-1 count twice among the six that make seven.
    loaded = oddslab.run("under-over", seven=5, loaded=LOADED, method="exact")
    assert exact(loaded, "net", "seven") == {-1: 41 / 49, 5: 8 / 49}


def test_a_file_s_bet_by_hand():
    craps = oddslab.run("craps", method="exact")
    assert exact(craps, "net", "pass") == pytest.approx({-1: 251 / 495, 1: 244 / 495})


def test_payouts_that_were_not_listed_beforehand(monkeypatch):
    made = PayTables.__init__
    monkeypatch.setattr(PayTables, "__init__", lambda it, *given: made(it, *given[:2], None))
    open_bet = game(bet('{ when = "total > 1", pays = "(total * 7 - 14) to 1" }', "d4"))
    assert exact(oddslab.run(open_bet, method="exact"), "net", None) == dict.fromkeys(
        (-1, 0, 7, 14), 0.25
    )


BETTING = [one.id for one in all_games() if one.solve_bets]


@pytest.mark.parametrize("name", [*BETTING, "craps"])
def test_profits_agree_with_the_dice_and_the_mean(name):
    result = oddslab.run(name, **MANY)
    assert_as_thrown(result, "net")
    for row in result.to_frame().query("metric in ('house_edge', 'net')").itertuples():
        frame = result.distribution("net", row.subject)
        assert frame.value @ frame.exact == pytest.approx(row.exact * (row.metric == "net" or -1))


WIN, LOSE = F(5, 12), F(7, 12)
SHORT = {"bet": "under", "stake": 1, "purse": 3, "plays": 2}


@pytest.mark.parametrize(
    ("rules", "purses"),
    [
        ({}, {1: LOSE**2, 3: 2 * WIN * LOSE, 5: WIN**2}),
        ({"purse": 1}, {0: LOSE, 1: WIN * LOSE, 3: WIN**2}),
        ({"stop_win": 1}, {1: LOSE**2, 3: LOSE * WIN, 4: WIN}),
        ({"stop_loss": 1}, {2: LOSE, 3: WIN * LOSE, 5: WIN**2}),
        ({"martingale": True}, {0: LOSE**2, 3: WIN * LOSE, 4: LOSE * WIN, 5: WIN**2}),
        ({"plays": 1, "knack": 1}, {2: LOSE**2, 4: 1 - LOSE**2}),
        ({"plays": 1, "loaded": LOADED}, {2: F(34, 49), 4: F(15, 49)}),
        ({"stake": "50%", "purse": 40}, {10: LOSE**2, 30: 2 * WIN * LOSE, 90: WIN**2}),
    ],
)
def test_a_purse_by_hand(rules, purses):
    evening = oddslab.night("under-over", method="exact", **SHORT | rules)
    assert exact(evening, "purse", "player") == pytest.approx(purses)


@pytest.mark.parametrize(
    "rules",
    [
        {"bet": "seven", "stop_win": 40, "stop_loss": 30, "loaded": LOADED},
        {"martingale": True, "limit": 20, "knack": 2, "players": 2},
    ],
)
def test_purses_agree_with_the_dice(rules):
    evening = oddslab.night("under-over", plays=12, **rules, **MANY)
    assert_as_thrown(evening, "purse")
    assert_as_thrown(evening, "net")


def test_what_the_solver_lacks_is_left_empty():
    rules = {"bet": ["under", "seven"], "knack": 1, "plays": 5}
    nets = oddslab.night("under-over", rounds=100, **rules).distribution("net")
    assert set(nets.dropna(subset="exact").subject) == {"player", "1"}
    with pytest.raises(oddslab.InputError, match="'purse' for '2' comes only from simulation"):
        oddslab.night("under-over", method="exact", **rules).distribution("purse", 2)
    # The tallies round these purses, which the solver does not.
    shares = oddslab.night("under-over", stake="10%", plays=5, rounds=100)
    simulated = oddslab.run("under-over", method="simulate", rounds=100)
    for frame in shares.distribution("purse"), simulated.distribution("net"):
        assert frame.exact.isna().all()


def test_exact_quantiles():
    # Cho wins exactly half the time, so the median is the loss.
    halves = oddslab.run("cho-han", method="exact").quantiles("net", "cho", [0, 0.5, 0.51, 1])
    assert list(halves.exact) == [-1, -1, 1, 1]
    evening = oddslab.night("under-over", method="exact", **SHORT)
    purses = evening.quantiles("purse", levels=[0.34, 0.35, 0.83, 1])
    assert list(purses.exact.fillna(0)) == [1, 3, 5, 0]


def test_files_and_plots_without_a_throw(tmp_path):
    evening = oddslab.night("under-over", method="exact", out=tmp_path, **SHORT)
    rows = csv_rows((tmp_path / "under-over-night-distributions.csv").read_text("utf-8"))
    chances = pytest.approx([49 / 144, 70 / 144, 25 / 144])
    assert [float(row["exact"]) for row in rows if row["metric"] == "purse"] == chances
    axes = evening.plot(Figure().add_subplot(), "purse")
    assert [bar.get_height() for bar in axes.patches] == chances
    both = oddslab.night("under-over", rounds=100, **SHORT).plot(Figure().add_subplot(), "purse")
    (marks,) = (line for line in both.lines if line.get_label() == "Exact")
    assert list(marks.get_ydata()) == chances
