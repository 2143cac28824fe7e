"""Adding or removing a game needs no edit elsewhere."""

import ast
import re

from oddslab.games.registry import built_in_games, loosely
from tests.support import ROOT

PACKAGE = ROOT / "oddslab"
CLAIMS = PACKAGE / "commands" / "claims" / "built_in"
ALLOWED = {
    # Here the game's name is an ordinary word, for a column.
    "oddslab/model/best_play.py": {"threshold"},
    # The workbench must open on some game.
    "oddslab/commands/serve/explore/chosen.py": {"under-over"},
}


def names_in(source):
    """What a file imports, and each text that is a single name. An example in a help text or a
    docstring is a longer text."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}"
                yield from re.findall(r"oddslab\.games\.(\w+)", path)


def games_named(source):
    known = {loosely(name): game.id for game in built_in_games() for name in (game.id, game.name)}
    return {known[name] for name in map(loosely, names_in(source)) if name in known}


def test_nothing_outside_a_games_own_files_names_it():
    strays = {}
    for path in PACKAGE.rglob("*.py"):
        folder, *rest = path.relative_to(PACKAGE).with_suffix("").parts
        own = {rest[0].replace("_", "-")} if folder == "games" else set()
        place = path.relative_to(ROOT).as_posix()
        own |= ALLOWED.get(place, set())
        if path.parent != CLAIMS and (named := games_named(path.read_text("utf-8")) - own):
            strays[place] = named
    assert strays == {}


def test_the_search_finds_an_import_or_a_special_case():
    source = "from oddslab.games import pig\nimport oddslab.games.cho_han\nx = id == 'liar'"
    assert games_named(source) == {"pig", "cho-han", "liar"}
