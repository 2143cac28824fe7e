"""What a release promised. Add to the stored files, and never change what is in them."""

import inspect
import shlex
import shutil
import tomllib
from dataclasses import fields

import pytest

import oddslab
from tests.support import DATA, cli, csv_rows
from tests.surface import COMMANDS, options_of, signature_of

FORMAT_1 = DATA / "format-1"
PINNED = tomllib.loads((DATA / "interface.toml").read_text("utf-8"))


def python_surface():
    for name in oddslab.__all__:
        thing = getattr(oddslab, name)
        if inspect.isfunction(thing):
            yield f"{name}{signature_of(thing)}"
        elif not inspect.isclass(thing):
            yield name
        elif issubclass(thing, BaseException):
            yield f"{name} is a {thing.__base__.__name__}"
        elif issubclass(thing, oddslab.Answer):
            for member, value in vars(thing).items():
                if not member.startswith("_"):
                    yield f"{name}.{member}{signature_of(value) if callable(value) else ''}"
        elif thing is oddslab.Kind:
            yield from map(str, thing)
        else:
            yield f"{name}({', '.join(f.name for f in fields(thing) if not f.kw_only)})"


def command_surface():
    for name, command in COMMANDS.items():
        yield " ".join([name, *(word for word, _ in command.arguments + options_of(command))])


def columns_by_file(command, folder):
    words = shlex.split(command)
    saves = any(option == "--out DIR" for option, _ in options_of(COMMANDS[words[0]]))
    done = cli(*words, "--format", "csv", *(["--out", folder] if saves else []))
    assert done.exit_code == 0, done.stderr
    texts = {"printed": done.stdout} | {
        path.relative_to(folder).as_posix(): path.read_text("utf-8")
        for path in sorted(folder.rglob("*.csv"))
    }
    return {name: text.partition("\n")[0] for name, text in texts.items()}


def test_python_names_and_arguments():
    assert list(python_surface()) == PINNED["python"]
    for name, keywords in PINNED["keywords"].items():
        assert set(keywords.split()) <= {field.name for field in fields(getattr(oddslab, name))}


def test_commands_and_flags():
    assert list(command_surface()) == PINNED["commands"]


@pytest.mark.parametrize("command", PINNED["csv"])
def test_csv_files_and_columns(command, tmp_path, monkeypatch):
    monkeypatch.chdir(DATA)
    found, promised = columns_by_file(command, tmp_path), PINNED["csv"][command]
    added = PINNED["added"].get(command, {})
    wanted = {name: columns + added.get(name, "") for name, columns in promised.items()}
    assert {name: found.get(name) for name in promised} == wanted


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_its_function_and_has_an_example(name):
    assert f"Example: oddslab {name}" in cli(name, "--help").stdout
    keywords = inspect.signature(getattr(oddslab, name)).parameters
    spelt_otherwise = {"set": "settings", "players": "settings", "scheduler": "executor"}
    for option, _ in options_of(COMMANDS[name]):
        word = option.split()[0].removeprefix("--").replace("-", "_")
        assert spelt_otherwise.get(word, word) in keywords or word in ("format", "strict")


def test_stored_results_can_be_run_again():
    rows = csv_rows((FORMAT_1 / "results.csv").read_text("utf-8"))
    runs = {tuple(row[c] for c in ("game", "settings", "strategy", "loaded")) for row in rows}
    found = {}
    for game, settings, strategy, loaded in runs:
        given = {"settings": settings, "strategy": strategy or None, "loaded": loaded or None}
        for row in oddslab.run(game, **given, method="exact").to_frame().itertuples():
            found[game, row.metric, row.subject] = row.exact
    stored = {(row["game"], row["metric"], row["subject"]): float(row["exact"]) for row in rows}
    assert {key: found[key] for key in stored} == pytest.approx(stored)


def test_a_stored_report_is_known_as_ours_and_replaced(tmp_path):
    place = shutil.copytree(FORMAT_1 / "report", tmp_path / "report")
    oddslab.report("cho-han", out=place, rounds=100)
    assert "cho-han" in (place / "results.csv").read_text("utf-8")
    assert not (place / "games" / "under-over").exists()
