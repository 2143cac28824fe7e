import pytest

import oddslab
from tests.support import DATA

FILES = DATA / "format-2"


def test_each_bet_is_solved_for_its_own_edge(tmp_path):
    solution = oddslab.solve(FILES / "five-alike.toml", out=tmp_path)
    edges = solution.to_frame().set_index("subject")["exact"]
    assert edges.to_dict() == pytest.approx({"five": 0.033398507, "run": 0.086167441})
    assert list(solution.policy().columns) == ["bet", "dice", "rethrows", "move"]
    assert (tmp_path / "five-alike-solve-policy.csv").exists()


def test_a_lower_edge_is_a_gain_and_a_bet_without_choices_is_left_out():
    frame = oddslab.solve(FILES / "war.toml", strategy="timid").to_frame()
    assert list(frame["subject"]) == ["main", "main"]
    assert list(frame["gain"]) == pytest.approx([0, 0.036977492 - 0.028771338])


def test_the_best_reply_for_a_bet_knows_the_loaded_dice():
    solution = oddslab.solve(FILES / "hog.toml", loaded="table=5,1,1,1,1,1")
    assert list(solution.policy()["move"]) in (["throw with n = 1"], ["throw with n = 2"])
    edges = solution.to_frame().set_index("plays")["exact"]
    assert edges["best-reply"] == pytest.approx(1 - 2 / 9)
    assert edges["optimal"] == pytest.approx(1 - 20 / 32 / 9)


def test_the_best_reply_is_shown_where_optimal_does_not_exist():
    solution = oddslab.solve(FILES / "pig.toml", goal=12, hold=6, players=3)
    assert "optimal exists only for two players" in " ".join(str(solution).split())
    assert list(solution.to_frame()["plays"]) == ["steady", "best-reply"]
    assert len(solution.policy())


def test_a_report_shows_best_play_for_bets_and_for_seats(tmp_path):
    files = [FILES / "blackjack.toml", FILES / "bones.toml"]
    oddslab.report(files, rounds=2000, seed=1, out=tmp_path)
    pages = {p.parent.name: p.read_text() for p in tmp_path.glob("games/*/index.md")}
    assert "otherwise surrender" in pages["blackjack"]
    assert "Best play in seats 2 and 3" in pages["bones"]


def test_the_files_strategies_are_still_compared_where_best_play_would_never_end(tmp_path):
    path = tmp_path / "stall.toml"
    path.write_text("""
roll = "d6"
[turns]
players = 2
lines = [
  { when = "seat == 1", result = "pass" },
  { option = "wait", next = "wait" },
  { option = "risk", next = "risk" },
]
[stages.wait]
lines = [{ result = "again" }]
[stages.risk]
roll = "d6"
lines = [{ when = "total == 6", result = "win" }, { result = "out" }]
[strategies]
bold = [{ take = "risk" }]
""")
    solution = oddslab.solve(path, strategy="bold")
    assert "never to let the round end" in " ".join(str(solution).split())
    assert solution.to_frame()["exact"][0] == pytest.approx(5 / 6)


def test_a_setting_that_could_be_a_list_is_remarked_on():
    solution = oddslab.solve("pig", goal=5, ante="1,500", rounds=100, seed=1)
    assert "is read as one number" in str(solution)
