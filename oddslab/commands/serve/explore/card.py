"""The table card of the game as it is set, ready to print."""

import re
from urllib.parse import urlencode

from markupsafe import Markup

from oddslab.base.background import cancellable, load
from oddslab.commands.serve.explore.chosen import chosen_in
from oddslab.commands.serve.pages import fill
from oddslab.commands.serve.screen import Request, Screen


def _page(request: Request) -> str:
    return request.page("card.html", fields=request.fields, back=f"/?{urlencode(request.fields)}")


def _card(request: Request) -> str:
    chosen, progress = chosen_in(request), request.progress
    # The report's code brings matplotlib with it, which the server should not wait for at first.
    card_page, setup = load("oddslab.commands.report.card").card_page, chosen.setup()
    page = cancellable(lambda: card_page(setup, progress=progress), progress)
    parts = re.search(r"<style>(.*?)</style>.*?(<main.*</main>)", page, re.S)
    assert parts
    return fill("card-face.html", style=parts[1], face=Markup(parts[2]))


SCREEN = Screen("/card", "", _page, {"card": _card})
