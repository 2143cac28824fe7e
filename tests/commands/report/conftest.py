import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import oddslab

HOSTILE = r"<script>alert(1)</script> =cmd() $x$ [bold] | ../ {0}"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome"))), None)
    if not found and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=OFFLINE)


@pytest.fixture
def page(browser):
    """A phone's. Any complaint in the console, or any request off the disk, fails the test."""
    page, faults = browser.new_page(viewport=PHONE, offline=True), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture(scope="session")
def hostile_game(tmp_path_factory):
    """A game file in which every name tries to be more than text."""
    path = tmp_path_factory.mktemp("games") / "odd #1 (50%) & co.toml"
    path.write_text(
        f'name = "{HOSTILE}\\nnext"\nabout = "{HOSTILE}"\nroll = "2d6"\n[bets]\n'
        f'"=<b>$x$|" = [{{ when = "total == 2", result = "lose" }}, '
        '{ when = "total < 7", pays = "3 to 2" }]\n',
        encoding="utf-8",
    )
    return path


@pytest.fixture(scope="session")
def site(tmp_path_factory, hostile_game):
    """One small report with every kind of section."""
    place = tmp_path_factory.mktemp("report")
    games = ["under-over", "anchors-three", "pig", "drinking-dice", hostile_game]
    oddslab.report(games, out=place, rounds=4000, goal=30)
    return place
