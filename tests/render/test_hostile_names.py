"""A name that looks like markup, a formula or a path stays text, in every command's every form."""

import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from matplotlib.text import Text

import oddslab
from oddslab.render import style
from oddslab.render.markup import as_html, as_markdown
from tests.support import cli, csv_rows

# Short enough that no plot cuts it off. Every name that a user can choose is this one.
NAME = "=cmd()$x$[bold]|<script>../\n{0}\x1b[31m"
SHOWN = "=cmd()$x$[bold]|<script>../ {0} [31m"
FILE = "=cmd() $x$ [bold] {0}.toml"
FEW = {"rounds": 200, "seed": 1}

_QUOTED = json.dumps(NAME)
BETS = f"""
name = {_QUOTED}
about = {_QUOTED}
roll = "2d6"
[settings]
prize = 4
[bets]
{_QUOTED} = [{{ when = "total == 7", pays = "prize to 1", label = {_QUOTED}, drinks = "1" }}]
plain = [{{ when = "total < 7", pays = "1 to 1" }}]
"""
CLAIMS = f"""
[[claim]]
id = {_QUOTED}
source = {_QUOTED}
says = {_QUOTED}
game = {json.dumps(FILE)}
metric = "chance"
stated = "1 in 6"
"""


def own_strategy(total, score, rival):
    return total < 20


own_strategy.__name__ = NAME

QUESTIONS = {
    "rules": lambda game: oddslab.rules(game),
    "run": lambda game: oddslab.run(game, **FEW),
    "play": lambda game: oddslab.play(game, dice=[3, 4]),
    "balance": lambda game: oddslab.balance(game, edge="5%"),
    "night": lambda game: oddslab.night(game, plays=5, **FEW),
    "cheat": lambda game: oddslab.cheat(game, loaded="1=1,1,1,1,1,2", **FEW),
    "drinks": lambda game: oddslab.drinks(game, **FEW),
    "sweep": lambda game: oddslab.sweep(game, vary={"prize": [3, 4]}, method="exact"),
    "sample": lambda game: oddslab.sample(game, **FEW),
    "compare": lambda game: oddslab.compare(game, change={"prize": 3}, **FEW),
    "claims": lambda game: oddslab.claims(game.with_name("claims.toml"), **FEW),
    "tournament": lambda _: oddslab.tournament(
        "pig", strategy=[own_strategy, "hold-at:20"], method="simulate", **FEW
    ),
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    (folder / FILE).write_text(BETS, encoding="utf-8")
    (folder / "claims.toml").write_text(CLAIMS, encoding="utf-8")
    return folder / FILE


@pytest.fixture(scope="module", params=QUESTIONS)
def answer(request, game):
    return QUESTIONS[request.param](game)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_in_html_and_markdown(answer):
    blocks = answer._view.blocks
    html = Page(as_html(blocks))
    markdown = Page(MarkdownIt("commonmark").enable("table").render(as_markdown(blocks)))
    assert "script" not in html.tags | markdown.tags
    assert html.text.count(SHOWN) == markdown.text.count(SHOWN) > 0


def test_in_a_terminal(answer):
    text = repr(answer)
    assert "\x1b" not in text and "$x$[bold]|<script>" in text


def test_in_plots(answer):
    for kind in answer.plots:
        figure = Figure()
        answer.plot(figure.add_subplot(), kind)
        for text in (artist.get_text() for artist in figure.findobj(Text)):
            assert not re.search(r"(?<!\\)\$|\x1b", text), kind


def test_in_files_and_their_names(answer, tmp_path, monkeypatch):
    monkeypatch.setattr(style, "as_png", lambda chart: b"")
    written = answer.save(tmp_path / "out")
    assert {*tmp_path.rglob("[!.]*")} == {tmp_path / "out", *written}
    for path in written:
        assert re.fullmatch(r"\w[\w-]*\.(csv|png)", path.name) and path.parent.name == "out"
        for row in csv_rows(path.read_text(encoding="utf-8")):
            assert None not in row and None not in row.values()
            assert not any(cell.lstrip().startswith("=") for cell in (*row, *row.values()))


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", NAME],
        ["run", "pig", "--set", f"{NAME}=1"],
        ["run", "pig", "--strategy", NAME],
        ["night", "under-over", "--bet", NAME],
        ["dice", NAME],
        ["line", NAME],
        ["claims", NAME],
    ],
    ids=lambda arguments: " ".join(arguments[:-1]),
)
def test_in_an_error(arguments):
    done = cli(*arguments)
    assert done.exit_code == 2 and done.stderr.count("\n") == 1 and "\x1b" not in done.stderr


def test_a_new_game_is_named_for_its_file(tmp_path):
    assert cli("new", tmp_path / FILE).exit_code == 0
    assert "$x$ [bold] {0}" in repr(oddslab.rules(tmp_path / FILE)).lower()
