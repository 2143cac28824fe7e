"""`list` names the games."""

from oddslab.gamefiles.gallery import gallery_ids
from tests.support import cli, csv_rows


def test_list_includes_the_gallery():
    rows = csv_rows(cli("list", "--format", "csv").stdout)
    assert [row["game"] for row in rows if row["source"] == "gallery"] == gallery_ids()


def test_copies_are_not_listed_as_games_but_the_list_says_what_has_none():
    games = [row["game"] for row in csv_rows(cli("list", "--format", "csv").stdout)]
    assert len(games) == len(set(games))
    advice = " ".join(cli("list").stdout.split()).partition("copy any game but")[2]
    assert "liar" in advice and "torret" not in advice
