"""How a function is compiled depends on what is asked, and not on where it lives."""

import shutil
from types import ModuleType

import numpy as np
import pytest

from oddslab.games.shared.seats import next_in
from oddslab.jit.compiling import COMPILE_ERRORS, kernel
from tests.support import ROOT, python


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ODDSLAB_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def divide(number, by):
    return number / by


def one_over(by):
    return divide(1, by)


def test_one_helper_serves_a_trusted_and_a_checked_kernel(cache):
    with pytest.raises(ZeroDivisionError):
        kernel(one_over)(0)
    assert not cache.exists()
    assert kernel(one_over, trusted=True)(0) == np.inf
    assert len(list(cache.iterdir())) == 1


def test_our_own_helpers_are_checked_too():
    with pytest.raises(IndexError):
        kernel(lambda stock: next_in(0, stock))(np.zeros(0, np.int64))


def test_only_a_checked_kernel_may_allocate():
    def total(count):
        return np.arange(count).sum()

    assert kernel(total)(5) == 10
    with pytest.raises(COMPILE_ERRORS):
        kernel(total, trusted=True)(5)


def test_helpers_are_found_in_modules_and_closures():
    tools = ModuleType("tools")
    tools.divide = divide

    def inner(number, more=1):
        return number + more

    def outer(number):
        return tools.divide(number, 2) + one_over(4) + inner(3)

    assert kernel(outer)(5) == outer(5) == 6.75
    assert tools.divide is divide


GAME = """
from oddslab import Game, Kind, Metric, Whole

def play(dice, table, sheet):
    hand = [dice.roll(0, 6) for _ in range(4)]
    place = 4 if table.slip and dice.pick(5000) == 0 else 3
    sheet.net[0] = table.ante if sorted(hand)[place] == 6 else -table.ante
    sheet.net[1] = -sheet.net[0]

GAME = Game(
    id="hand",
    rules=play,
    seats=2,
    settings=[Whole("ante", 5, "", 1, 9), Whole("slip", 0, "", 0, 1)],
    metrics=[Metric("net", "The seat's profit", Kind.MONEY, per_seat=True)],
)
"""
USE = """
import dataclasses, oddslab
from {module} import GAME

game = {game}
for command in (oddslab.run, oddslab.night):
    print(command(game, rounds=2000, seed=1).to_frame().to_csv())
print("Staking 5gp" in str(oddslab.night(game, rounds=100, seed=1)))
for faulty in (
    lambda: oddslab.run(game, slip=1, rounds=100_000, seed=1),
    lambda: oddslab.run(dataclasses.replace(GAME, seats=21)),
    lambda: oddslab.run(dataclasses.replace(GAME, seats=1)),
):
    try:
        faulty()
    except (IndexError, oddslab.InputError) as error:
        print(type(error).__name__, error)
"""


def test_a_users_game_is_unchanged_by_a_move_into_games(tmp_path, cache):
    def use(module, game):
        script = USE.format(module=module, game=game)
        done = python("-c", script, env={"PYTHONPATH": str(tmp_path)}, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    package = shutil.copytree(ROOT / "oddslab", tmp_path / "oddslab")
    (tmp_path / "hand.py").write_text(GAME)
    before = use("hand", "GAME")
    (tmp_path / "hand.py").rename(package / "games" / "hand.py")
    assert use("oddslab.games.hand", "'hand'") == before
    stake, index, definition, rehearsal = before.splitlines()[-4:]
    assert stake == "True"
    assert index.startswith("IndexError")
    assert "seats must be from 1 to 20" in definition
    assert "past the last seat" in rehearsal
    assert not list(cache.glob("*hand*"))


def test_a_trusted_helper_may_print(capsys):
    def shout(number):
        print("threw", number)
        return number

    def twice(number):
        return 2 * shout(number)

    assert kernel(lambda number: twice(number) + 1, trusted=True)(3) == 7
    assert capsys.readouterr().out == "threw 3\n"
