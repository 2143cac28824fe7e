"""The game beside itself as it was.

The page remembers each offer that it took. `was.text` or `was.set` is the game before the first,
and `was.left` is the file's version after the last. Until then, "as it was" means as it is saved,
or for a built-in game, with its usual settings.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from markupsafe import Markup

from oddslab.base.errors import CannotFinish, InputError
from oddslab.commands.serve.calls import Call
from oddslab.commands.serve.drafts import Document, Drafts, Opened
from oddslab.commands.serve.explore.chosen import Chosen
from oddslab.commands.serve.page_words import in_page_words
from oddslab.commands.serve.pages import fill
from oddslab.commands.serve.screen import Request
from oddslab.commands.shared.variants import default_text
from oddslab.gamefiles import game_from_text
from oddslab.model.game import Game
from oddslab.model.setup import read_assignments
from oddslab.render.view import Tone

_PROBLEM = Markup('<p class="problem">{}</p>')


def compared_settings(request: Request, chosen: Chosen) -> str:
    was = read_assignments(request.fields.get("was.set", "").splitlines())
    usual = {setting.name: default_text(setting) for setting in chosen.game.settings}
    now = {name: usual.get(name) for name in was} | chosen.within("set")
    changes = [f"{name}={value}" for name, value in now.items() if value != was.get(name)]
    if not changes:
        return ""
    buttons = fill("taken.html", can_undo="was.left" in request.fields, document=None)
    settings = [f"{name}={value}" for name, value in was.items()]
    options = chosen.options | {"set": settings, "change": changes, "method": "exact"}
    call = Call("compare", [chosen.name], options)
    return _compared(request, buttons, call, "", chosen.game)


def compared_files(request: Request, chosen: Chosen, document: Document) -> str:
    was = request.fields.get("was.text") or document.saved
    if not was or was == document.text:
        return ""
    name, is_kept = _name_for(request.drafts, document.name, was)
    buttons = fill(
        "taken.html",
        can_undo=request.fields.get("was.left") == document.version,
        document=document,
        earlier=None if is_kept else {"file": name, "text": was},
    )
    now = request.drafts.game(document.name)
    call = Call("compare", [name, document.name], chosen.options | {"method": "exact"})
    caveat = Opened(now.value, (name,) * (not is_kept) + now.unsaved).caveat
    try:
        earlier = game_from_text(was, name)
    except InputError:
        return buttons + _PROBLEM.format("The game as it was has a mistake, so it has no odds.")
    return _compared(request, buttons, call, caveat, earlier, now.value)


def _compared(request: Request, buttons: Markup, call: Call, caveat: str, *games: Game) -> str:
    """The buttons stay even if there are no figures, so that an offer can always be undone."""
    request.early(buttons)
    try:
        view = call.make(*games)._view
    except (InputError, CannotFinish) as error:
        return buttons + _PROBLEM.format(in_page_words(str(error)))
    # Warnings about a file that is no longer so would only confuse.
    past = [note for note in view.texts(Tone.NOTE) if note.text.startswith("First case: ")]
    blocks = [block for block in view.blocks if block not in past]
    return buttons + request.shown(replace(view, blocks=blocks, charts={}), call, caveat=caveat)


def _name_for(drafts: Drafts, name: str, was: str) -> tuple[str, bool]:
    """A name for the game as it was, and whether a file of that name already holds it."""
    for earlier in _names(name[: -len(".toml")]):
        with suppress(InputError):
            if drafts.open(earlier).saved == was:
                return earlier, True
        if drafts.free_name(earlier) == earlier:
            break
    return earlier, False


def _names(stem: str) -> Iterator[str]:
    yield f"{stem}-before.toml"
    yield from (f"{stem}-before-{number}.toml" for number in count(2))
