"""`new --like` copies built-in games, and each copy has the odds of its original."""

import pytest

import oddslab
from oddslab.catalog import all_games, copied_games, find_game, text_to_copy
from oddslab.exact.budget import THOROUGH
from oddslab.gamefiles import game_from_text
from oddslab.gamefiles.copies import why_no_copy
from oddslab.gamefiles.game import unused_parts
from oddslab.games.shared.credits import HANDBOOK, REID
from oddslab.model.exact_values import exact_means
from oddslab.simulate.narrated_round import narrate_round
from tests.support import assert_near, cli, odds_of, scripted, setup_of

COPIED = [game.id for game in copied_games()]
TOO_LARGE_TO_SOLVE = ("pig-slop", "rotation")

# The game, the metrics compared, and settings that the copy and the built-in game share.
CASES = [
    ("anchors-three", "house_edge chance", "single=2 double=3 triple=10"),
    ("buck", "lose", "players=3 goal=7"),
    ("cho-han", "house_edge chance", "commission=0.05"),
    ("drinking-dice", "gulps shots", None),
    ("mariner", "win net", "players=3"),
    ("one-hundred", "win net bust", "players=3 goal=98"),
    ("pig", "win net turns", "players=3 goal=10"),
    ("pig-slop", "win net", "players=2"),
    ("rotation", "win lose score drinks", "players=2"),
    ("sixes", "drinks", "players=3 laps=4 tankards=6 fill=0.5"),
    ("thief", "lose drinks", "players=3"),
    ("threshold", "drinks", "players=3 laps=2 dice=3"),
    ("torret", "win net", "players=5 laymen=1"),
    ("twenty-one-aces", "picks pays drinks", "players=3"),
    ("under-over", "house_edge chance", "under=1.5 seven=3 over=2"),
    ("under-over-peer", "net", "pairs=3 sevens=2"),
]
METRICS = {game_id: metrics.split() for game_id, metrics, _ in CASES}


def copy(game_id, old="", new=""):
    text = text_to_copy(game_id)
    assert old in text
    return game_from_text(text.replace(old, new), f"{game_id}.toml")


def solved(game, settings=None, strategy=None):
    return exact_means(setup_of(game, settings, strategy), THOROUGH)


def wanted(game_id, settings=None, strategy=None):
    """The built-in game's exact values, under the names that its copy gives them."""
    values = solved(game_id, settings, strategy)
    assert set(METRICS[game_id]) <= {metric for metric, _ in values}
    values = {key: value for key, value in values.items() if key[0] in METRICS[game_id]}
    if game_id == "under-over-peer":
        return {("house_edge", bet): -net for (_, bet), net in values.items()}
    if game_id == "drinking-dice":
        gulps, shots = values["gulps", "table"], values["shots", "table"]
        return {("drinks", "table"): gulps, ("shots", "turn"): shots}
    return values


def assert_same(found, values):
    for key, value in values.items():
        assert float(found[key]) == pytest.approx(float(value), abs=1e-9), key


def test_every_copy_is_compared():
    assert sorted(COPIED) == sorted(METRICS)


@pytest.mark.parametrize("game_id", COPIED)
def test_a_copy_has_the_odds_of_its_original(game_id):
    given, values = copy(game_id), wanted(game_id)
    if game_id not in TOO_LARGE_TO_SOLVE:
        assert_same(solved(given), values)
    figures = odds_of(given, rounds=100_000, method="simulate").figures
    for key, value in values.items():
        assert_near(figures[key].estimate, value, label=key)

    setup = setup_of(given)
    assert not unused_parts(setup) and not setup.remark
    assert given.name == find_game(game_id).name
    books = [book for book in (HANDBOOK, REID) if book in find_game(game_id).credit]
    assert books and all(book in " ".join(setup.how_to_play) for book in books)
    story = narrate_round(setup, 1)
    assert scripted(given, story.dice).lines == story.lines


@pytest.mark.parametrize(("game_id", "settings"), [(c[0], c[2]) for c in CASES if c[2]])
def test_with_other_settings(game_id, settings):
    assert_same(solved(copy(game_id), settings), wanted(game_id, settings))


@pytest.mark.parametrize(
    ("game_id", "in_the_copy", "built_in"),
    [
        ("drinking-dice", ("double_three=2",), ("modified=true",)),
        ("mariner", ("players=2 stand=10",), ("players=2", "stand-on:10")),
        ("one-hundred", ("stand=93", "chase"), ("", "chase:93")),
        ("one-hundred", ("players=2", "optimal"), ("players=2", "optimal")),
        ("pig", ("goal=30 hold=12",), ("goal=30", "hold-at:12")),
        ("pig", ("goal=20", "optimal"), ("goal=20", "optimal")),
        ("thief", ("players=3 stand=54", "hunt"), ("players=3", "hunt:54")),
        ("under-over-peer", ("sevens=0",), ("sevens=0",)),
    ],
)
def test_with_choices_that_the_copy_names_differently(game_id, in_the_copy, built_in):
    assert_same(solved(copy(game_id), *in_the_copy), wanted(game_id, *built_in))


def test_the_changes_that_comments_suggest():
    buck = copy("buck", '"pass", label = "little', '"again", label = "little')
    small = "players=3 goal=7"
    assert_same(solved(buck, small), wanted("buck", f"{small} little_buck_continues=true"))
    before, comment, after = text_to_copy("twenty-one-aces").partition("in the next three.")
    aces = game_from_text(before + comment + after.replace('"pass"', '"again"', 3), "aces.toml")
    assert_same(solved(aces), wanted("twenty-one-aces", "turn=while-aces"))


@pytest.mark.parametrize("like", ["mariner", "MARINER", "Ship Captain and Crew"])
def test_a_built_in_game_is_copied_by_any_of_its_names(tmp_path, like):
    oddslab.new(tmp_path / "mine.toml", like=like)
    assert find_game(tmp_path / "mine.toml").name == "Mariner"


@pytest.mark.parametrize("game_id", [game.id for game in all_games() if game.id not in COPIED])
def test_a_game_with_no_copy_says_why(tmp_path, game_id):
    result = cli("new", tmp_path / "mine.toml", "--like", game_id)
    assert result.exit_code == 2 and not list(tmp_path.iterdir())
    assert f"since {why_no_copy(game_id)}. " in " ".join(result.stderr.split())


def test_a_new_built_in_game_needs_no_reason():
    assert why_no_copy("ladder") == "nobody has written it as one yet"
    assert "neighbours" in why_no_copy("killers")
