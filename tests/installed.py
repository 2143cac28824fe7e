"""Installs oddslab in an empty environment, and uses it there: `python -m tests.installed [SPEC]`.

SPEC is anything that pip installs, such as a git URL. By default it is this checkout's wheel.
"""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]


def check(spec, place):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def call(*words):
        return subprocess.check_output(words, cwd=place, env=environment, text=True)

    if spec is None:
        call(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
        (spec,) = place.glob("*.whl")
    venv.create(place / "venv", with_pip=True)
    scripts = place / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python, oddslab = scripts / "python", scripts / "oddslab"
    call(python, "-m", "pip", "install", "--quiet", spec)

    package = Path(call(python, "-c", "import oddslab; print(oddslab.__path__[0])").strip())
    assert package.resolve().is_relative_to(place.resolve())
    assert (package / "py.typed").exists()
    assert (package / "gamefiles/copies/liar.txt").exists()
    assert call(python, "-m", "oddslab", "--version") == call(oddslab, "--version")

    games = [row["game"] for row in json.loads(call(oddslab, "list", "--format", "json"))]
    in_gallery = {file.stem for file in (ROOT / "oddslab/gamefiles/gallery").glob("*.toml")}
    assert in_gallery and in_gallery < set(games)
    call(oddslab, "new", "starter.toml")
    call(oddslab, "new", "house.toml", "--like", "torret")
    call(oddslab, "rules", "house.toml")
    call(oddslab, "report", *games, "starter.toml", "--rounds", "10k", "--out", "report")
    for game in (*games, "starter"):
        assert (place / "report/games" / game / "index.html").exists()
    assert (place / "report/report.css").exists()
    check_workbench(oddslab, place, environment)
    print(f"The installed oddslab made a report on {len(games) + 1} games.")


def check_workbench(oddslab, place, environment):
    command = [oddslab, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=place, env=environment, stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().decode().strip()
            direct = build_opener(ProxyHandler({}))
            assert b"starter.toml" in direct.open(address).read()
            for name in ("bench.js", "report.css"):
                assert direct.open(f"{address}static/{name}").read()
        finally:
            server.kill()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        check(sys.argv[1] if sys.argv[1:] else None, Path(folder))
