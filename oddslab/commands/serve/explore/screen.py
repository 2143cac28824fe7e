"""Explore: a game's odds, evening, drinks and crib, which follow its controls."""

from collections.abc import Callable
from itertools import groupby
from urllib.parse import urlencode

from oddslab.base.errors import InputError
from oddslab.catalog import all_games, copied_games, gallery_games
from oddslab.commands.drinks.bout import drink_metrics
from oddslab.commands.list.view import FAMILY_TITLES
from oddslab.commands.night.evening import is_for_money
from oddslab.commands.serve.controls import controls_html
from oddslab.commands.serve.explore import forms
from oddslab.commands.serve.explore.chosen import FIRST_GAME, Chosen, chosen_in
from oddslab.commands.serve.folder import GAME
from oddslab.commands.serve.pages import fill
from oddslab.commands.serve.screen import Request, Screen
from oddslab.gamefiles import FileGame
from oddslab.model.game import Game
from oddslab.model.setup import set_up

Question = Callable[[Request], str]


def game_menu(request: Request) -> dict[str, dict[str, str]]:
    """In groups, each game's label by its name."""
    own = {
        document.name: document.name + " (unsaved)" * document.is_draft
        for document in request.drafts.documents()
        if document.kind == GAME
    }
    menu = {"Your games": own} if own else {}
    for family, games in groupby(all_games(), lambda game: game.family):
        menu[FAMILY_TITLES[family]] = {game.id: game.title for game in games}
    return menu | {"Gallery": {game.id: game.title for game in gallery_games()}}


def can_be_balanced(game: Game) -> bool:
    # Setting a file up may mean solving it, which a link should not wait for.
    if isinstance(game, FileGame) or not game.bets:
        return bool(game.bets)
    return any(bet.priced for bet in set_up(game).bets)


def _page(request: Request) -> str:
    game = request.fields.get("game") or FIRST_GAME
    return request.page("explore.html", games=game_menu(request), game=game, fields=request.fields)


def _about(request: Request) -> str:
    try:
        chosen = chosen_in(request)
    except InputError:
        name = request.fields.get("game", "")
        mend = {"Mend the file": f"/make?{urlencode({'file': name})}"}
        return fill("about.html", title=name, summary="", links=mend if _is_file(name) else {})
    game, links, query = chosen.game, {}, urlencode({"game": chosen.name})
    if _is_file(chosen.name):
        links["Change it"] = f"/make?{urlencode({'file': chosen.name})}"
    elif isinstance(game, FileGame) or game in copied_games():
        links["Make my own version"] = f"/make?{urlencode({'like': game.id})}"
    if can_be_balanced(game):
        links["Balance it"] = f"/balance?{query}"
    links["Print the card"] = f"/card?{query}"
    return fill("about.html", title=game.title, summary=game.summary, links=links)


def _is_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def _controls(request: Request) -> str:
    return controls_html(forms.setup_groups(chosen_in(request)), request.fields)


def _odds(request: Request) -> str:
    return _answer(request, chosen_in(request), "run")


def _answer(request: Request, chosen: Chosen, command: str) -> str:
    charts = 0 if command in ("play", "rules") else 1
    return request.answer(chosen.call(command), chosen.game, caveat=chosen.caveat, charts=charts)


def _where(applies: Callable[[Chosen], object], command: str) -> Question:
    """Has nothing to say of other games, or of a mistake that the odds are reporting."""

    def question(request: Request) -> str:
        try:
            if not applies(chosen := chosen_in(request)):
                return ""
            chosen.setup()
        except InputError:
            return ""
        return _answer(request, chosen, command)

    return question


def _evening_controls(request: Request) -> str:
    setup = (chosen := chosen_in(request)).setup()
    groups = forms.evening_groups(chosen, setup) if is_for_money(setup) else []
    return controls_html(groups, request.fields)


def _drinks_controls(request: Request) -> str:
    chosen = chosen_in(request)
    groups = forms.drinks_groups(chosen) if drink_metrics(chosen.game) else []
    return controls_html(groups, request.fields)


def _crib_controls(request: Request) -> str:
    return controls_html(forms.crib_groups(chosen_in(request)), request.fields)


SCREEN = Screen(
    "/",
    "Explore",
    _page,
    {
        "odds": _odds,
        "about": _about,
        "controls": _controls,
        "evening-controls": _evening_controls,
        "evening": _where(lambda chosen: is_for_money(chosen.setup()), "night"),
        "drinks-controls": _drinks_controls,
        "drinks": _where(lambda chosen: drink_metrics(chosen.game), "drinks"),
        "crib-controls": _crib_controls,
        "crib": _where(lambda chosen: chosen.game.best_play, "solve"),
        "round": _where(lambda chosen: chosen.within("play"), "play"),
        "rules": _where(lambda chosen: True, "rules"),
    },
)
