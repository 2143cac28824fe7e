"""What a screen is: plain functions from a `Request` to HTML, which know nothing of the server."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from secrets import token_hex

from markupsafe import Markup

from oddslab.base.errors import InputError
from oddslab.base.files import as_bytes
from oddslab.base.progress import Progress
from oddslab.commands.serve.answers import Shelf, Shown
from oddslab.commands.serve.calls import Call
from oddslab.commands.serve.drafts import Drafts
from oddslab.commands.serve.pages import fill
from oddslab.commands.shared.previews import previewing
from oddslab.render.view import View


def read_fields(given: object) -> dict[str, str]:
    if not (isinstance(given, dict) and all(isinstance(one, str) for one in given.values())):
        raise ValueError("A field is text.")
    # JSON can hold half of a character, which cannot be written anywhere.
    return {name: as_bytes(text).decode() for name, text in given.items()}


def fields_in(text: str | bytearray) -> dict[str, str]:
    try:
        return read_fields(json.loads(text))
    except (ValueError, RecursionError):
        raise InputError("Fields must come as a JSON object whose values are text.") from None


@dataclass(frozen=True)
class Request:
    drafts: Drafts
    fields: Mapping[str, str]
    progress: Progress
    menu: Mapping[str, str] = field(default_factory=dict)
    path: str = ""
    early: Callable[[str], None] = lambda html: None
    """Shows some HTML in a question's panel, until the answer is ready."""
    shelf: Shelf = field(default_factory=dict)

    def page(self, template: str, **values: object) -> Markup:
        folder = self.drafts.folder.root
        return fill(template, menu=self.menu, path=self.path, folder=folder, **values)

    def answer(self, call: Call, *arguments: object, caveat: str = "", charts: int = 1) -> Markup:
        """Makes the call and shows its answer, with the exact figures alone until then."""
        with previewing(lambda view: self.early(Shown(view, call, caveat, charts).html())):
            view = call.make(*arguments)._view
        return self.shown(view, call, caveat=caveat, charts=charts)

    def shown(self, view: View, call: Call, *, caveat: str = "", charts: int = 1) -> Markup:
        """`charts` is how many of the view's to show, from the first."""
        shown = Shown(view, call, caveat, charts)
        return shown.html(self.shelve(shown))

    def shelve(self, shown: Shown) -> str:
        """The address of its plots and CSV files."""
        key = token_hex(12)
        self.shelf[key] = shown
        return f"/answers/{key}"


@dataclass(frozen=True)
class Screen:
    path: str
    title: str
    """For the menu. A screen without one is reached by links alone."""
    page: Callable[[Request], str]
    questions: Mapping[str, Callable[[Request], str]] = field(default_factory=dict)
    """Each fills the panel of its name. It writes nothing, since it may be cancelled."""
    actions: Mapping[str, Callable[[Request], object]] = field(default_factory=dict)
    """These may write. They run one at a time, and return data for the page's script."""
