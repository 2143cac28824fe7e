"""Whatever befalls the cache of compiled code, the answer is right."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from pathlib import Path

import pytest
from numba.extending import intrinsic

from oddslab.jit import compiling
from oddslab.jit.fingerprint import fingerprint_of
from tests.support import ROOT, python

GAME = """
from oddslab import Game, Metric
from oddslab.games.shared.prize import prize

def play(dice, table, sheet):
    sheet.gold = prize(dice.roll(0, 1))

GAME = Game(id="gift", rules=play, trusted=True, metrics=[Metric("gold", "")])
"""
RUN = """
import oddslab
from oddslab.jit.compiling import _kernels

gold = oddslab.run("gift", rounds=10)._view.rows[0]["estimate"]
print(gold, "compiled" if any(k.stats.cache_misses for k in _kernels.values()) else "loaded")
"""


class Install:
    """A copy of the package with one more game, whose rules call a helper in another file."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        self.package = shutil.copytree(ROOT / "oddslab", folder / "oddslab")
        (self.package / "games" / "gift.py").write_text(GAME)
        self.set_prize("7 * face")

    def set_prize(self, amount):
        helper = self.package / "games" / "shared" / "prize.py"
        helper.write_text(f"def prize(face):\n    return {amount}\n")

    def run(self, **env):
        places = {"PYTHONPATH": str(self.folder), "ODDSLAB_CACHE_DIR": str(self.cache)}
        done = python("-c", RUN, env=places | env, cwd=self.folder)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    copy = Install(tmp_path_factory.mktemp("install"))
    with ThreadPoolExecutor(2) as pool:
        copy.first_runs = list(pool.map(lambda _: copy.run(), range(2)))
    return copy


def test_two_first_runs_at_once_leave_one_sound_file(install):
    assert [run.split()[0] for run in install.first_runs] == ["7.0", "7.0"]
    assert len(list(install.cache.iterdir())) == 1
    assert install.run() == "7.0 loaded"


def test_a_truncated_file_is_compiled_again_and_mended(install):
    (kernel,) = install.cache.iterdir()
    cut = kernel.read_bytes()[:-100]
    kernel.write_bytes(cut)
    assert install.run() == "7.0 compiled"
    assert kernel.read_bytes() != cut


def test_nothing_need_be_writable(install):
    # No one can make a folder inside a file, whereas permissions do not bind the superuser.
    nowhere = str(install.package / "version.py" / "home")
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), nowhere)
    before = set(install.folder.rglob("*"))
    assert install.run(ODDSLAB_CACHE_DIR="", PYTHONDONTWRITEBYTECODE="1", **homes) == "7.0 compiled"
    assert set(install.folder.rglob("*")) == before


def test_an_upgrade_of_a_helper_alone_is_noticed(install, tmp_path):
    upgraded = Install(tmp_path)
    upgraded.cache = shutil.copytree(install.cache, upgraded.cache)
    upgraded.set_prize("70 * face")
    assert upgraded.run() == "70.0 compiled"


@pytest.mark.parametrize(
    "source",
    [
        "used = VALUE",
        "used = (1, (2, VALUE))",
        "used = lambda step=VALUE: step",
        "used = (lambda kept: lambda: kept)(VALUE)",
        "used = IntEnum('Face', {'PIG': VALUE})",
        "used = intrinsic(lambda typing: VALUE)",
    ],
)
def test_the_fingerprint_follows_everything_that_is_compiled_in(source):
    def digest(value):
        names = {"IntEnum": IntEnum, "intrinsic": intrinsic, "__name__": "game"}
        exec(f"{source.replace('VALUE', value)}\ndef rules(): return used", names)
        return fingerprint_of(names["rules"]).digest

    assert digest("1") == digest("1") != digest("2")


def double(number):
    return 2 * number


def treble(number):
    return 3 * number


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Calls a trusted kernel as a new process would, and says where its code came from."""
    monkeypatch.setenv("ODDSLAB_CACHE_DIR", str(tmp_path / "cache"))

    def call(function=double):
        monkeypatch.setattr(compiling, "_kernels", {})
        compiled = compiling.kernel(function, trusted=True)
        assert compiled(7) == function(7)
        return "compiled" if compiled.stats.cache_misses else "loaded"

    return call


posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")


@posix
def test_the_cache_is_private_whatever_the_umask(start, tmp_path):
    umask = os.umask(0)
    try:
        assert [start(), start()] == ["compiled", "loaded"]
    finally:
        os.umask(umask)
    assert [path.stat().st_mode & 0o777 for path in sorted(tmp_path.rglob("*"))] == [0o700, 0o600]


@posix
@pytest.mark.parametrize("what", ["cache", "cache/*.kernel"])
@pytest.mark.parametrize("mode", [0o720, 0o702, 0o1777])
def test_nothing_is_loaded_that_others_can_write(start, tmp_path, what, mode):
    assert [start(), start()] == ["compiled", "loaded"]
    next(tmp_path.glob(what)).chmod(mode)
    assert start() == "compiled"


@posix
@pytest.mark.parametrize("what", ["cache", "cache/*.kernel"])
def test_nothing_is_loaded_that_another_user_owns(start, tmp_path, monkeypatch, what):
    assert [start(), start()] == ["compiled", "loaded"]
    theirs = next(tmp_path.glob(what)).stat().st_ino

    # Only the superuser can give a file away, so the system is made to report another owner.
    def with_another_owner(real):
        def status(*arguments, **keywords):
            found = real(*arguments, **keywords)
            if found.st_ino != theirs:
                return found
            return os.stat_result((*found[:4], found.st_uid + 1, *found[5:]))

        return status

    monkeypatch.setattr(os, "stat", with_another_owner(os.stat))
    monkeypatch.setattr(os, "fstat", with_another_owner(os.fstat))
    assert start() == "compiled"


@posix
def test_a_shared_folder_that_was_chosen_is_left_alone(start, tmp_path):
    (shared := tmp_path / "cache").mkdir()
    shared.chmod(0o777)
    start()
    assert (shared.stat().st_mode & 0o777, list(shared.iterdir())) == (0o777, [])


@pytest.mark.skipif(sys.platform != "linux", reason="the usual folder is elsewhere")
def test_the_usual_folder_is_made_private_and_used(start, tmp_path, monkeypatch):
    monkeypatch.delenv("ODDSLAB_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (usual := tmp_path / "oddslab").mkdir()
    usual.chmod(0o775)
    assert [start(), start()] == ["compiled", "loaded"]
    assert usual.stat().st_mode & 0o777 == 0o700


def test_one_kernel_cannot_pass_for_another(start, tmp_path):
    start(double), start(treble)
    doubling, trebling = sorted(tmp_path.glob("cache/*.kernel"))
    trebling.replace(doubling)
    assert start(double) == "compiled"


def test_what_a_killed_process_was_writing_is_cleared_away(start, tmp_path, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_, **__: None)
        start()
    (draft,) = (tmp_path / "cache").iterdir()
    os.utime(draft, (0, 0))
    assert start() == "compiled"
    assert [path.suffix for path in (tmp_path / "cache").iterdir()] == [".kernel"]
