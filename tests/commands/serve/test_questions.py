"""Explore's questions, without a browser."""

import html
import re
import shutil
import subprocess

import pytest

from oddslab.base.errors import InputError
from oddslab.base.progress import Cancelled, Progress, reporting_to
from oddslab.commands.serve.drafts import Drafts
from oddslab.commands.serve.explore.screen import SCREEN, game_menu
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.screen import Request
from oddslab.render.csv import as_csv
from tests.support import cli

AWKWARD = "-Tor's $HOME; `game` (1).toml"
GAME = 'roll = "2d6"\n[bets]\n"it\'s $7" = [{ when = "total == 7", pays = "4 to 1" }]\n'


def request_in(folder, fields, **others):
    return Request(Drafts(Folder(folder)), fields, Progress(), **others)


def words_of(command):
    """As a real shell reads it."""
    printed = subprocess.check_output(["sh", "-c", f"printf '%s\\0' {command}"], text=True)
    return printed.split("\0")[:-1]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("panel", "fields", "expected"),
    [
        (
            "odds",
            "game=pig|set.players=3|set.goal=30|strategy.all.hold-at=9|strategy.2=hold-at|"
            "strategy.2.hold-at=15|loaded.who=2|loaded.d6.6=5/2|run.rounds=2k|seed=7",
            "oddslab run pig --set players=3 --set goal=30 --strategy hold-at:9 --strategy "
            "hold-at:15 --strategy hold-at:9 --loaded 2=1,1,1,1,1,5/2 --rounds 2k --seed 7",
        ),
        ("odds", f"game={AWKWARD}", None),
        ("evening", f"game={AWKWARD}|night.bet=it's $7|night.stake=1gp 5sp|night.rounds=99", None),
        (
            "evening",
            "night.martingale=true|night.rotate=false|night.players=2|night.rounds=99|night.out=x",
            "oddslab night under-over --set players=2 --martingale --rounds 99 --seed 1",
        ),
        ("drinks", "game=sixes|drinks.con=-1, 2,0,0|drinks.strength=wine|drinks.rounds=99", None),
        ("crib", "game=pig|set.goal=20|solve.seat=2", None),
        ("round", "game=pig|set.goal=20|play.seed=5", "oddslab play pig --set goal=20 --seed 5"),
        ("round", "play.dice=3, 4", "oddslab play under-over --dice '3, 4' --seed 1"),
        ("rules", "set.seven=5|seed=3", "oddslab rules under-over --set seven=5"),
    ],
)
def test_the_command_repeats_the_answer(panel, fields, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / AWKWARD).write_text(GAME)
    request = request_in(tmp_path, dict(field.split("=", 1) for field in fields.split("|")))
    page = SCREEN.questions[panel](request)
    command = html.unescape(str(re.search("<code>(.*?)</code>", page)[1]))
    (shown,) = request.shelf.values()
    assert cli(*words_of(command)[1:], "--format", "csv").stdout == as_csv(shown.view.rows)
    assert command == (expected or command)
    assert [path.name for path in tmp_path.iterdir()] == [AWKWARD]


@pytest.mark.parametrize(
    ("panel", "game"), [("odds", "under-over"), ("evening", "under-over"), ("drinks", "sixes")]
)
def test_exact_figures_come_before_the_simulation(panel, game, tmp_path):
    early = []

    def show(page):
        early.append(page)
        request.progress.cancel()

    endless = {f"{command}.rounds": "1e15" for command in ("run", "night", "drinks")}
    request = request_in(tmp_path, {"game": game} | endless, early=show)
    with pytest.raises(Cancelled), reporting_to(request.progress):
        SCREEN.questions[panel](request)
    (first,) = early
    assert ">Exact" in first and ", seed 1." not in first


def test_the_drinks_are_for_as_many_players_as_the_page_shows(tmp_path):
    with pytest.raises(InputError, match="4"):
        SCREEN.questions["drinks"](request_in(tmp_path, {"game": "sixes", "drinks.con": "1,2"}))


def test_every_game_has_a_control_for_each_setting_and_strategy(tmp_path):
    names = [name for group in game_menu(request_in(tmp_path, {})).values() for name in group]
    assert {"pig", "craps"} < set(names)
    for name in names:
        request = request_in(tmp_path, {"game": name, "loaded.who": "table"})
        page, game = SCREEN.questions["controls"](request), request.drafts.game(name).value
        assert re.findall(r'name="set\.(\w+)"', page) == [s.name for s in game.settings]
        assert all(f'<option value="{s.name}"' in page for s in game.strategies)


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "mine.py"},
        {"game": "mine:game"},
        {"game": "../outside.toml"},
        {"game": "pig", "strategy.all": "mine:bold"},
    ],
)
def test_nothing_is_run_or_read_but_the_folders_game_files(fields, tmp_path, monkeypatch):
    (folder := tmp_path / "folder").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    (tmp_path / "outside.toml").write_text(GAME)
    (folder / "mine.py").write_text("raise SystemExit")
    with pytest.raises(InputError):
        SCREEN.questions["odds"](request_in(folder, fields))
