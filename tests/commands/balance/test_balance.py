"""Balancing the built-in games. Every edge offered is checked by running the game with it."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddslab
from oddslab.base.quotes import TO_ONE
from oddslab.commands.balance.request import read_edge
from oddslab.commands.balance.search import HANDFUL, Payout, Problem
from oddslab.games.registry import built_in_games
from tests.support import assert_near, cli, csv_rows, odds_of, setup_of

BANKED = [game.id for game in built_in_games() if any(bet.priced for bet in setup_of(game).bets)]
SIXES = "table=1,1,1,1,1,2"


def offers(game, kind=None, **options):
    rows = oddslab.balance(game, **{"edge": "5%", **options}).to_frame().to_dict("records")
    return [row for row in rows if kind in (None, row["kind"])]


def payouts(row):
    return [Fraction(payout) for payout in row["payouts"].split()]


def said(*arguments):
    return " ".join(cli("balance", *arguments).output.split())


@pytest.mark.parametrize("loaded", [False, True], ids=["fair", "loaded"])
@pytest.mark.parametrize("game", BANKED)
def test_every_offer_has_the_edge_and_chance_that_the_game_then_shows(game, loaded):
    loading = {"table": [1] * (max(sides(game)) - 1) + [2]} if loaded else None
    rows = offers(game, loaded=loading)
    assert {row["bet"] for row in rows} == {bet.name for bet in setup_of(game).bets}
    for row in rows:
        exact = odds_of(game, row["set"], loaded=loading, method="exact").exact
        assert row["house_edge"] == pytest.approx(exact["house_edge", row["bet"]], abs=1e-12)
        assert row["chance"] == pytest.approx(exact["chance", row["bet"]], abs=1e-12)
        assert row["kind"] == "friendly" or row["house_edge"] == pytest.approx(0.05, abs=1e-12)


def sides(game):
    setup = setup_of(game)
    return setup.game.sides(setup) if callable(setup.game.sides) else setup.game.sides


def test_the_simulation_bears_out_the_edge_and_the_swing():
    best = offers("anchors-three", "friendly")[0]
    odds = odds_of("anchors-three", best["set"], rounds=10**7, method="simulate")
    estimate = odds.figures["house_edge", best["bet"]].estimate
    assert_near(estimate, best["house_edge"])
    # With a kurtosis near 13, the deviation of 10^7 rounds has a relative error of 0.055%.
    assert estimate.se * estimate.rounds**0.5 == pytest.approx(best["swing"], rel=0.003)


def test_a_single_payout_is_ranked_by_its_distance_from_the_target():
    exact, *friendly = offers("under-over", bet="under")
    assert (exact["kind"], exact["payouts"]) == ("exact", "1.28")
    assert [row["quoted"] for row in friendly] == ["5 to 4", "6 to 5"]


def test_the_casinos_triple_is_found_when_the_rest_is_locked():
    for lock in (["single", "double"], "1,2", [1, "2 to 1"]):
        exact, best, *_ = offers("anchors-three", edge="4.63%", bet="hull", lock=lock)
        assert payouts(exact) == [1, 2, Fraction("9.9992")]
        assert (payouts(best), best["house_edge"]) == ([1, 2, 10], pytest.approx(10 / 216))


def test_a_payout_never_passes_a_locked_one():
    rows = offers("anchors-three", edge="-10%", bet="hull", lock="triple")
    assert all(payouts(row) == sorted(payouts(row)) and payouts(row)[2] == 3 for row in rows)
    assert not offers("anchors-three", "exact", edge="-10%", lock="1,3")
    assert "the nearest is 0.93%" in said("anchors-three", "--edge", "-10%", "--lock", "1,3")


def test_even_money_needs_a_commission():
    assert offers("cho-han", "friendly")[0]["set"] == "commission=0.1"
    locked = said("cho-han", "--edge", "5%", "--lock", "commission")
    assert "out of reach on cho and han: with commission locked, the nearest is 0%" in locked
    assert "paying the least that it can gives 50%" in said("cho-han", "--edge", "60%")
    assert "paying the most that it can gives 0%" in said("cho-han", "--edge", "-1%")


def test_shared_payouts_are_settled_by_the_bet_that_players_would_pick():
    rows = offers("anchors-three", loaded=SIXES)
    assert [row["bet"] for row in rows if row["kind"] == "exact"] == ["hull"]
    assert min(row["house_edge"] for row in rows if row["bet"] != "hull") > 0.3
    assert "shared with hull" in said("anchors-three", "--edge", "5%", "--loaded", SIXES)


def test_bets_that_were_not_asked_about_are_not_changed_in_silence():
    assert "also apply to han" in said("cho-han", "--edge", "5%", "--bet", "cho")


def test_a_bet_that_cannot_win_is_said_to_be_so():
    shown = said("under-over", "--edge", "5%", "--loaded", "table=1,1,1,0,0,0")
    assert "No payout helps on seven, which can never win" in shown


def test_every_market_of_a_bout_gets_a_money_line():
    rows = offers("boxing", "friendly", a_hp=45, a_attack=7, b_damage="1d4+1")
    best = {row["bet"]: row["set"] for row in reversed(rows)}
    # A wins 40.77% and draws 0.04%, so the exact line is +132.9. A knockout is 99% sure.
    assert best["a"] == "a_line=+135"
    assert len(best) == 7
    assert "out of reach on knockout" in said("boxing", "--edge", "5%", "--set", "periods=5")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.dictionaries(st.integers(1, 60), st.integers(1, 15), min_size=1, max_size=5),
    st.integers(-20, 20),
)
def test_any_pay_table_keeps_its_order_and_proportions(percent_by_payout, percent):
    free = [
        Payout(Fraction(now), Fraction(chance, 100), TO_ONE)
        for now, chance in sorted(percent_by_payout.items())
    ]
    problem = Problem(free, 1 - sum(payout.chance for payout in free))
    target = Fraction(percent, 100)
    exact = problem.exact(target)
    assert problem.edge(exact) == target
    assert len({new / payout.now for new, payout in zip(exact, free, strict=True)}) == 1
    tables = problem.friendly(target)
    assert len(set(tables)) == len(tables) <= HANDFUL
    assert all(list(table) == sorted(table) and set(table) <= {*TO_ONE.ladder} for table in tables)
    misses = [abs(problem.edge(table) - target) for table in tables]
    assert misses == sorted(misses)
    miss_now = abs(problem.edge([payout.now for payout in free]) - target)
    assert all(miss < miss_now for miss in misses) and (tables or miss_now < 0.1)


def test_an_edge_is_a_percentage_or_a_share():
    assert {read_edge(edge) for edge in ("5%", "0.05", 0.05, "1/20")} == {Fraction(1, 20)}


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("under-over --edge 5", "Write 5% or 0.05"),
        ("under-over --edge 1", "Write 1% or 0.01"),
        ("under-over --edge 100%", "under 100%"),
        ("under-over --edge nan", "as in 5% or 0.05"),
        ("under-over --edge 5% --bet sevn", "Did you mean 'seven'"),
        ("anchors-three --edge 5% --lock 4", "single, double or triple"),
        ("pig --edge 5%", "no bets against a bank"),
        ("under-over --edge 5% --write out.toml", "not a game file"),
    ],
)
def test_bad_requests_exit_with_2(arguments, advice):
    shown = cli("balance", *arguments.split())
    assert shown.exit_code == 2
    assert advice in shown.stderr


def test_the_rows_and_a_plot_for_each_bet_are_saved(tmp_path):
    cli("balance", "under-over", "--edge", "5%", "--bet", "seven", "--out", tmp_path)
    rows = csv_rows((tmp_path / "under-over-balance.csv").read_text())
    assert list(rows[0].values())[:4] == ["seven", "4.7", "0.05", "exact"]
    assert (tmp_path / "under-over-balance-seven.png").read_bytes().startswith(b"\x89PNG")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.one_of(st.floats(), st.floats(-1, 1), st.text("0123456789.%-/e ", max_size=6)),
    st.one_of(st.none(), st.integers(), st.text("123 to,:-/single", max_size=7)),
)
def test_only_input_errors_come_out(edge, lock):
    with suppress(oddslab.InputError):
        assert "house edge" in repr(oddslab.balance("anchors-three", edge=edge, lock=lock))
