"""The manual's examples run, and its links lead somewhere.

Each page runs top to bottom in an empty folder: `oddslab` lines in sh blocks, and python blocks.
A toml block that opens with `# NAME.toml` is saved under that name. Each line of a text block must
have been printed by the sh block before it. A block that names no language is left alone.
`oddslab serve` never ends, and is left to its own tests.
"""

import re
import shlex
from pathlib import Path

import pytest
from matplotlib import pyplot

from tests.support import ROOT, cli
from tests.surface import reference_pages

PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
BLOCK = re.compile(r"^```(sh|python|toml|text)\n(.*?)^```", re.M | re.S)


def pages(*chosen):
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.stem)


@pages(*(page for page in PAGES if BLOCK.search(page.read_text("utf-8"))))
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    if page.stem == "commands":
        # The example for `party` is on the reader's own file.
        cli("new", "tavern-night.toml", "--like", "party")
    names, printed = {"__name__": "example"}, ""
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "toml" and (named := re.match(r"# (\S+\.toml)\n", text)):
            Path(named[1]).write_text(text, "utf-8")
        elif language == "sh":
            printed = ""
            for line in re.findall(r"^oddslab (?!serve)(.*)", text.replace("\\\n", " "), re.M):
                result = cli(*shlex.split(line, comments=True))
                assert result.exit_code == 0, f"oddslab {line}: {result.stderr}"
                printed += result.stdout
        elif language == "text":
            for line in text.replace("\n...\n", "\n").splitlines():
                assert " ".join(line.split()) in " ".join(printed.split())
    pyplot.close("all")


def test_the_reference_is_current():
    for path, text in reference_pages():
        assert path.read_text("utf-8") == text, "run `make docs`"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"\]\(([^)\s]+)\)", BLOCK.sub("", page.read_text("utf-8"))):
        path, _, anchor = target.partition("#")
        if not path.startswith("https://"):
            yield ((page.parent / path).resolve() if path else page), anchor


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in links(page):
            assert target.exists(), f"{page.name} links to {target}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to #{anchor}"


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in links(ROOT / "README.md")}
    assert [
        page for page in PAGES if page.parent != ROOT and not {page, page.parent} & linked
    ] == []
