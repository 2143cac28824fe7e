import pytest

import oddslab
from oddslab.base.errors import InputError
from tests.support import DATA

FILES = DATA / "format-2"


def test_each_bet_ranks_the_strategies_by_its_house_edge(tmp_path):
    path = tmp_path / "five.toml"
    own = '[strategies]\nspread = [{ rethrow = "repeat" }]\nsixes = [{ rethrow = "face < 6" }]\n'
    path.write_text((FILES / "five-alike.toml").read_text() + own)
    frame = oddslab.tournament(path, rounds=2000, seed=1).to_frame()
    assert list(zip(frame["bet"], frame["strategy"], strict=True)) == [
        *(("five", name) for name in ("optimal", "sixes", "spread")),
        *(("run", name) for name in ("optimal", "spread", "sixes")),
    ]
    assert list(frame["exact"][::3]) == pytest.approx([0.033398507, 0.086167441])


def test_seats_play_a_files_strategies_against_each_other():
    held = oddslab.tournament(FILES / "pig.toml", goal=20, hold=8, method="exact")
    scores = held.to_frame().set_index(["strategy", "opponent"])["exact"]
    assert scores["optimal", "steady"] == pytest.approx(1 - scores["steady", "optimal"])
    assert scores["optimal", "steady"] > 0.6


def test_a_file_with_one_strategy_is_told_how_to_get_another():
    with pytest.raises(InputError, match=r"only steady.*two players.*under \[strategies\]"):
        oddslab.tournament(FILES / "pig.toml", goal=12, players=3)
