"""Advice works when it is followed, and input is read as people write it."""

import io
import re
from fractions import Fraction

import pandas as pd
import pytest

import oddslab
from oddslab.base.errors import unknown
from oddslab.base.lines import read_line
from oddslab.base.numbers import read_number
from oddslab.catalog import all_games, find_game
from oddslab.commands.claims.statements import read_statement
from tests.support import cli, setup_of


def refusal(function, *arguments, **keywords):
    with pytest.raises((oddslab.InputError, oddslab.CannotFinish)) as caught:
        function(*arguments, **keywords)
    return str(caught.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dominoes", None),
        ("blackjack", "dice-blackjack"),
        ("pog", "pig"),
        ("liars-dice", "liar"),
        ("anchor", "anchors-three"),
        ("chukaluck", "chuck-a-luck"),
    ],
)
def test_only_a_near_name_is_suggested(typed, meant):
    assert (f"Did you mean '{meant}'" if meant else "Choose from") in refusal(find_game, typed)


def test_roulette_is_not_taken_for_rotation():
    assert "Did you mean" not in str(unknown("game", "roulette", ["rotation"]))


@pytest.mark.parametrize("name", ["chuck-a-luck", "Crown and Anchor"])
def test_anchors_three_answers_to_its_other_names(name):
    assert find_game(name).id == "anchors-three"


def test_a_round_without_end_is_not_sent_to_the_simulator():
    message = refusal(oddslab.run, "drinking-dice", loaded="table=1,0,0,0,0,0", method="exact")
    assert "too long to simulate" in message
    assert "Simulate it instead" in refusal(oddslab.night, "pig", method="exact")


@pytest.mark.parametrize("text", ["200", "1e3", "1,000", "2_50"])
def test_both_spellings_offered_for_a_bare_line_are_read(text):
    offered = re.search(r"Write (\S+) for American, or (\S+) for", refusal(read_line, text))
    size = read_number(text, "")
    assert [read_line(line) for line in offered.groups()] == [size / 100, size - 1]


def test_a_chance_is_a_line():
    assert [read_line(text) for text in ("35%", "33 1/3 %", "80%")] == [
        Fraction(13, 7),
        2,
        Fraction(1, 4),
    ]
    assert oddslab.line("35%", "70%").to_frame()["overround"][0] == 0.05
    for text in ("0%", "100%", "-35%", "+35%", "x%"):
        assert "as in 35%" in refusal(read_line, text)


def test_an_en_dash_is_a_minus():
    assert read_number("–1,000.5", "") == -1000.5
    assert (read_line("–400"), read_line("3–2")) == (Fraction(1, 4), Fraction(3, 2))
    assert read_statement("about –5.3%") == read_statement("about -5.3%")
    assert cli("line", "+200", "–400").exit_code == 0


@pytest.mark.parametrize("game", [game.id for game in all_games()])
def test_the_example_of_loaded_dice_suits_the_game(game):
    example = re.search(r"--loaded (1=\S+)", refusal(oddslab.cheat, game))
    assert setup_of(game, loaded=example[1]).loading


@pytest.mark.parametrize("reading", [{}, {"keep_default_na": False}, {"dtype": "string"}])
def test_saved_rows_can_be_passed_back(reading):
    methods = ("exact", "simulate")
    runs = [oddslab.run("under-over", method=method, rounds=500, seed=7) for method in methods]
    saved = pd.concat(run.to_frame()[:1] for run in runs).astype({"seed": float}).to_csv()
    rows = pd.read_csv(io.StringIO(saved), **reading).to_dict("records")
    for row, method, first in zip(rows, methods, runs, strict=True):
        cells = {name: row[name] for name in ("rounds", "seed", "settings", "strategy", "loaded")}
        again = oddslab.run(row["game"], method=method, **cells)
        assert again.to_frame().equals(first.to_frame())


def test_a_seed_that_a_float_has_rounded_is_refused():
    assert "lost digits" in refusal(oddslab.run, "pig", seed=float(2**64 + 1))


@pytest.mark.parametrize(
    ("con", "meant"), [("14,10,8,16", "2,0,-1,3"), ("14,10,7", "2,0,-2"), ("5,7,3", None)]
)
def test_scores_are_told_from_modifiers(con, meant):
    done = cli("drinks", "threshold", "--con", con, "--method", "exact", "--format", "csv")
    assert re.findall(r"look like scores.*give con as (\S+)\.", done.stderr) == [meant] * bool(
        meant
    )


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("game", [game.id for game in all_games() if game.best_play])
def test_optimal_is_offered_only_where_it_can_be_used(game, players):
    if "use optimal" in refusal(setup_of, game, {"players": players}, "best-reply"):
        assert setup_of(game, {"players": players}, "optimal").has_solved_strategy
    else:
        assert "cannot be worked out" in refusal(setup_of, game, {"players": players}, "optimal")
