import json
import signal
import sys

import pytest

import oddslab
from oddslab.base import files
from oddslab.base.files import make_folder
from oddslab.commands.report import function as publishing
from oddslab.commands.report.folder import Folder
from tests.support import python

EARLIER = {"index.html": "old\n", "games/a/odds.csv": "a\n", "games/b/odds.csv": "b\n"}


@pytest.fixture
def place(tmp_path):
    Folder(tmp_path / "out").write(EARLIER, {})
    return tmp_path / "out"


def texts(place):
    files = (path for path in place.rglob("*") if path.is_file() and path.name != "manifest.json")
    return {path.relative_to(place).as_posix(): path.read_text() for path in files}


def test_what_is_left_of_an_earlier_report_is_cleared_away(place):
    Folder(place).write({"index.html": "new"}, {})
    assert texts(place) == {"index.html": "new"}
    assert not (place / "games").exists()


def test_other_files_and_edited_ones_are_kept(place):
    (place / "games/a/notes.txt").write_text("mine")
    (place / "games/b/odds.csv").write_text("edited")
    Folder(place).write({"index.html": "new"}, {})
    kept = {"games/a/notes.txt": "mine", "games/b/odds.csv": "edited"}
    assert texts(place) == {"index.html": "new", **kept}


@pytest.mark.parametrize("name", ["index.html", "claims.csv", "manifest.json", "plots"])
def test_someones_own_file_is_never_replaced(place, name):
    (place / name).write_text("mine")
    before = texts(place)
    with pytest.raises(oddslab.InputError, match=f"{name}, which oddslab did not write"):
        Folder(place).write({"index.html": "new", "claims.csv": "", "plots/a.png": b""}, {})
    assert texts(place) == before and (place / name).read_text() == "mine"


def test_changed_line_endings_are_not_an_edit(place):
    (place / "index.html").write_bytes(b"old\r\n")
    Folder(place).write({"index.html": "new"}, {})
    assert (place / "index.html").read_text() == "new"


def test_a_manifest_cannot_reach_outside_its_folder(place):
    (outside := place.parent / "mine.txt").write_text("old\n")
    manifest = json.loads((place / "manifest.json").read_text())
    for name in ("../mine.txt", str(outside)):
        manifest["files"][name] = manifest["files"]["index.html"]
    (place / "manifest.json").write_text(json.dumps(manifest))
    Folder(place).write({"index.html": "new"}, {})
    assert outside.exists()


def test_a_full_disk_leaves_the_earlier_report(place, monkeypatch):
    write = files._write_draft

    def until_full(draft, pieces, replacing):
        if replacing.name == "manifest.json":
            raise OSError(28, "No space left on device")
        return write(draft, pieces, replacing)

    monkeypatch.setattr(files, "_write_draft", until_full)
    with pytest.raises(oddslab.CannotFinish, match="no space left"):
        Folder(place).write({"index.html": "new"}, {})
    assert texts(place) == EARLIER


def test_a_file_in_the_way_is_found_before_the_work(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text("mine")
    monkeypatch.setattr(publishing, "make_parts", lambda *_: pytest.fail("the work began"))
    with pytest.raises(oddslab.InputError, match="Move that file"):
        oddslab.report("pig", out=tmp_path)


KILLED = """
import os, pathlib, signal, sys
from oddslab.base import files
from oddslab.commands.report.folder import Folder

steps = iter(range(int(sys.argv[2]), -1, -1))

def or_die(real):
    return lambda *given: real(*given) if next(steps) else os.kill(os.getpid(), signal.SIGKILL)

files._write_draft = or_die(files._write_draft)
for name in ("replace", "unlink"):
    setattr(pathlib.Path, name, or_die(getattr(pathlib.Path, name)))
Folder(pathlib.Path(sys.argv[1])).write({"index.html": "cut", "games/c/odds.csv": "cut"}, {})
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("step", range(11))
def test_a_report_killed_at_any_step_can_be_written_again(place, step):
    assert python("-c", KILLED, place, step).returncode == -signal.SIGKILL
    Folder(make_folder(place)).check(["index.html"], lambda name: True)
    Folder(place).write({"index.html": "new"}, {})
    assert texts(place) == {"index.html": "new"}
