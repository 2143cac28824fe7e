"""Balancing a game, in a browser."""

import csv
import shlex
from fractions import Fraction
from pathlib import Path

from playwright.sync_api import expect
from typer.testing import CliRunner

import oddslab
from oddslab.cli.app import app
from tests.browsing import settled

GAME = """roll = "2d6"

[bets]
seven = [{ when = "total == 7", pays = "3 to 1" }]  # Mean.
high = [{ when = "total > 9", pays = "2 to 1" }]
"""


def take(page, button):
    settled(page)
    page.click(button)
    expect(page.locator("#undo")).to_be_focused()
    settled(page)


def printed(command):
    ran = CliRunner().invoke(app, shlex.split(command.inner_text())[1:])
    assert ran.exit_code == 0, ran.output
    return " ".join(ran.output.split())


def test_a_built_in_games_offers_are_settings(page):
    page.goto("/balance?game=anchors-three&night.plays=12")
    settled(page)
    with page.expect_download() as download:
        page.get_by_text("this table as CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    offer = next(row for row in rows if row["Pays"] == "1 to 1, 5 to 2, 3 to 1")
    evening = oddslab.night("anchors-three", double=Fraction(5, 2), plays=12, method="exact")
    assert offer["Goes broke"] == f"{evening.figure('broke')['exact']:.2%}"

    take(page, '[aria-label^="Take 1 to 1, 5 to 2, 3 to 1"]')
    take(page, "#take-best")
    finding = page.locator("#compared .lead").first.inner_text()
    assert "from 7.87% to" in finding and finding in printed(page.locator("#compared code"))
    page.reload()
    page.click("#undo")
    expect(page.locator("#compared")).to_contain_text("from 7.87% to 4.40%")
    page.click("#undo")
    expect(page.locator("#compared")).to_be_hidden()
    assert "set." not in page.url


def test_an_offer_changes_only_its_own_bet_and_is_undone_after_saving(bench, page, monkeypatch):
    monkeypatch.chdir(bench.folder)
    (file := bench.folder / "two-bets.toml").write_text(GAME, "utf-8")
    page.goto("/balance?game=two-bets.toml&balance.edge=0&night.plays=5")
    take(page, '[aria-label="Take 5 to 1 on seven"] >> nth=0')
    expect(page.locator("#compared")).to_contain_text("two-bets-before.toml and two-bets.toml")
    page.click("#save")
    page.click("#keep-earlier")
    expect(page.locator("#keep-earlier")).to_be_hidden()
    settled(page)
    assert file.read_text("utf-8") == GAME.replace("3 to", "5 to")
    assert "only once" not in page.locator("#compared").inner_text()
    assert "from 33.33% to 0.00%" in printed(page.locator("#compared code"))

    page.click("#undo")
    expect(page.locator("#offers")).to_contain_text("from 33.33% to 0%")
    page.click("#save")
    expect(page.locator("#compared")).to_be_hidden()
    assert file.read_text("utf-8") == GAME


def test_a_gallery_game_becomes_a_draft_and_faded_offers_cannot_be_taken(bench, page):
    page.goto("/balance?game=sic-bo&balance.bet=ten&balance.edge=0&night.plays=5")
    settled(page)
    page.evaluate(
        """() => {
          const edge = document.querySelector('[name="balance.edge"]');
          edge.value = "25%";
          edge.dispatchEvent(new Event("input", { bubbles: true }));
          document.getElementById("take-best").click();
        }"""
    )
    take(page, "#take-best")
    expect(page.locator("#game")).to_have_value("my-sic-bo.toml")
    expect(page.locator("#compared")).to_contain_text("from 12.5% to 25.0%")
    page.click("#undo")
    expect(page.locator("#game")).to_have_value("sic-bo")
    settled(page)
    assert not list(bench.folder.rglob("my-sic-bo*"))
