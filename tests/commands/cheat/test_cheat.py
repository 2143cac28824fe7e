from fractions import Fraction
from itertools import count
from math import comb

import pytest

import oddslab
from oddslab.commands.cheat.watching import shortest_watch
from oddslab.rolling.loading import read_loading
from tests.support import Z_BOUND, cli

HEAVY_SIX = "1=1,1,1,1,1,2"


def die_of(weights):
    return read_loading(f"1={weights}", 1).dice[0]


def at_least(hits, throws, chance):
    ways = range(hits, throws + 1)
    return sum(comb(throws, k) * chance**k * (1 - chance) ** (throws - k) for k in ways)


@pytest.mark.parametrize(
    ("weights", "faces", "fair", "loaded"),
    [
        ("1,1,1,1,1,3", (6,), Fraction(1, 6), Fraction(3, 8)),
        ("0,1,1,1,1,1", (2, 3, 4, 5, 6), Fraction(5, 6), Fraction(1)),
        ("3,1,3,1", (1, 3), Fraction(1, 2), Fraction(3, 4)),
        ("0," * 19 + "1", (20,), Fraction(1, 20), Fraction(1)),
    ],
)
@pytest.mark.parametrize("sureness", [0.5, 0.9])
def test_the_watch_is_the_shortest_that_counting_finds(weights, faces, fair, loaded, sureness):
    for throws in count(1):
        threshold = next(k for k in count() if at_least(k, throws, fair) <= Fraction(1, 20))
        if (catches := at_least(threshold, throws, loaded)) >= sureness:
            break
    watch = shortest_watch(die_of(weights), sureness)
    assert (watch.faces, watch.throws, watch.threshold) == (faces, throws, threshold)
    assert watch.catches == pytest.approx(float(catches))


@pytest.mark.parametrize("weights", ["2,2,2,2,2,2", "1,1,1,1,1,1.00001", "1,1." + "0" * 40 + "1"])
def test_a_fair_or_all_but_fair_die_is_never_caught(weights):
    assert shortest_watch(die_of(weights), 0.9) is None


@pytest.mark.parametrize("caught", [0, Fraction(1, 50), 1], ids=str)
def test_the_evening_is_what_play_by_play_gives(caught):
    a_play, evening = 10 * Fraction(3, 49), 0
    for _ in range(25):
        evening = (1 - caught) * (a_play + evening) - caught * (10 + 30)
    options = {"stake": 10, "fine": "3pp", "plays": 25, "caught": caught, "rounds": 50_000}
    answer = oddslab.cheat("under-over", loaded=HEAVY_SIX, seed=1, **options)
    rows = answer.to_frame().set_index(["metric", "subject"])
    profit = rows.loc["profit", "over"]
    assert profit.exact == pytest.approx(float(evening))
    assert abs(profit.estimate - profit.exact) <= Z_BOUND * profit.se
    assert profit.fair_exact == pytest.approx(-25 * 10 / 6)
    assert rows.exact["break_even", "over"] == pytest.approx(float(a_play / (a_play + 40)))
    assert rows.exact["caught", "table"] == pytest.approx(float(1 - (1 - caught) ** 25))


def test_in_a_pot_game_the_cheat_is_whoever_owns_the_dice():
    options = {"loaded": "2=1,2,2,2,2,2", "method": "exact"}
    rows = oddslab.cheat("pig", stake=10, ante=3, **options).to_frame().query("metric == 'net'")
    plain = oddslab.run("pig", **options).to_frame().query("metric == 'net' and subject == '2'")
    assert rows.subject.tolist() == ["2"]
    assert rows.exact.item() == pytest.approx(10 * plain.exact.item())


def test_the_command_names_the_best_bet_and_saves(tmp_path):
    result = cli("cheat", "under-over", "--loaded", HEAVY_SIX, "--rounds", 1000, "--out", tmp_path)
    assert "5gp on over" in result.stdout
    assert (tmp_path / "under-over-cheat-risk.png").exists()


def test_without_money_only_the_watch_is_given():
    rows = oddslab.cheat("drinking-dice", loaded=HEAVY_SIX).to_frame()
    assert rows.metric.tolist() == ["throws_50", "throws_90", "throws_99"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({}, "Say how the dice are loaded"), ({"loaded": HEAVY_SIX, "caught": 5}, "from 0 to 1")],
    ids=str,
)
def test_bad_swindles_are_refused(options, message):
    with pytest.raises(oddslab.InputError, match=message):
        oddslab.cheat("under-over", **options)
