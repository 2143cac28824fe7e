"""Balance: the offers for an edge, which can be taken and undone."""

from dataclasses import replace
from functools import partial
from typing import cast

from oddslab.base.errors import InputError
from oddslab.catalog import all_games, gallery_games, text_to_copy
from oddslab.commands.balance.function import Offers
from oddslab.commands.balance.view import offers_table
from oddslab.commands.serve.answers import Shown
from oddslab.commands.serve.balancing.comparing import compared_files, compared_settings
from oddslab.commands.serve.balancing.offers import Offered, taken
from oddslab.commands.serve.calls import Call
from oddslab.commands.serve.controls import MENU, SWITCH, Control, Group, control_of, controls_html
from oddslab.commands.serve.drafts import Document
from oddslab.commands.serve.explore.chosen import FIRST_GAME, USUAL_SEED, Chosen, chosen_in
from oddslab.commands.serve.explore.forms import evening_terms, play_groups
from oddslab.commands.serve.explore.screen import can_be_balanced, game_menu
from oddslab.commands.serve.pages import fill
from oddslab.commands.serve.screen import Request, Screen
from oddslab.gamefiles import FileGame
from oddslab.render.view import Tone

USUAL_EDGE = "5%"
MOST_BETS = 6
"""Each offer costs an evening, so the offers of further bets wait until one is chosen."""

_LOCK = "Payouts to leave alone: type what they pay now, as 10 to 1, or 1 for a bet's first"
_AS_WRITTEN = "The settings are those in the game's file, whatever was tried in Explore."


def _page(request: Request) -> str:
    no_bets = {game.id for game in (*all_games(), *gallery_games()) if not can_be_balanced(game)}
    menu = {
        title: kept
        for title, games in game_menu(request).items()
        if (kept := {name: label for name, label in games.items() if name not in no_bets})
    }
    game = request.fields.get("game") or FIRST_GAME
    return request.page("balance.html", games=menu, game=game, fields=request.fields)


def _chosen(request: Request) -> Chosen:
    """A file is balanced as it is written."""
    chosen = chosen_in(request)
    if not isinstance(chosen.game, FileGame):
        return chosen
    return replace(chosen, fields={k: v for k, v in chosen.fields.items() if k[:4] != "set."})


def _document(request: Request) -> Document | None:
    name = request.fields.get("game", "")
    return request.drafts.open(name) if name.lower().endswith(".toml") else None


def _bet_names(chosen: Chosen) -> list[str]:
    """In spite of mistakes, which can be mended only while the controls are there."""
    try:
        return [bet.name for bet in chosen.setup().bets]
    except InputError:
        return [bet.name for bet in replace(chosen, fields={}).setup().bets]


def _controls(request: Request) -> str:
    chosen = _chosen(request)
    bets = {"": "every bet"} | {name: name for name in _bet_names(chosen)}
    aim = [
        Control("balance.edge", "House edge", default=USUAL_EDGE, help="Its share of each stake"),
        Control("balance.bet", "On", MENU, choices=bets),
        Control("balance.whole", "Whole numbers", SWITCH, "false", "3 to 1, but not 5 to 2"),
        Control("balance.lock", "Lock", help=_LOCK),
    ]
    is_file = isinstance(chosen.game, FileGame)
    settings = () if is_file else chosen.game.settings
    groups = [
        Group("The aim", aim, help=_AS_WRITTEN * bool(is_file and chosen.game.settings)),
        Group("The evening", evening_terms()),
        *play_groups(chosen),
        Group("Settings", [control_of(s, f"set.{s.name}") for s in settings], folded=True),
    ]
    return controls_html(groups, request.fields)


def _calls(chosen: Chosen) -> tuple[Call, Call]:
    """To `balance`, and to `night` with no bet named."""
    aim, evening = chosen.within("balance"), chosen.within("night")
    names: dict[str, list[str]] = {
        keyword: [aim[keyword]] for keyword in ("bet", "lock") if keyword in aim
    }
    edge, is_whole = aim.get("edge", USUAL_EDGE), aim.get("whole") == "true"
    terms = {keyword: evening.get(keyword, "") for keyword in ("stake", "purse", "plays")}
    return (
        Call(
            "balance", [chosen.name], {"edge": edge, **names, "whole": is_whole, **chosen.options}
        ),
        Call("night", [chosen.name], {**terms, **chosen.options, "seed": USUAL_SEED}),
    )


def _offers(request: Request) -> str:
    # The file is read first, so that if it changes meanwhile, the version is the one that is old.
    document, chosen = _document(request), _chosen(request)
    call, night = _calls(chosen)
    answer = cast(Offers, call.make(chosen.game))
    found, view = answer._found, answer._view
    is_file = isinstance(chosen.game, FileGame)
    text = document.text if document else text_to_copy(chosen.name) if is_file else ""
    free = [balanced for balanced in found.balanced if balanced.free]
    bets = [
        Offered(found, one, replace(night, options={"bet": one.names[:1], **night.options}), text)
        for one in free[:MOST_BETS]
    ]
    first = view.texts(Tone.LEAD, Tone.NOTE)
    html = partial(
        fill,
        "offers.html",
        first=first,
        bets=bets,
        best=taken(found, found.changes, text) if found.changes else None,
        seen=document.version if document else "",
    )
    request.early(html(addresses=None))
    for bet in bets:
        bet.play()
    # The plain texts say how to take an offer on the command line.
    dealt_with = [*first, *view.texts(Tone.PLAIN), *(offers_table(bet.balanced) for bet in bets)]
    rest = replace(view, blocks=[block for block in view.blocks if block not in dealt_with])
    return html(
        addresses=[request.shelve(Shown(bet.view, bet.night, "", 0)) for bet in bets],
        is_file=is_file,
        has_more=len(free) > MOST_BETS,
        rest=request.shown(rest, call, caveat=chosen.caveat),
    )


def _compared(request: Request) -> str:
    try:
        document, chosen = _document(request), _chosen(request)
        chosen.setup()
    except InputError:
        # The offers report it.
        return ""
    return (
        compared_files(request, chosen, document)
        if document
        else compared_settings(request, chosen)
    )


def _take(request: Request) -> dict[str, object]:
    """A gallery game becomes a draft of the GM's own."""
    name, text = request.fields.get("game", ""), request.fields.get("text", "")
    if document := _document(request):
        was, seen = document.text, request.fields.get("seen", "")
        if document.version != seen:
            raise InputError(f"{name} has changed since then, so nothing was done.")
        now = request.drafts.keep(name, text, seen)
    else:
        was, now = text_to_copy(name), request.drafts.start(f"my-{name}.toml", text)
    return {"game": now.name, "left": now.version, "text": was, "isDraft": now.is_draft}


def _keep_earlier(request: Request) -> None:
    draft = request.drafts.start(request.fields.get("file", ""), request.fields.get("text", ""))
    request.drafts.save(draft.name, draft.version)


SCREEN = Screen(
    "/balance",
    "Balance",
    _page,
    {"balance-controls": _controls, "offers": _offers, "compared": _compared},
    {"take-payouts": _take, "keep-earlier": _keep_earlier},
)
