from dataclasses import replace
from functools import cache

import pytest

from oddslab.base.progress import SILENT
from oddslab.commands.report.assumptions import sample_note, table_of
from oddslab.commands.report.best_table import Standing, best_table
from oddslab.commands.report.compared_edges import edges
from oddslab.commands.report.compared_pace import drinks, lengths
from oddslab.commands.report.compared_seats import seats
from oddslab.commands.report.csv_key import meaning_of
from oddslab.commands.report.length import length_of
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.solve.solving import solve_seat
from oddslab.render.view import Table, Text
from oddslab.simulate.effort import read_effort
from oddslab.simulate.odds import measure
from tests.support import csv_rows, setup_of

EFFORT = read_effort(60_000, seed=1)


@cache
def summary(game, settings=None, *, timed=False, best=False):
    odds = measure(setup_of(game, settings), replace(EFFORT, rounds=500))
    solutions = solve_seat(odds.setup, 0, EFFORT) if best and odds.setup.game.best_play else []
    return GameSummary(
        odds,
        length_of(odds, EFFORT) if timed else None,
        best=best_table(odds, solutions, EFFORT, SILENT) if best else None,
        sample_note=sample_note(odds, EFFORT, SILENT),
    )


def words(section):
    return " ".join(block.text for block in section.blocks if isinstance(block, Text))


def tables(section):
    return [block.rows for block in section.blocks if isinstance(block, Table)]


def test_what_the_rulebooks_fix_leads_and_the_bout_is_a_sample():
    tile, section = edges([summary("boxing"), summary("under-over"), summary("under-over-peer")])
    assert tile.figure == "16.67%" and "Boxing" not in tile.answer
    fixed, sample = tables(section)
    assert [row[0] for row in fixed] == ["Under and Over Seven"]
    assert {row[0] for row in sample} == {"Boxing (sample bout)"}
    assert "from 21.87% to -12.43%" in words(section)
    assert "1 player on Under, 1 on Over and 1 on Seven" in words(section)
    rows = section.csv_files["edges"]
    assert {(row["game"], row["sample"]) for row in rows} == {
        ("under-over", False),
        ("boxing", True),
    }
    assert "Boxing (sample bout)" in edges([summary("boxing")])[0].answer


def test_the_headline_on_seats_is_for_the_best_play_known():
    liar = summary("liar", best=True)
    assert liar.best.standing is Standing.UNBEATEN
    # These two thresholds doubt the very same claims.
    assert liar.best.odds.setup.strategy_text in ("odds:0.2", "odds:0.3")
    tile, section = seats([liar, summary("cho-han")])
    assert "4 players and the best play known" in tile.answer
    assert "33.64% of the time, against 17.20%" in tile.answer
    assert "only a simple rule, chosen to suit seat 1" in tile.answer
    assert tables(section)[1][0][-2:] == ("seat 4: 33.46%", "seat 2: 16.95%")
    assert "No seats to compare: Cho-Han." in words(section)
    row = section.csv_files["seats"][1]
    assert (row["exact"], row["best_exact"]) == pytest.approx((0.1695, 0.1720), abs=1e-4)


def test_seats_that_are_even_only_under_poor_play_are_not_called_even():
    tile, section = seats([summary("one-hundred", "players=2", best=True)])
    assert tile.figure == "1 of 1" and "2 players and optimal play: seat 2 wins" in tile.answer
    assert tables(section)[1][0][-1] == "exactly even"


def test_a_search_that_does_not_settle_says_so():
    slop = summary("pig-slop", "players=3", best=True)
    assert slop.best.standing is Standing.UNSETTLED
    assert "was beaten by another" in words(seats([slop])[1])


def test_no_seat_is_favoured_within_the_error():
    solved = summary("torret")
    assert seats([solved])[0].figure == "1 of 1"
    tile, section = seats([replace(solved, odds=replace(solved.odds, exact={}))])
    assert tile.figure == "0 of 1" and "Too close to call: Torret (4 players" in words(section)


def test_drinks_are_compared_by_the_hour_whatever_the_laps():
    games = [summary(game, timed=True) for game in ("three-man", "drinking-dice", "buck")]
    for laps in (1, 5):
        tile, section = drinks([*games, summary("threshold", f"laps={laps}", timed=True)])
        # 600 throws of 3.5 drinks, among 4; and 600 of 0.1361, among 4 who take turns.
        assert [row[2] for row in tables(section)[0]] == ["525", "289", "20.4"]
    assert tile.answer.startswith("Threshold, with 4 players and our 5 laps")
    assert "6 seconds a throw" in tile.answer and "Buck Dice has no drinks" in words(section)
    assert section.csv_files["drinks"][0]["hourly_exact"] == pytest.approx(525)


def test_laps_are_ours_only_until_they_are_set():
    assert table_of(setup_of("sixes", "players=3")) == "3 players, our 10 laps"
    assert table_of(setup_of("sixes", "laps=2")) == "4 players, 2 laps"


def test_no_game_is_missing_from_the_lengths():
    games = [summary("three-man", timed=True), summary("cho-han", timed=True), summary("torret")]
    _, section = lengths(games)
    assert tables(section)[0][0][:3] == ("Three Man", "5 players, our 5 laps", "150.0")
    assert "one throw: Cho-Han." in words(section) and "counted: Torret." in words(section)
    row = section.csv_files["lengths"][0]
    assert (row["players"], row["laps"], round(row["seconds"])) == (5, 5, 900)
    assert row["from_low"] <= row["from"] <= row["from_high"] < row["to"]


def test_every_column_of_every_csv_file_is_in_its_pages_key(site):
    for path in site.rglob("*.csv"):
        key = (path.parent / "index.md").read_text("utf-8").partition("## Key to the data")[2]
        named = {name for line in key.split("\n| ") for name in line.split(" | ")[0].split(", ")}
        for column in csv_rows(path.read_text("utf-8"))[0]:
            assert meaning_of(path.stem, column), (path.name, column)
            assert column in {name.replace("\\", "") for name in named}, (path.name, column)


def test_a_games_page_leads_with_the_best_play_and_names_the_other(site):
    page = (site / "games/pig/index.md").read_text("utf-8")
    first, second = page.partition("## In short")[2].split("\n- ")[1:3]
    assert first.startswith("With optimal play in every seat, seat 1 wins")
    assert second.startswith("With holding at 20, seat 1 wins")


def test_a_rulings_rows_hold_both_columns_of_its_table(site):
    row = csv_rows((site / "games/drinking-dice/rulings.csv").read_text("utf-8"))[0]
    assert (row["metric"], float(row["as_ruled"]), float(row["exact"])) == ("gulps", 29 / 16, 1.5)
