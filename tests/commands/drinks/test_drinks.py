from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import oddslab
from oddslab.commands.drinks.bout import read_bout
from oddslab.commands.drinks.measuring import measure_bout
from oddslab.commands.drinks.view import drink_distributions
from oddslab.simulate.effort import read_effort
from tests.support import assert_near, cli, csv_rows, odds_of, setup_of


def bout_of(game, settings=None, loaded=None, rounds=40_000, **options):
    setup = setup_of(game, settings, None, loaded)
    return measure_bout(setup, read_bout(setup, **options), read_effort(rounds, seed=1))


def out_by(drinks, con, dc=8, step=1, failures=3):
    """The chance of having passed out after so many drinks."""
    failed = {0: Fraction(1)}
    for drink in range(1, drinks + 1):
        fails = Fraction(sum(face + con < dc + step * drink for face in range(1, 21)), 20)
        after = Counter()
        for count, chance in failed.items():
            after[count] += chance * (1 - fails)
            after[count + 1] += chance * fails
        failed = after
    return sum(chance for count, chance in failed.items() if count >= failures)


@pytest.mark.parametrize("save", [{}, {"dc": 12, "step": 0, "failures": 2}], ids=str)
def test_passing_out_follows_the_saving_throw(save):
    # In one lap of Threshold, each of two players drinks each of the two dice half of the time.
    drinks = Counter(a + b for a, b in product([0] * 6 + [1, 2, 3, 4, 5, 6], repeat=2))
    options = {name.replace("step", "dc_step"): number for name, number in save.items()}
    odds = bout_of("threshold", "players=2 laps=1", cons=(3, -1), **options)
    for seat, con in (("1", 3), ("2", -1)):
        chance = sum(ways * out_by(count, con, **save) for count, ways in drinks.items()) / 144
        assert_near(odds.figures["pass_out", seat].estimate, chance)
        assert_near(odds.figures["dry", seat].estimate, 1 / 4)


def rounds_for_all(dice, table, sheet):
    sheet.drinks[0] = 4
    sheet.drinks[1] = 4


def test_the_last_upright_is_whoever_holds_more_and_ties_share():
    metric = oddslab.Metric("drinks", "Drinks", per_seat=True, drink="drink")
    game = oddslab.Game(id="rounds", rules=rounds_for_all, metrics=(metric,), seats=2)
    strong, weak = ([out_by(n, con) - out_by(n - 1, con) for n in range(1, 30)] for con in (4, 0))
    outlasts = sum(chance * (sum(weak[:n]) + weak[n] / 2) for n, chance in enumerate(strong))
    first, second = bout_of(game, cons=(4, 0)).of_metric("last_upright")
    assert_near(first.estimate, outlasts)
    assert first.best + second.best == pytest.approx(1)


def test_nobody_is_last_where_two_cannot_fail():
    result = oddslab.drinks("threshold", con="9,9,0", dc_step=0, rounds=20, seed=1)
    assert result.to_frame().query("metric == 'last_upright'").estimate.tolist() == [0, 0, 0]
    assert "nobody was the last" in " ".join(repr(result).split())


def test_measures_add_up_over_plays_and_turns():
    odds = bout_of("drinking-dice", players=3, plays=5, measure="gulps=1/3,shot=2")
    assert odds.exact["common", "3"] == 5 * (Fraction(29, 16) / 3 + 2 * Fraction(1, 8))
    for figure in odds.of_metric("gulps") + odds.of_metric("shots") + odds.of_metric("common"):
        assert_near(figure.estimate, figure.exact, label=figure.gauge.key)
    assert_near(odds.figures["dry", "2"].estimate, Fraction(16, 36) ** 5)
    assert all(
        (3 * value).denominator == 1 for value in odds.counts(odds.of_metric("common")[0].gauge)
    )


def test_part_filled_tankards_count_in_part():
    odds = bout_of("sixes", "fill=0.25 laps=4")
    assert Fraction(1, 4) in odds.counts(odds.figures["drinks", "4"].gauge)
    for figure in odds.of_metric("drinks"):
        assert_near(figure.estimate, figure.exact)


def test_the_command_gives_tidy_rows():
    result = cli("drinks", "threshold", "--con", "2,0,-1", "--rounds", 500, "--format", "csv")
    rows = csv_rows(result.stdout)
    assert {row["subject"] for row in rows} == {"1", "2", "3"}
    assert {row["metric"] for row in rows} == {
        *("drinks", "drinks_median", "drinks_p95", "common", "common_median", "common_p95"),
        *("dry", "pass_out", "last_upright"),
    }


def test_exact_means_alone_say_what_is_missing():
    result = cli("drinks", "threshold", "--con", "2", "--method", "exact")
    assert "every seat averages 17.5 drinks" in result.stdout
    assert "only simulated" in result.stdout


def test_a_plain_run_gives_the_distributions_too():
    view = drink_distributions(odds_of("drinking-dice", rounds=20_000))
    captions = [table.caption for table in view.blocks]
    assert captions == ["Gulps in one player's turn", "Shots in one player's turn"]
    assert list(view.charts) == ["gulps", "shots"]
    assert {row["metric"]: row["estimate"] for row in view.rows}["shots_p95"] == 1


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("pig", {"con": "1,2"}, "No drinks are counted"),
        ("sixes", {"con": "1,2,3", "players": 4}, "3 modifiers for 4 players"),
        ("sixes", {"con": "1,x"}, "Constitution modifier"),
        ("sixes", {"dc": 10}, "Add con"),
        ("sixes", {"con": 1, "failures": 0}, "failures must"),
        ("sixes", {"measure": "gulp"}, "NAME=DRINKS"),
        ("sixes", {"measure": {"tankerd": 2}}, "Did you mean 'tankard'"),
        ("sixes", {"measure": "tankard=0"}, "must count for"),
        ("sixes", {"plays": 10**6}, "1 to 1,000"),
    ],
    ids=str,
)
def test_bad_bouts_are_refused(game, options, message):
    with pytest.raises(oddslab.InputError, match=message):
        oddslab.drinks(game, **options)


@pytest.mark.parametrize(("strength", "times"), [("spirits", 2), ("Small beer", 0.5), ("3/2", 1.5)])
def test_strength_multiplies_the_common_measure_alone(strength, times):
    usual, served = bout_of("drinking-dice"), bout_of("drinking-dice", strength=strength)
    assert served.exact["common", "1"] == pytest.approx(usual.exact["common", "1"] * times)
    assert served.exact["gulps", "1"] == usual.exact["gulps", "1"]
    assert_near(served.figures["common", "1"].estimate, served.exact["common", "1"])


def test_spirits_call_for_two_saves_a_cup(tmp_path):
    game = tmp_path / "toast.toml"
    game.write_text('roll = "d2"\n[bets]\ntoast = [{ drinks = 1, result = "push" }]')
    odds = bout_of(game, plays=3, cons=(1,), strength="spirits")
    assert_near(odds.figures["pass_out", "1"].estimate, out_by(6, 1))


def test_strength_stays_a_games_own_setting(tmp_path):
    game = tmp_path / "arm.toml"
    game.write_text(
        'roll = "d4"\nsettings = { Strength = 0 }\n'
        '[bets]\narm = [{ when = "total > Strength", drinks = 1, result = "push" }]'
    )
    row = oddslab.drinks(game, strength=3, method="exact").to_frame().query("metric == 'common'")
    assert (row.exact.item(), row.settings.item()) == (0.25, "Strength=3")
    typed = cli("drinks", game, "--strength", "spirits", "--method", "exact", "--format", "csv")
    assert [row["exact"] for row in csv_rows(typed.stdout) if row["metric"] == "common"] == ["2.0"]


def test_an_unknown_strength_is_refused():
    with pytest.raises(oddslab.InputError, match="ale, wine, spirits, or a number"):
        oddslab.drinks("sixes", strength="grog")
