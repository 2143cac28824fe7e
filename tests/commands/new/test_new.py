"""`new` starts a game file."""

import re

import oddslab
from tests.support import cli


def test_the_starter_runs_without_a_warning_and_is_never_overwritten(tmp_path):
    path = tmp_path / "new folder" / "mine.toml"
    assert cli("new", path).exit_code == 0
    result = cli("run", path, "--method", "exact", "--format", "csv")
    assert (result.exit_code, result.stderr) == (0, "")
    path.write_text("mine")
    result = cli("new", path, "--like", "craps")
    assert (result.exit_code, path.read_text()) == (2, "mine")


def test_new_copies_a_gallery_game(tmp_path):
    oddslab.new(tmp_path / "pot.toml", like="Bones")
    assert "Blackjack" in cli("rules", tmp_path / "pot.toml").stdout
    assert "Did you mean 'craps'" in cli("new", tmp_path / "x.toml", "--like", "crap").stderr
    assert not (tmp_path / "x.toml").exists()


def test_the_games_that_the_starter_points_to_can_be_copied(tmp_path):
    oddslab.new(tmp_path / "mine.toml")
    rows = re.findall(r"docs/\S+\.md +(.+)", (tmp_path / "mine.toml").read_text())
    assert len(rows) == 5
    for name in ", ".join(rows).split(", "):
        assert cli("new", tmp_path / f"{name}.toml", "--like", name).exit_code == 0
