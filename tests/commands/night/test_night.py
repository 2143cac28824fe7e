"""Whole evenings: the simulation against the chain, and both against the textbook."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest

import oddslab
from oddslab.commands.night.d100 import d100_table, faces_of
from oddslab.commands.night.evening import read_evening
from oddslab.commands.night.measuring import MeasuredEvening, measure_evening
from oddslab.commands.night.view import evening_view
from oddslab.rolling.streams import generator_state, stream
from oddslab.simulate.effort import read_effort
from oddslab.simulate.estimates import Z_ALARM
from oddslab.simulate.sessions.counting import blurred, count_numbers
from tests.support import Z_BOUND, assert_near, cli, csv_rows, setup_of

HEAVY_SIX = "1=1,1,1,1,1,2"


def outlook_of(game, settings=None, loaded=None, rounds=40_000, method="both", **options):
    setup, effort = setup_of(game, settings, None, loaded), read_effort(rounds, None, method, 1)
    evening = read_evening(setup, **options)
    return MeasuredEvening(measure_evening(setup, evening, effort), evening, effort)


def assert_witnesses_agree(odds):
    solved = [figure for figure in odds.figures.values() if figure.exact is not None]
    assert {"net", "ahead", "broke", "plays"} <= {figure.metric.name for figure in solved}
    for figure in solved:
        assert_near(figure.estimate, figure.exact, label=figure.gauge.key)


@pytest.mark.parametrize(("start", "goal"), [(3, 10), (8, 12)])
def test_gamblers_ruin(start, goal):
    ratio, drift = Fraction(21, 15), Fraction(6, 36)
    ruin = (ratio**goal - ratio**start) / (ratio**goal - 1)
    odds = outlook_of("under-over", stake=1, purse=start, stop_win=goal - start, plays=2000).odds
    assert odds.exact["broke", "player"] == pytest.approx(float(ruin), rel=1e-10)
    bets = (start - goal * (1 - ruin)) / drift
    assert odds.exact["plays", "player"] == pytest.approx(float(bets), rel=1e-10)
    assert_witnesses_agree(odds)


def test_gamblers_ruin_in_a_fair_game():
    odds = outlook_of("cho-han", stake=1, purse=3, stop_win=7, plays=2000).odds
    assert odds.exact["broke", "player"] == pytest.approx(7 / 10)
    assert odds.exact["plays", "player"] == pytest.approx(3 * 7)
    assert odds.exact["net", "player"] == 0
    # The chance of ever being k up is 3 / (3 + k).
    assert odds.exact["dip", "house"] == pytest.approx(sum(3 / (3 + k) for k in range(1, 8)))
    assert_witnesses_agree(odds)


@pytest.mark.parametrize(
    ("game", "settings", "options"),
    [
        ("under-over", None, {"bet": "seven"}),
        ("under-over", None, {"martingale": True, "limit": 30, "purse": 100}),
        ("under-over", None, {"knack": 3, "players": 3}),
        (
            "under-over",
            None,
            {"bet": "under,seven,over", "stop_loss": 23, "martingale": True, "plays": 9},
        ),
        ("under-over", None, {"bet": "seven,over", "knack": 2}),
        ("under-over", None, {"stake": "25%", "plays": 9, "limit": 20}),
        ("under-over", "seven=4.5", {"bet": "seven", "stake": "3cp", "stop_win": "2sp"}),
        ("cho-han", "commission=0.05", {"stake": "7cp", "purse": "3sp", "stop_loss": "19cp"}),
        ("anchors-three", None, {"stake": "50%", "purse": "9cp", "plays": 6}),
        ("under-over-peer", "sevens=0", {"martingale": True, "knack": 1}),
        ("under-over-peer", "pairs=3", {"stake": "1sp", "stop_loss": "45cp", "stop_win": "33cp"}),
    ],
    ids=str,
)
def test_the_simulation_agrees_with_the_chain(game, settings, options):
    assert_witnesses_agree(outlook_of(game, settings, **options).odds)


def test_exact_values_follow_loaded_dice():
    odds = outlook_of("under-over", loaded=HEAVY_SIX, bet="over", purse=1000).odds
    assert odds.exact["net", "player"] == pytest.approx(40 * 5 * 3 / 49)
    assert odds.fair.exact["net", "player"] == pytest.approx(-40 * 5 / 6)
    assert_witnesses_agree(odds)
    assert_witnesses_agree(odds.fair)


@pytest.mark.parametrize("way", [{}, {"martingale": True}, {"stake": "30%"}], ids=str)
@pytest.mark.parametrize("bet", ["under", "seven"])
def test_no_stop_is_overshot(bet, way):
    stops = {"stop_loss": "23gp 7cp", "stop_win": "17gp 4cp"}
    nets = outlook_of("under-over", bet=bet, method="simulate", **stops, **way).counts("net")
    assert (min(nets), max(nets)) == (Fraction("-23.07"), Fraction("17.04"))


def test_a_knack_is_worth_a_second_chance():
    odds = outlook_of("cho-han", plays=1, knack=1, method="exact").odds
    assert odds.exact["ahead", "player"] == pytest.approx(3 / 4)
    assert odds.exact["knack", "player"] == pytest.approx(5 / 2)


def test_the_bankroll_survives_99_evenings_in_100():
    outlook = outlook_of("under-over", bet="seven", players=3)
    needed, dips = outlook.odds.exact["bankroll", "house"], outlook.counts("dip", "house")
    slack = Z_BOUND * (0.01 * 0.99 / outlook.odds.rounds) ** 0.5

    def broken(bankroll):
        return sum(count for dip, count in dips.items() if dip > bankroll) / outlook.odds.rounds

    assert broken(needed) < 0.01 + slack
    assert broken(needed - 1) > 0.01 - slack


def test_a_rotating_bank_only_moves_money_about():
    odds = outlook_of("anchors-three", players=3, rotate=True, purse=15).odds
    nets = [odds.figures["net", seat].estimate.mean for seat in "123"]
    assert sum(nets) == pytest.approx(0, abs=1e-9)
    assert min(min(odds.counts(odds.figures["purse", seat].gauge)) for seat in "123") == 0
    assert ("net", "house") not in odds.figures


def test_a_ruinous_run_that_was_never_seen_is_no_alarm():
    # All but one evening in 100,000 end at the stop-win, and that one loses half the purse.
    terms = {"martingale": True, "stake": 1, "purse": 10**6, "stop_win": 5}
    odds = outlook_of("cho-han", rounds=200, **terms).odds
    net = odds.figures["net", "player"]
    assert net.estimate.mean > Z_ALARM * net.estimate.se
    assert net.estimate.low < net.exact == pytest.approx(0, abs=1e-6)
    assert not odds.disagreements


def test_seventy_doublings_stop_at_the_purse():
    always_over = "1=0,0,0,0,0,1"
    outlook = outlook_of(
        "under-over", None, always_over, 10, martingale=True, stake="1cp", purse=10**9, plays=70
    )
    assert outlook.counts("plays") == {36: 10}
    assert outlook.counts("broke") == {1: 10}


def test_threads_and_executors_change_nothing():
    def rows(**how):
        options = {"stake": "10%", "rounds": 3000, "seed": 5, "method": "simulate"}
        return oddslab.night("under-over", **options, **how).to_frame()

    with ThreadPoolExecutor(2) as pool:
        assert rows(threads=1).equals(rows(threads=3))
        assert rows(threads=1).equals(rows(executor=pool))


def test_blurring_keeps_the_mean_and_the_anchors():
    numbers = np.repeat([-12_345, 987, 45_678], 50_000)
    counts = count_numbers(blurred(numbers, (45_690,), generator_state(stream(1))))
    assert set(counts) == {-12_400, -12_300, 987, 45_600, 45_690}
    assert abs(counts[-12_400] / 50_000 - 0.45) < Z_BOUND * 0.5 / 50_000**0.5
    assert abs(counts[45_690] / 50_000 - 78 / 90) < Z_BOUND * 0.5 / 50_000**0.5


def test_numbers_are_counted_however_many_differ():
    for different in (7, 50_000):
        numbers = np.tile(np.arange(different) * 1000 - 3000, 2)
        assert count_numbers(numbers) == dict.fromkeys(numbers.tolist(), 2)


def test_a_d100_table_shares_out_the_faces():
    assert d100_table(faces_of([500, 0, -500], [413, 4, 583])) == [
        (1, 58, -500),
        (59, 59, 0),
        (60, 100, 500),
    ]
    table = d100_table(faces_of(range(-7000, 3000, 100), [1] * 100))
    assert len(table) == 12
    assert [face for row in table for face in range(row.first, row.last + 1)] == [*range(1, 101)]
    assert sum(row.last - row.first + 1 for row in table if row.net > 0) == 29
    assert sum((row.last - row.first + 1) * row.net for row in table) / 100 == pytest.approx(
        -2050, abs=50
    )


def test_the_fan_starts_at_the_purse_and_ends_as_the_evening_does():
    outlook = outlook_of("under-over", rounds=2000)
    fan = outlook.fan((0.0, 0.5, 1.0))
    assert (fan.plays[:2], fan.plays[-1]) == ([0, 2], 40)
    assert (fan.purses[0.0][:2], fan.purses[1.0][:2]) == ([50, 40], [50, 60])
    assert fan.purses[1.0][-1] == max(outlook.counts("purse"))


def test_the_standard_evening_leads_with_the_fan():
    view = evening_view(outlook_of("under-over", rounds=1000))
    assert next(iter(view.charts)) == "fan"
    assert view.rows[0]["evening"] == "bet=under stake=5gp purse=50gp plays=40 players=1"


def test_the_command_gives_tidy_rows_in_gp(tmp_path):
    words = "night under-over --bet seven --stake 5sp --purse 1,000 --plays 6 --rounds 1000"
    result = cli(*words.split(), "--format", "csv", "--out", tmp_path)
    rows = {(row["metric"], row["subject"]): row for row in csv_rows(result.stdout)}
    assert float(rows["net", "player"]["exact"]) == pytest.approx(-0.5)
    assert float(rows["plays", "player"]["estimate"]) == 6
    assert float(rows["bankroll", "house"]["exact"]) > 0
    assert (tmp_path / "under-over-night-fan.png").exists()
    assert csv_rows((tmp_path / "under-over-night-d100.csv").read_text())[0]["net"] == "-3.0"


@pytest.mark.parametrize("method", ["both", "simulate", "exact"])
def test_every_method_prints(method):
    words = "night under-over --bet under,seven --knack 1 --rounds 1 --loaded " + HEAVY_SIX
    assert "Every seat" in cli(*words.split(), "--method", method).stdout


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("under-over", {"bet": "sevn"}, "Did you mean 'seven'"),
        ("under-over", {"stake": 60, "purse": 50}, "cannot cover a stake of 60gp"),
        ("under-over", {"stake": "0.001%"}, "less than 1cp"),
        ("under-over", {"stake": "150%"}, "up to 100%"),
        ("under-over", {"stake": "10%", "martingale": True}, "fixed stake"),
        ("under-over", {"limit": 1}, "over the table's limit"),
        ("under-over", {"stop_loss": 50}, "less than the purse"),
        ("under-over", {"plays": 10**9}, "1 to 100,000"),
        ("under-over", {"bet": ["under", "over"], "players": 3}, "2 bets for 3 players"),
        ("under-over", {"rotate": True, "stop_win": 5}, "no stop can be kept"),
        ("under-over", {"under": 10**6, "martingale": True}, "too much to count"),
        ("under-over-peer", {"stake": 5, "purse": 9}, "which can lose 10gp"),
        ("under-over-peer", {"players": 2}, "has no bank"),
        ("pig", {"martingale": True}, "everyone stakes alike"),
        ("pig", {"bet": "under"}, "no bets"),
        ("drinking-dice", {}, "oddslab drinks"),
    ],
    ids=str,
)
def test_bad_evenings_are_refused(game, options, message):
    with pytest.raises(oddslab.InputError, match=message):
        oddslab.night(game, **options)


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_few_evenings_still_cover_the_exact_profit(rounds):
    setup, trials = setup_of("under-over"), 100
    evening = read_evening(setup)
    exact = measure_evening(setup, evening, read_effort(method="exact")).exact["net", "player"]
    efforts = (read_effort(rounds, None, "simulate", seed, 1) for seed in range(trials))
    nets = [measure_evening(setup, evening, e).figures["net", "player"].estimate for e in efforts]
    assert min(net.low for net in nets) >= -50
    covered = sum(net.low <= exact <= net.high for net in nets) / trials
    assert covered > 0.95 - Z_BOUND * (0.95 * 0.05 / trials) ** 0.5
