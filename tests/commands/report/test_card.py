"""A table card is all that it takes to run a game."""

import html
import re
from dataclasses import replace

import pytest

import oddslab
from oddslab.catalog import all_games, find_game
from oddslab.commands.report.card import card_page
from oddslab.commands.report.measured_game import LineChances
from oddslab.commands.report.offers import offers_of
from oddslab.commands.rules.pay_rows import pays
from oddslab.gamefiles import FileGame
from oddslab.model.settings import Choice, Flag, Whole
from oddslab.model.setup import set_up
from tests.steps.games import PIG as PIG_IN_STEPS
from tests.support import DATA, ROOT

GALLERY = sorted((ROOT / "oddslab/gamefiles/gallery").glob("*.toml"))
STORED = [path for path in sorted(DATA.glob("format-?/*.toml")) if path.stem != "claims"]
BUILT_IN = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)


def words(page):
    shown = re.sub(r"<span [^>]*hidden>.*?</span>", "", page.partition("<main")[2])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", shown)).split())


def card(game, settings=None, crib=None):
    return words(card_page(set_up(find_game(game), settings), crib))


def another_value(setting, usual):
    if isinstance(setting, Flag):
        return [not usual]
    if isinstance(setting, Choice):
        return [choice for choice in setting.choices if choice != usual]
    if isinstance(setting, Whole):
        return [setting.default + 1]
    return {"a money line": ["+1234"], "dice notation": ["2d4"]}.get(setting.allowed, ["0.25"])


@BUILT_IN
def test_every_setting_shows_on_the_card(game):
    usual = set_up(game)
    page = card_page(usual, [])
    assert not re.search(r"<script|<link rel=\"style|src=", page)
    # How often a throw leaves the table is a fact about the players, and no rule.
    for setting in (setting for setting in game.settings if setting.name != "spill"):
        for value in another_value(setting, usual[setting.name]):
            changed = card_page(set_up(game, {setting.name: value}), [])
            assert words(changed) != words(page), f"{setting.name}={value}"


@pytest.mark.parametrize(
    "name",
    [name for name in (*all_games(), *GALLERY, *STORED) if find_game(name).bets],
    ids=lambda name: find_game(name).id,
)
def test_rules_never_repeat_a_payout_that_can_change(name):
    game = find_game(name)
    setup = set_up(game)
    # A stored file's summary is its author's, and may say anything.
    rules = " ".join([game.summary * (name not in STORED), *setup.how_to_play])
    spoken = r"even money|evens|stake back|\breturn|\bpush|(half|twice|double) (the stake|it)\b"
    # Without a bank, the double loss on a 7 is a rule that no setting or editor changes.
    assert bool(re.search(spoken, rules, re.I)) == (game.id == "under-over-peer")
    for line in (line for bet in setup.bets for line in bet.lines if line.profit != -1):
        assert not re.search(rf"(?<![\d.]){re.escape(pays(line))}(?!\d)", rules)
    paying = {line.setting for bet in setup.bets for line in bet.lines}
    if isinstance(game, FileGame):
        paying = {s for lines in game.settings_paid(setup).values() for own in lines for s in own}
    for setting in (setting for setting in game.settings if setting.name in paying):
        changed = set_up(game, {setting.name: another_value(setting, setup[setting.name])[0]})
        assert changed.how_to_play == setup.how_to_play


def test_boxings_card_has_the_fighters_and_the_length_of_a_period():
    shown = card("boxing", "a_hp=45 b_attack=-1 exchanges=8 periods=4 a_line=-345")
    assert "Fighter A has 45 hit points, +4 to attack and armor 14, and deals d3+2" in shown
    assert "Fighter B has 60 hit points, -1 to attack and armor 15" in shown
    assert "4 periods of a minute, and a period is 8 exchanges" in shown
    assert "Fighter A wins -345" in shown


def test_a_suggested_line_is_the_longest_that_pays_nine_tenths_of_the_fair_profit():
    setup = set_up(find_game("boxing"))
    chances = {bet.name: [0.2, *[0] * (len(bet.lines) - 2), 0.8] for bet in setup.bets}
    chances["over"], chances["under"] = [0.87, 0.13], [0.13, 0.87]
    exact, estimated = (
        {o.names: pays(o.bet.lines[0]) for o in offers_of(setup, LineChances(chances, rounds))}
        for rounds in (0, 400)
    )
    # The fair lines are +400, -669.2 and +669.2. From 400 rounds, 20% may be 23.92%.
    assert (exact["draw"], exact["over"], exact["under"]) == ("+360", "-745", "+600")
    assert (exact["a"], exact["b"], estimated["draw"]) == ("+200", "-400", "+285")


def test_no_line_is_suggested_for_what_cannot_happen():
    shown = card("boxing", "a_hp=1000 b_hp=1000 exchanges=1")
    assert "No line is offered on knockout, decision, over and under" in shown
    assert shown.count("(suggested line)") == 1


@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        ("seven=4.5", "9 to 2"),
        ("seven=20/69", "20 to 69"),
        ("seven=1250", "1,250 to 1"),
        ("seven=4.12345", "4.12345 to 1"),
    ],
)
def test_a_payout_is_never_rounded(settings, printed):
    assert f"a total of 7 {printed} over" in card("under-over", settings)


def test_a_game_without_a_bank_has_its_shares():
    shown = card("under-over-peer", "pairs=2")
    assert "under a total of 2 to 6 3 to 2 a total of 7 loses 2 × the stake" in shown
    assert "seven a total of 7 8 to 1" in shown
    # Its rules state the shares, so nothing on the card may be open to the editor.
    assert "data-field=" not in card_page(set_up(find_game("under-over-peer")))


def test_there_is_a_crib_just_where_there_are_choices():
    assert "Crib" not in card("torret") + card("snake-eyes")
    assert "Send the Inquisition" in card("torret", "inquisition=true")
    crib = oddslab.solve("one-hundred", seat=3, goal=30, rounds=1000)
    shown = card("one-hundred", "goal=30").partition("Seat 3 ")[2].partition(" Seat 4")[0]
    assert shown and shown in " ".join(str(crib).replace("•", "").split())


def test_a_report_has_the_same_cards(site):
    for name, settings in [("pig", "goal=30"), ("under-over", None), ("drinking-dice", None)]:
        assert words((site / f"games/{name}/card.html").read_text("utf-8")) == card(name, settings)


def test_a_python_game_has_its_settings_and_its_crib():
    game = replace(PIG_IN_STEPS, how_to_play=["Race to the goal."])
    shown = card(game, "goal=10")
    assert re.search(r"Race to the goal\. At this table .*: 10\. .*Crib", shown)
    game = replace(game, how_to_play=lambda setup: f"Race to {setup['goal']}.")
    assert "Race to 10. Crib" in card(game, "goal=10")
    assert "not written down" in card(replace(game, how_to_play=()), "goal=10", [])


def test_a_files_strategy_is_the_crib_where_best_play_is_out_of_reach():
    shown = card(DATA / "format-2/pig.toml", "players=3 goal=12 hold=7")
    assert "Hold if the run plus the throw is at least 7" in shown


def test_a_crib_speaks_as_the_rules_do_and_keeps_the_house_edge_from_the_players():
    shown = card(ROOT / "oddslab/gamefiles/gallery/dice-blackjack.toml")
    assert "At “open”, when the player's count is at most 9: hit." in shown
    assert "simpler than best play" in shown
    assert not re.search(r"edge|%|\bmine\b|\btheirs\b", shown)


def test_seats_whose_advice_is_the_same_share_a_crib():
    shown = card("pig")
    assert shown.count("At the start, hold at") == 1 and "Seat 2" not in shown


def test_a_last_row_that_pays_on_anything_else_is_not_contradicted(tmp_path):
    path = tmp_path / "rest.toml"
    path.write_text(
        'roll = "d6"\n[bets]\nrest = [{ when = "total < 5", result = "lose" }, { pays = "1 to 1" }]'
    )
    assert card(path).lower().count("anything else") == 1


def test_a_markdown_page_links_to_its_card(site):
    assert "(card.html)" in (site / "games/pig/index.md").read_text("utf-8")
