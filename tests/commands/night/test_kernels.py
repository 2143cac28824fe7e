"""The rules of an evening, on rounds chosen by hand."""

from fractions import Fraction

import numpy as np
import pytest

import oddslab
from oddslab.commands.night.evening import read_evening
from oddslab.commands.night.jobs import evening_job, opened_by
from oddslab.commands.night.metrics import BROKE
from oddslab.games.shared.seats import players
from oddslab.games.under_over import OVER, SEVEN, UNDER
from oddslab.jit.compiling import kernel
from oddslab.model.metrics import Cell
from oddslab.model.pot import ANTE, NET, WIN
from oddslab.simulate.sessions.job import Shoe
from tests.support import setup_of


def played(game, rounds, settings=None, **options):
    """Each seat's figures in copper, after one evening that uses exactly these rounds."""
    setup = setup_of(game, settings)
    evening = read_evening(setup, **options)
    job = evening_job(setup, evening)
    numbers = np.array(rounds, np.int64).reshape(len(rounds), -1)
    at, last = np.zeros((2, 1), np.int64)
    spare = np.concatenate([numbers.ravel(), np.zeros(999, np.int64)])[None]
    shoe = Shoe(spare, numbers.shape[1], at, last, np.zeros(4, np.uint64), at.copy())
    results = np.zeros((len(job.cells), 1), np.int64)
    assert kernel(job.sitting.settle)(shoe, job.sitting.terms, results, 0) == 1
    assert at[0] == numbers.size
    noted = dict(zip(job.cells, results[:, 0].tolist(), strict=True))
    seats = range(evening.players)
    figures = {n: [noted[Cell(n, s)] for s in seats] for n in ("net", "dip", "plays", "ending")}
    return figures | {"house": (noted[Cell("takings")], noted[Cell("deficit")])}


def test_a_martingale_doubles_to_the_limit_and_resets():
    rounds = [OVER, OVER, OVER, OVER, UNDER, OVER]
    night = played("under-over", rounds, martingale=True, stake=1, limit=5, purse=50, plays=6)
    assert night["net"] == [-100 - 200 - 400 - 500 + 500 - 100]
    assert night["dip"] == [1200]


def test_a_purse_that_cannot_cover_the_doubled_stake_is_broke():
    night = played("under-over", [OVER, OVER], martingale=True, stake=1, purse=6)
    assert (night["net"], night["plays"], night["ending"]) == ([-300], [2], [BROKE])


def test_the_bank_keeps_the_fraction():
    night = played("under-over", [UNDER] * 3, "under=2/3", stake="1sp", plays=3)
    assert night["net"] == [3 * 6]
    assert played("under-over", [UNDER], "under=1/3", stake="3cp", plays=1)["net"] == [1]


def test_a_reroll_stands_and_the_knack_runs_out():
    rounds = [UNDER, OVER, OVER, SEVEN, UNDER, OVER]
    assert played("under-over", rounds, stake=1, knack=2, plays=4)["net"] == [100 - 100 + 100 - 100]


def test_players_share_the_throws_and_the_house_feels_it():
    night = played("under-over", [SEVEN, OVER, OVER], bet="seven,under", stake=1, purse=2, plays=3)
    assert (night["net"], night["plays"]) == ([200, -200], [3, 2])
    assert night["house"] == (0, 300)


def test_a_short_banker_pays_from_the_left_and_drops_out():
    night = played(
        "under-over",
        [SEVEN, OVER, OVER],
        bet="seven",
        players=3,
        rotate=True,
        stake=1,
        purse=6,
        plays=3,
    )
    # Seat 1 owes 8gp and has 6; then seats 2 and 3 each bank once, and win a stake.
    assert night["net"] == [-600, 400, 200]
    assert (night["plays"], night["ending"]) == ([1, 3, 3], [BROKE, 0, 0])


def high_die(dice, table, sheet):
    """The first of the highest wins, and the last to throw is out first."""
    best = winner = 0
    for seat in range(table.players):
        face = dice.roll(seat, 6)
        if face > best:
            best, winner = face, seat
    sheet.win[winner] = 1
    sheet.first_out[table.players - 1] = 1


def series(opens_next=""):
    first_out = oddslab.Metric("first_out", "", oddslab.Kind.CHANCE, True)
    return oddslab.Game(
        id="high-die",
        rules=high_die,
        settings=(players(3), ANTE),
        metrics=(WIN, NET, first_out),
        opens_next=opens_next,
    )


@pytest.mark.parametrize(
    ("opens_next", "rotate", "nets"),
    [("", False, [4, -2, -2]), ("", True, [1, 1, -2]), ("left", False, [1, 1, -2])]
    + [("first_out", False, [1, -2, 1])],
)
def test_the_first_seat_moves_as_the_game_says(opens_next, rotate, nets):
    opener_wins = "table=0,0,0,0,0,1"
    result = oddslab.night(series(opens_next), loaded=opener_wins, plays=2, rotate=rotate, rounds=3)
    rows = result.to_frame().query("metric == 'net' and subject in ('1', '2', '3')")
    assert rows.estimate.tolist() == nets


def test_loaded_dice_move_with_their_owner_until_someone_is_broke():
    loaded = ["table=1,0,0,0,0,0", "2=0,0,0,0,0,1"]
    result = oddslab.night(series("left"), loaded=loaded, stake=2, purse=9, rounds=3)
    figures = result.to_frame().set_index(["metric", "subject"]).estimate
    assert [figures["net", seat] for seat in "123"] == [-8, 16, -8]
    assert (figures["plays", "player"], figures["broke", "player"]) == (4, 1)


def test_strategies_and_settings_move_with_their_owner():
    moved = opened_by(setup_of("pig", "players=3", ["hold-at:10", "hold-at:20", "hold-at:30"]), 2)
    assert moved.strategy_text == "hold-at:30 hold-at:10 hold-at:20"
    assert opened_by(setup_of("killers", "dex=0,1,2,3"), 1)["dex"] == (1, 2, 3, 0)


def test_a_split_pot_leaves_its_odd_copper_to_the_house():
    setup = setup_of("pig-slop", "players=3 ante=7")
    reading = evening_job(setup, read_evening(setup, stake="1cp")).sitting.dealers[0].readings[0]
    rounds = np.array([[2, 2, 0], [0, 1, 0]])
    reading.apply(rounds)
    assert reading.scale == Fraction(1, 7)
    assert rounds.tolist() == [[0, 0, -1], [-1, 2, -1]]


@pytest.mark.parametrize(("game", "gp"), [("liar", 3), ("poison", 1000), ("killers", 1)])
def test_the_usual_stake_is_the_games_buy_in(game, gp):
    assert read_evening(setup_of(game)).stake == 100 * gp
