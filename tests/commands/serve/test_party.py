"""The party's night: its form, and the screen in a real browser."""

import tomllib

import pytest
from playwright.sync_api import expect

import oddslab
from oddslab.base.errors import InputError
from oddslab.commands.new.function import starting_text
from oddslab.commands.serve.drafts import Drafts
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.make.filling import BeyondTheForm
from oddslab.commands.serve.make.party_form import PartyForm
from tests.browsing import PHONE, settled

STARTER = starting_text("party", "tonight.toml")
SMALL = '[characters]\nA = { purse = "9gp" }\n[[tables]]\ngame = "{}"\nplays = 2\n'


@pytest.fixture
def form(tmp_path):
    return lambda text=STARTER, name="tonight.toml": PartyForm(text, name, Drafts(Folder(tmp_path)))


def controls_of(form):
    """As the page sends them while nothing has been changed."""
    parts = [*form.characters, *(p for t in form.tables for p in (t.options, t.settings, *t.seats))]
    return {control.name.removeprefix("form."): text for part in parts for control, text in part}


def comments(text):
    return [line.partition("#")[2] for line in text.splitlines() if "#" in line]


def test_a_form_that_is_not_changed_changes_nothing(form):
    assert form().filled(controls_of(form())) == STARTER
    for game in oddslab.list().to_frame().game:
        text = SMALL.replace("{}", game)
        assert form(text).filled(controls_of(form(text))) == text


@pytest.mark.parametrize(("game", "bet"), [("under-over", "seven"), ("craps", "field")])
def test_a_player_chooses_among_the_games_bets(form, game, bet):
    assert bet in form(SMALL.replace("{}", game)).tables[0].seats[0].controls["bet"].choices


def test_the_controls_fill_in_the_file_and_its_comments_stay(form):
    changes = {
        "characters.0.name": 'Mira "the Bold"',
        "characters.1.con": "+3",
        "characters.1.settings": "Dex = 1, bonus=2",
        "tables.0.who.0.stop_win": "",
        "tables.0.who.1.plays": "false",
        "tables.0.settings.seven": "9/2",
        "tables.1.who.2.plays": "true",
        "tables.2.strength": "ale",
        "tables.2.who.0.plays": "false",
    }
    text = form().filled(controls_of(form()) | changes)
    data, mira = tomllib.loads(text), changes["characters.0.name"]
    assert list(data["characters"]) == [mira, "Tor", "Brother Odo"]
    assert data["characters"]["Tor"] == {
        "purse": "200gp",
        "con": 3,
        "settings": {"dex": 1, "bonus": 2},
    }
    first, second, third = data["tables"]
    assert first["who"] == {mira: {"bet": "seven"}, "Brother Odo": {"bet": "under"}}
    assert first["settings"] == {"seven": "9/2"}
    assert second["who"] == [mira, "Tor", "Brother Odo"]
    assert third == {"game": "sixes", "settings": {"laps": 3}, "who": ["Tor", "Brother Odo"]}
    # The last comment was on the strength, which is gone.
    assert comments(text)[: len(comments(STARTER)) - 1] == comments(STARTER)[:-1]


def test_the_buttons_add_move_and_remove(form):
    text = STARTER
    for button in ("characters.0.remove", "characters.add", "tables.2.up", "tables.0.remove"):
        text, _ = form(text).after(button)
    data = tomllib.loads(form(text, "nights/a.toml").after("tables.add.my.game.toml")[0])
    assert list(data["characters"]) == ["Tor", "Brother Odo", "Character 3"]
    assert [(table["game"], table.get("who")) for table in data["tables"]] == [
        ("sixes", None),
        ("killers", ["Tor"]),
        ("../my.game.toml", None),
    ]


def test_two_characters_cannot_share_a_name(form):
    with pytest.raises(InputError, match="same name"):
        form().filled({"characters.0.name": "tor"})


@pytest.mark.parametrize(
    "text",
    [
        "[characters",
        "characters = 3",
        "[characters]\nA = 3",
        "[characters]\nA = { Purse = 3 }",
        "tables = [3]\n[characters]",
        '[characters]\n[[tables]]\nwho = [""]',
        "[characters]\nA = {}\n[[tables]]\nwho = { A = 3 }",
    ],
)
def test_an_odd_file_is_left_to_the_text_editor(form, text):
    with pytest.raises(BeyondTheForm):
        form(text)


def test_a_night_is_planned_without_toml(page, bench):
    page.set_viewport_size(PHONE)
    page.goto("/party")
    page.get_by_label("Its name").fill("Harvest fair")
    page.keyboard.press("Enter")
    for left in (2, 1, 0):
        page.get_by_role("button", name="Remove the table").last.click()
        expect(page.locator(".visit")).to_have_count(left)
    page.get_by_label("Another game").select_option("cho-han")
    page.get_by_role("button", name="Add a table").click()
    expect(page.get_by_label("Plays")).to_be_focused()
    page.keyboard.type("3")
    page.get_by_label("Name", exact=True).first.fill("<b>Zed")
    page.get_by_role("group", name="<b>Zed").get_by_label("Own stake").fill("10%")
    page.get_by_role("checkbox", name="Tor").uncheck()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#said")).to_contain_text("Saved")
    expect(page.locator("#make-odds code")).to_have_text("oddslab party harvest-fair.toml --seed 1")
    settled(page)

    file = bench.folder / "harvest-fair.toml"
    assert tomllib.loads(file.read_text("utf-8"))["tables"] == [
        {"game": "cho-han", "plays": 3, "who": {"<b>Zed": {"stake": "10%"}, "Brother Odo": {}}}
    ]
    said = " ".join(repr(oddslab.party(file, seed=1)).split())
    assert all(lead in said for lead in page.locator(".lead").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_tables_game_may_not_be_outside_the_folder(page, bench):
    oddslab.new(bench.folder.parent / "far-away.toml")
    (bench.folder / "straying.toml").write_text(SMALL.replace("{}", "../far-away.toml"))
    page.goto("/party?file=straying.toml")
    expect(page.locator(".visit .problem")).to_contain_text("outside the workbench's folder")
