"""Make a game, or plan a night. Each change goes into the file's draft, whose answer is shown."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from oddslab.base.errors import InputError
from oddslab.commands.serve.calls import Call
from oddslab.commands.serve.drafts import Document
from oddslab.commands.serve.explore.chosen import FIRST_GAME, USUAL_SEED
from oddslab.commands.serve.explore.screen import game_menu
from oddslab.commands.serve.folder import GAME, PARTY, kind_of
from oddslab.commands.serve.make import conditions
from oddslab.commands.serve.make.filling import BeyondTheForm, Fields, within
from oddslab.commands.serve.make.form import Form
from oddslab.commands.serve.make.one_throw import OUTCOMES
from oddslab.commands.serve.make.party_form import PartyForm
from oddslab.commands.serve.make.starting import BLANK, start, starts
from oddslab.commands.serve.page_words import in_page_words
from oddslab.commands.serve.pages import fill
from oddslab.commands.serve.screen import Request, Screen, fields_in
from oddslab.render.view import Tone

Reply = dict[str, object]


def _page(request: Request) -> str:
    if "file" in request.fields:
        return _editing_page(request)
    like = request.fields.get("like") or BLANK
    return request.page("start.html", documents=_yours(request, GAME), starts=starts(), like=like)


def _party_page(request: Request) -> str:
    if "file" in request.fields:
        return _editing_page(request)
    return request.page("nights.html", documents=_yours(request, PARTY))


def _yours(request: Request, kind: str) -> list[Document]:
    return [document for document in request.drafts.documents() if document.kind == kind]


def _editing_page(request: Request) -> str:
    document = request.drafts.open(request.fields["file"])
    opened = _reply(request, document, drawn=True)
    return request.page("make.html", opened=opened, is_party=document.kind == PARTY)


def _reply(request: Request, document: Document, drawn: bool = False, focus: str = "") -> Reply:
    """All that the page's script needs to know of the file."""
    return {
        "file": document.name,
        "text": document.text,
        "version": document.version,
        "state": _state(document),
        "isDraft": document.is_draft,
        "isNew": document.is_new,
        "isOutdated": document.is_outdated,
        "heading": fill("make-heading.html", document=document),
        "form": _drawn(request, document.text) if drawn else None,
        "focus": focus,
    }


def _state(document: Document) -> str:
    return f"{document.version} {document.is_draft} {document.is_new} {document.is_outdated}"


def _form(request: Request, text: str) -> Form | PartyForm:
    if kind_of(text) == PARTY:
        return PartyForm(text, request.fields.get("file", ""), request.drafts)
    return Form(text)


def _drawn(request: Request, text: str) -> str:
    try:
        if isinstance(form := _form(request, text), PartyForm):
            games = game_menu(request)
            return fill("party-form.html", form=form, games=games, first_game=FIRST_GAME)
        return fill("form.html", form=form, choices=conditions, outcomes=OUTCOMES)
    except BeyondTheForm as reason:
        return fill("no-form.html", reason=reason)


def _odds(request: Request) -> str:
    """The page gives no version if its last change was refused, and sends one not yet kept."""
    name, seen = request.fields.get("file", ""), request.fields.get("version")
    if not seen:
        raise InputError("The odds will follow once your last change can be kept.")
    try:
        document = request.drafts.open(name)
    except InputError as lost:
        return fill("make-mark.html", state="lost", mistake=_Placed(str(lost), ""), doubts=[])
    if change := request.fields.get("change"):
        document = request.drafts.foresee(name, _changed(request, fields_in(change)))
    mark = partial(fill, "make-mark.html", state=_state(document), mistake=None, doubts=[])
    if document.version != seen and not change:
        return mark()
    is_game = document.kind == GAME
    call = Call("run" if is_game else "party", [name], {"seed": USUAL_SEED})
    try:
        opened = request.drafts.game(document) if is_game else request.drafts.party(document)
        answer = request.answer(call, opened.value, caveat=opened.caveat)
    except InputError as mistake:
        return mark(mistake=_placed(request, document, [str(mistake)])[0])
    notes = [text.text for shown in request.shelf.values() for text in shown.view.texts(Tone.NOTE)]
    return mark(doubts=[note for note in _placed(request, document, notes) if note.part]) + answer


class _Placed(NamedTuple):
    """A mistake or a warning, with its line in the text and its part of the form."""

    message: str
    cause: str
    line: int = 0
    part: str = ""


def _placed(request: Request, document: Document, messages: list[str]) -> list[_Placed]:
    form = None
    if messages:
        with suppress(BeyondTheForm):
            form = _form(request, document.text)

    def place(message: str) -> _Placed:
        found = re.match(rf"({re.escape(document.name)}, line (\d+)[^:]*): (.*)", message)
        if not found:
            return _Placed(message, message)
        part = form.part_at(int(found[2])) if form else ""
        cause = (isinstance(form, Form) and form.gap_in(part)) or found[3]
        return _Placed(f"{found[1]}: {cause}", cause, int(found[2]), part)

    return [place(in_page_words(message)) for message in messages]


def _start(request: Request) -> Reply:
    like, title = request.fields.get("like", BLANK), request.fields.get("title", "")
    return {"file": start(request.drafts, like, title).name}


def _open(request: Request) -> Reply:
    return _reply(request, request.drafts.open(request.fields.get("file", "")), drawn=True)


def _changed(request: Request, fields: Fields) -> str:
    """The text, with what the form's controls hold."""
    text, controls = fields.get("text", ""), within(fields, "form")
    return _form(request, text).filled(controls) if controls else text


def _edit(request: Request) -> Reply:
    """Keeps the text, after the form's controls and then its button have changed it."""
    fields, focus = request.fields, ""
    text = _changed(request, fields)
    if button := fields.get("button"):
        text, focus = _form(request, text).after(button)
    document = request.drafts.keep(fields.get("file", ""), text, fields.get("seen", ""))
    return _reply(request, document, bool(button or fields.get("draw")), focus)


def _save(request: Request) -> Reply:
    name, seen = request.fields.get("file", ""), request.fields.get("seen", "")
    if (as_name := request.fields.get("as")) is not None:
        if not (as_name := as_name.strip()):
            raise InputError("Give the file a name.")
        as_name += ".toml" * (not as_name.lower().endswith(".toml"))
    return _reply(request, request.drafts.save(name, seen, as_name))


def _discard(request: Request) -> Reply:
    name, seen = request.fields.get("file", ""), request.fields.get("seen", "")
    request.drafts.discard(name, seen)
    try:
        return _open(request)
    except InputError:
        return {}


SCREEN = Screen(
    "/make",
    "Make a game",
    _page,
    {"make-odds": _odds},
    {
        "start-draft": _start,
        "open-draft": _open,
        "edit-draft": _edit,
        "save-draft": _save,
        "discard-draft": _discard,
    },
)
PARTY_SCREEN = Screen("/party", "The party's night", _party_page)
