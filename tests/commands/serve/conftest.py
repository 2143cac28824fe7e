from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.server import serving
from tests.browsing import LAPTOP, chromium

# From an empty cache, an answer may have to wait for the compiler.
expect.set_options(timeout=60_000)


class Bench(NamedTuple):
    address: str
    folder: Path


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    """One workbench for all the tests, so each gives its files names of their own."""
    folder = tmp_path_factory.mktemp("workbench").resolve()
    with serving(Folder(folder), 0) as address:
        yield Bench(address, folder)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, bench):
    """A laptop's. An error in a script, a breach of the page's policy, a dialog, or a request to
    anywhere else fails the test."""
    context, faults = browser.new_context(viewport=LAPTOP, base_url=bench.address), []

    def note(message):
        # The browser logs each refusal and each lost connection, which some tests bring about.
        if not message.text.startswith(("Failed to load resource", "WebSocket connection")):
            faults.append(message.text)

    own = ("http://127.0.0.1:", "data:")
    context.on("console", note)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
    context.set_default_timeout(120_000)
    yield context.new_page()
    context.close()
    assert faults == []
