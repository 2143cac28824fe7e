"""What a change does: its rows, its sentences, and the cases that it is read from."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import hypot

import pytest
from matplotlib.figure import Figure
from pandas.testing import assert_frame_equal

import oddslab
from oddslab.catalog import text_to_copy
from oddslab.commands.compare import measuring
from oddslab.render.view import Tone
from tests.support import Z_BOUND, cli, csv_rows

SIMULATED = {"method": "simulate", "seed": 1, "rounds": 50_000}


def rows(*games, **options):
    answer = oddslab.compare(*games, **{"seed": 1, "rounds": 50_000} | options)
    return answer.to_frame().set_index(["metric", "subject"])


def lead(answer):
    return " ".join(text.text for text in answer._view.texts(Tone.LEAD))


def narrowing(row):
    return hypot(row.first_se, row.second_se) / row.se


@pytest.fixture
def pig_files(tmp_path):
    """The revision has another goal, and its steps are laid out otherwise: it counts something."""
    text = text_to_copy("pig")
    revised = text.replace("goal = 100", "goal = 101").replace(
        'result = "pass", label', 'result = "pass", tally = { pigs = "1" }, label'
    )
    for name, content in ("mine", text), ("revised", revised):
        (tmp_path / f"{name}.toml").write_text(content)
    return tmp_path / "mine.toml", tmp_path / "revised.toml"


def test_rows_are_the_second_less_the_first():
    found = rows("pig", change={"goal": 101})
    runs = [oddslab.run("pig", goal=goal, method="exact").to_frame().exact for goal in (100, 101)]
    assert found.exact.tolist() == pytest.approx((runs[1] - runs[0]).tolist())
    assert found.estimate.tolist() == pytest.approx((found["second"] - found["first"]).tolist())
    assert ((found.estimate - found.exact).abs() < Z_BOUND * found.se).all()
    assert "goal=100" in found.settings.iloc[0] and "goal=101" in found.second_settings.iloc[0]


def test_pig_to_101_is_over_three_times_as_precise_as_separate_runs():
    paired = rows("pig", change="goal=101", **SIMULATED)
    first, second = (oddslab.run("pig", goal=g, **SIMULATED).to_frame() for g in (100, 101))
    separate = ((first.high - first.low) ** 2 + (second.high - second.low) ** 2) ** 0.5
    assert (separate.to_numpy() > 3 * (paired.high - paired.low).to_numpy()).all()


def test_a_file_is_paired_with_its_revision_and_with_the_built_in_game(pig_files):
    files, built_in = rows(*pig_files, **SIMULATED), rows("pig", change="goal=101", **SIMULATED)
    assert narrowing(files.loc["win", "1"]) > 3
    assert files.loc["turns", "table"].estimate == built_in.loc["turns", "table"].estimate
    assert (rows("pig", pig_files[0], **SIMULATED).estimate == 0).all()
    assert files.loc["pigs", "1"][["first", "estimate"]].isna().all()


@pytest.mark.parametrize(("game", "bet"), [("under-over", "over"), ("craps", "field")])
def test_loaded_dice_are_paired_with_fair_ones(game, bet):
    found = rows(game, change_loaded="1=20,20,20,20,20,21")
    assert narrowing(found.loc["chance", bet]) > 3
    assert ((found.estimate - found.exact).abs() <= Z_BOUND * found.se).all()
    back = rows(game, loaded="1=20,20,20,20,20,21", change_loaded="fair")
    assert back.estimate.tolist() == (-found.estimate).tolist()


def test_it_plays_the_rounds_that_sample_gives():
    strategies = ["hold-at:25", "hold-at:20"]
    turns = [
        oddslab.sample("pig", strategy=s, rounds=50_000, seed=1).to_frame().turns
        for s in (None, strategies)
    ]
    row, change = rows("pig", change_strategy=strategies).loc["turns", "table"], turns[1] - turns[0]
    assert (row.estimate, row.se) == pytest.approx((change.mean(), change.sem()))


@pytest.mark.slow
def test_a_strategy_of_ones_own_meets_the_dice_of_the_named_one():
    def hold(total, limit=20):
        return total < limit

    assert (rows("pig", change_strategy=hold, **SIMULATED).estimate == 0).all()
    own = rows("pig", strategy=hold, change_strategy=partial(hold, limit=25), **SIMULATED)
    named = rows("pig", change_strategy="hold-at:25", **SIMULATED)
    assert own.estimate.tolist() == named.estimate.tolist()
    assert "25" in own.second_strategy.iloc[0]


def test_threads_and_executors_change_nothing(pig_files):
    alone = rows("pig", pig_files[1], threads=1, **SIMULATED)
    assert_frame_equal(rows("pig", pig_files[1], threads=3, **SIMULATED), alone)
    with ThreadPoolExecutor(2) as executor:
        assert_frame_equal(rows("pig", pig_files[1], executor=executor, **SIMULATED), alone)


def test_precision_is_that_of_the_difference():
    answer = oddslab.compare("pig", change="goal=101", precision=0.001, method="simulate", seed=1)
    win = answer.figure("win", 1)
    assert max(win.high - win.estimate, win.estimate - win.low) == answer.precision <= 0.001
    assert (answer.stopped_by, answer.seed) == ("precision", 1) and win.rounds < 200_000


def test_a_payout_changes_one_edge_by_an_exact_fraction():
    answer = oddslab.compare("under-over", change={"seven": 5}, method="exact")
    assert lead(answer) == (
        "With seven=5 in place of seven=4, the house edge on seven falls by 16.67 percentage "
        "points, from 16.67% to 0.00%. There is no change in the chance of winning."
    )
    found = answer.to_frame().query("real")
    assert (found.subject.item(), found.fraction.item(), found.second.item()) == (
        "seven",
        "-1/6",
        0,
    )


def test_an_exact_difference_decides_what_the_rounds_cannot():
    options = {"change": "goal=101", "rounds": 300, "seed": 1}
    assert "share of the pot falls by 0.029" in lead(oddslab.compare("pig", **options))
    unsolved = oddslab.compare("pig", method="simulate", **options)
    assert "cannot tell" in lead(unsolved) and "falls" not in lead(unsolved)


def test_a_few_rounds_call_nothing_real():
    answer = oddslab.compare("pig", change="goal=1000", method="simulate", rounds=5, seed=1)
    assert "cannot tell any change from chance" in lead(answer)


@pytest.mark.parametrize("rounds", [1, 3, 500])
def test_swapping_the_cases_mirrors_every_interval(rounds):
    there = rows("pig", goal=100, change="goal=101", method="simulate", rounds=rounds)
    back = rows("pig", goal=101, change="goal=100", method="simulate", rounds=rounds)
    assert there.low.tolist() == pytest.approx((-back.high).tolist())


def test_a_seat_that_one_case_lacks_has_no_difference():
    answer = oddslab.compare("pig", goal=20, change={"players": 3}, rounds=2000, seed=1)
    found = answer.to_frame().set_index(["metric", "subject"])
    assert found.loc["win", "3"][["first", "estimate", "exact", "real"]].isna().all()
    assert found.loc["win"].second.sum() == pytest.approx(1)
    assert "only one case has" in repr(answer)


def test_a_bet_that_gains_or_loses_its_price_is_the_finding():
    def findings(**given):
        view = oddslab.compare("boxing", exchanges=2, a_hp=9, b_hp=9, method="exact", **given)._view
        return " ".join(text.text for text in view.texts(Tone.LEAD))

    gained = findings(change="draw_line=+900")
    assert "draw gets a price, with a house edge of" in gained
    assert gained.endswith(
        "no change in the house edge or the chance of winning on the other bets."
    )
    assert "draw loses its price" in findings(draw_line="+900", change={"draw_line": None})


def test_the_other_game_takes_the_settings_that_it_has(pig_files):
    found = rows("pig", pig_files[1], settings={"Goal": 20, "ante": 2}, rounds=100).iloc[0]
    assert "goal=20" in found.second_settings and "ante" not in found.second_settings
    back = rows("pig", goal=20, change={"goal": None}, rounds=100).iloc[0]
    assert "goal=100" in back.second_settings


def test_a_solver_that_is_out_by_less_than_either_runs_error_is_caught(monkeypatch):
    monkeypatch.setattr(measuring, "_exact_difference", lambda first, second: second - first + 0.01)
    with pytest.warns(oddslab.Disagreement, match="the change in win"):
        oddslab.compare("pig", change="goal=101", rounds=50_000, seed=1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("pig", "nothing to compare with"),
        ("pig --change goal", "NAME=VALUE"),
        ("pig --change gaol=5", "In the second case: .*goal"),
        ("pig --change goal=5 --change goal=6", "given twice"),
        ("pig --change-strategy bold", "In the second case: .*hold-at"),
        ("pig under-over", "no figure in common"),
    ],
)
def test_bad_input_gets_one_message(words, message):
    done = cli("compare", *words.split())
    assert done.exit_code == 2 and re.search(message, done.stderr), done.stderr


def test_two_comparisons_on_one_axes_are_named_by_their_changes():
    axes = Figure().add_subplot()
    for goal in (25, 40):
        oddslab.compare("pig", goal=20, change={"goal": goal}, rounds=500, seed=1).plot(axes)
    names = [text.get_text() for text in axes.get_legend().get_texts()]
    assert all(sum(name.endswith(f"goal={goal}") for name in names) == 1 for goal in (25, 40))


def test_the_command_takes_two_games(pig_files):
    done = cli("compare", *pig_files, "--set", "goal=10", "--rounds", 100, "--format", "csv")
    assert {(r["game"], r["second_game"]) for r in csv_rows(done.stdout)} == {("mine", "revised")}


@pytest.mark.parametrize("method", ["both", "simulate", "exact"])
def test_the_plot_shows_no_change_too_and_survives_pickling(method):
    answer = oddslab.compare("pig", goal=20, change="goal=40", method=method, rounds=2000, seed=1)
    answer = pickle.loads(pickle.dumps(answer))
    low, high = answer.plot(Figure().add_subplot(), "turns").get_xlim()
    assert low < 0 and high > answer.to_frame().eval("second - first").iloc[-1] > 1
