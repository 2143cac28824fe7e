"""Make a game. Each change goes into the file's draft, and the odds are those of the draft."""

import re
from contextlib import suppress

from oddslab.base.errors import InputError
from oddslab.commands.serve.calls import Call
from oddslab.commands.serve.drafts import Document
from oddslab.commands.serve.explore.chosen import USUAL_SEED
from oddslab.commands.serve.folder import GAME
from oddslab.commands.serve.make import conditions
from oddslab.commands.serve.make.form import OUTCOMES, BeyondTheForm, Form, within
from oddslab.commands.serve.make.starting import BLANK, start, starts
from oddslab.commands.serve.pages import fill
from oddslab.commands.serve.screen import Request, Screen

Reply = dict[str, object]


def _page(request: Request) -> str:
    if not (name := request.fields.get("file")):
        documents, like = request.drafts.documents(), request.fields.get("like") or BLANK
        return request.page("start.html", documents=documents, starts=starts(), like=like)
    return request.page("make.html", opened=_reply(request.drafts.open(name), drawn=True))


def _reply(document: Document, drawn: bool = False, focus: str = "") -> Reply:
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
        "form": _form(document.text) if drawn else None,
        "focus": focus,
    }


def _state(document: Document) -> str:
    return f"{document.version} {document.is_draft} {document.is_new} {document.is_outdated}"


def _form(text: str) -> str:
    try:
        return fill("form.html", form=Form(text), choices=conditions, outcomes=OUTCOMES)
    except BeyondTheForm as reason:
        return fill("no-form.html", reason=reason)


def _odds(request: Request) -> str:
    """The page gives no version while it holds a change that the draft lacks."""
    name, seen = request.fields.get("file", ""), request.fields.get("version")
    if not seen:
        raise InputError("The odds will follow once your last change can be kept.")
    document = request.drafts.open(name)
    mark = fill("make-mark.html", state=_state(document), line=0, part="")
    if document.version != seen:
        return mark
    try:
        if document.kind == GAME:
            call, game = Call("run", [name], {"seed": USUAL_SEED}), request.drafts.game(name)
            return mark + request.answer(call, game.value, caveat=game.caveat)
        call, party = Call("party", [name], {"seed": USUAL_SEED}), request.drafts.party(name)
        return mark + request.answer(call, party.value, caveat=party.caveat)
    except InputError as mistake:
        return _mistake(document, str(mistake))


def _mistake(document: Document, message: str) -> str:
    found = re.match(rf"{re.escape(document.name)}, line (\d+)[^:]*: (.*)", message)
    line, part = int(found[1]) if found else 0, ""
    with suppress(BeyondTheForm):
        part = Form(document.text).part_at(line)
    cause = found[2] if found else message
    values = {"line": line, "part": part, "message": message, "cause": cause}
    return fill("make-mark.html", state=_state(document), **values)


def _start(request: Request) -> Reply:
    like, title = request.fields.get("like", BLANK), request.fields.get("title", "")
    return {"file": start(request.drafts, like, title).name}


def _open(request: Request) -> Reply:
    return _reply(request.drafts.open(request.fields.get("file", "")), drawn=True)


def _edit(request: Request) -> Reply:
    """Keeps the text, after the form's controls and then its button have changed it."""
    fields, focus = request.fields, ""
    text = fields.get("text", "")
    if controls := within(fields, "form"):
        text = Form(text).filled(controls)
    if button := fields.get("button"):
        text, focus = Form(text).after(button)
    document = request.drafts.keep(fields.get("file", ""), text, fields.get("seen", ""))
    return _reply(document, bool(button or fields.get("draw")), focus)


def _save(request: Request) -> Reply:
    name, seen = request.fields.get("file", ""), request.fields.get("seen", "")
    if (as_name := request.fields.get("as")) is not None:
        if not (as_name := as_name.strip()):
            raise InputError("Give the file a name.")
        as_name += ".toml" * (not as_name.lower().endswith(".toml"))
    return _reply(request.drafts.save(name, seen, as_name))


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
