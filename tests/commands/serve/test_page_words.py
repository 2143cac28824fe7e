"""What the screens say to someone who has no command line, without a browser."""

import html
import re

import pytest

import oddslab
from oddslab.base.errors import InputError
from oddslab.commands.serve.handlers import in_words
from oddslab.commands.serve.make.party_form import PartyForm
from oddslab.commands.serve.screens import SCREENS
from tests.commands.serve.test_questions import request_in

QUESTIONS = {name: ask for screen in SCREENS for name, ask in screen.questions.items()}
GENEROUS = """roll = "2d6"
[bets]
high = [
  { when = "total > 9", pays = "6 to 1" },
  { when = "total == 12", pays = "9 to 1" },
]
"""


def page_of(folder, panel, fields):
    return QUESTIONS[panel](request_in(folder, dict(f.split("=", 1) for f in fields.split("|"))))


def words_on(folder, panel, fields):
    try:
        page = re.sub("<code>.*?</code>|<[^>]*>", " ", page_of(folder, panel, fields))
    except InputError as error:
        return in_words(error)
    return " ".join(html.unescape(page).split())


@pytest.mark.parametrize(
    ("panel", "fields", "expected"),
    [
        ("odds", "game=mine.toml", "16.7% of each stake. Balance finds payouts"),
        ("odds", "game=mine.toml|loaded.who=table|loaded.d6.6=2", "stake with fair dice."),
        ("odds", "set.seven=5", "Settings: under 1; seven 5; over 1."),
        ("odds", "run.method=simulate|run.rounds=50", "50 rounds"),
        ("odds", "loaded.who=table|loaded.d6.6=50%", "give every face a percentage"),
        ("odds", "loaded.who=table|loaded.d6.6=1,5", "one plain number"),
        ("drinks", "game=sixes|drinks.dc=9", "Fill in Constitution"),
        ("drinks", "game=sixes|drinks.con=1,2", "Constitution has 2 modifiers"),
        ("crib", "game=pig|set.goal=20", "way to play Strategy"),
        ("offers", "game=pig", "use Explore"),
        ("balance-controls", "set.seven=x", "What Seven pays"),
        ("about", "game=under-over-peer", "Make my own version Print the card"),
        ("compared", "set.seven=5", "Bet Before Now"),
        ("balance-controls", "game=craps|set.field_twelve=3", "those in the game's file"),
    ],
)
def test_advice_names_what_the_page_has(panel, fields, expected, tmp_path):
    (tmp_path / "mine.toml").write_text(GENEROUS)
    words = words_on(tmp_path, panel, fields)
    assert expected in words
    assert not re.search("--[a-z]|'oddslab ", words)


def test_balance_allows_for_loaded_dice(tmp_path):
    (tmp_path / "mine.toml").write_text(GENEROUS)
    fields = "game=mine.toml|loaded.who=table|loaded.d6.6=2|night.plays=2"
    page = page_of(tmp_path, "offers", fields)
    # Of 49 ways, 10 has 5, 11 has 4 and 12 has 4, and each of those returns 7.
    assert f"from {1 - 7 * 13 / 49:.2%} to" in page and 'id="take-best"' in page
    assert page.count("--loaded table=1,1,1,1,1,2") == 2
    night = oddslab.night(tmp_path / "mine.toml", plays=2, loaded="table=1,1,1,1,1,2", rounds=9)
    assert f">{night.figure('ahead', 'player')['exact']:.2%}<" in page


def test_a_bet_without_a_price_has_no_evening_to_repeat(tmp_path):
    fields = "game=boxing|set.exchanges=2|set.a_hp=9|set.b_hp=9|balance.bet=draw|night.plays=2"
    page = page_of(tmp_path, "offers", fields)
    assert "oddslab balance" in page and "oddslab night" not in page


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        (GENEROUS, 'data-doubt="This line can never apply[^>]* data-part="bets.0.lines.1"'),
        (GENEROUS.replace("> 9", ">"), '"bets.0.lines.0" data-cause="This condition is unfin'),
        (GENEROUS.replace("9 to 1", "9 to"), '"bets.0.lines.1" data-cause="This payout is unfin'),
    ],
)
def test_a_warning_or_an_empty_box_is_marked_in_the_form(text, mark, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    version = request_in(tmp_path, {}).drafts.open("mine.toml").version
    assert re.search(mark, page_of(tmp_path, "make-odds", f"file=mine.toml|version={version}"))


@pytest.mark.parametrize("typed", ["dex=4 wis=-1", "Dex 4, Wis -1", "DEX: 4, wis-1"])
def test_skills_are_typed_as_on_a_character_sheet(typed, tmp_path):
    form = PartyForm("[characters]\nMira = {}\n", "", request_in(tmp_path, {}).drafts)
    assert "dex = 4, wis = -1" in form.filled({"characters.0.settings": typed})


def test_a_tables_csv_has_the_headers_that_are_shown(tmp_path):
    QUESTIONS["compared"](request := request_in(tmp_path, {"set.seven": "5"}))
    (shown,) = request.shelf.values()
    assert list(shown.csv_files[0][1]()[0]) == ["Bet", "Before", "Now", "Exact change"]
