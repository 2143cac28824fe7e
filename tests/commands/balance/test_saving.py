"""`write` keeps what it did not mean to change, and writes nothing that it has not checked."""

import sys
from unicodedata import normalize

import pytest

import oddslab
from oddslab.commands.balance import saving

GAME = """# Le café
roll\u00a0= "2d6"
[bets]
dé = [{
  when = "total == 7",
  pays = "3 to 1",  # payé
}]"""
STYLES = {
    "plain": lambda text: text.encode(),
    "marked": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "utf-16-le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "unmarked": lambda text: text.encode("utf-16-le"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "accents-apart": lambda text: normalize("NFD", text).encode(),
}


@pytest.fixture
def game(tmp_path):
    (path := tmp_path / "game.toml").write_bytes(GAME.encode())
    return path


@pytest.mark.parametrize("style", STYLES)
def test_only_the_payout_changes(style, game):
    game.write_bytes(STYLES[style](GAME))
    oddslab.balance(game, edge=0, write=game)
    assert game.read_bytes() == STYLES[style](GAME.replace("3 to 1", "5 to 1"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")
def test_the_mode_and_a_link_are_kept(game):
    game.chmod(0o660)
    (link := game.with_name("link.toml")).symlink_to(game)
    oddslab.balance(link, edge=0, write=link)
    assert link.is_symlink() and b"5 to 1" in game.read_bytes()
    assert game.stat().st_mode & 0o777 == 0o660


def test_a_read_only_file_is_left_alone(game):
    game.chmod(0o444)
    with pytest.raises(oddslab.InputError, match="read-only"):
        oddslab.balance(game, edge=0, write=game)
    assert game.read_bytes() == GAME.encode()


@pytest.mark.parametrize("name", ["game.toml", "new/game.toml"])
@pytest.mark.parametrize(
    ("rewritten", "cause"),
    [
        (GAME.replace("3 to 1", "4 to 1"), "an edge of 16.67%, not 0"),
        (GAME.replace("dé =", "other ="), "other bets"),
        (GAME.replace("when", "if"), "would not load"),
    ],
    ids=["edge", "bets", "unreadable"],
)
def test_a_wrong_rewriting_touches_nothing(rewritten, cause, name, game, monkeypatch):
    monkeypatch.setattr(saving, "with_payouts", lambda *_: rewritten)
    with pytest.raises(oddslab.CannotFinish, match=f"Nothing was written.*{cause}"):
        oddslab.balance(game, edge=0, write=game.parent / name)
    assert list(game.parent.iterdir()) == [game] and game.read_bytes() == GAME.encode()
