"""The templates, scripts and stylesheets. The report's are within reach too, for their look."""

from functools import cache
from importlib.resources import files
from pathlib import PurePath

from jinja2 import Environment
from markupsafe import Markup

from oddslab.commands.serve.page_words import for_the_page
from oddslab.render.markup import as_html
from oddslab.render.templates import templates_of

_ASSETS = (files(__package__) / "static", files("oddslab.commands.report") / "templates")
_KINDS = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8"}


@cache
def _templates() -> Environment:
    templates = templates_of(__package__, auto_reload=False)
    templates.filters["blocks"] = lambda blocks: Markup(as_html([*map(for_the_page, blocks)]))
    return templates


def fill(template: str, /, **values: object) -> Markup:
    return Markup(_templates().get_template(template).render(values))


def asset(name: str) -> tuple[bytes, str] | None:
    """A script or a stylesheet, and its media type."""
    kind = _KINDS.get(PurePath(name).suffix)
    found = (file for folder in _ASSETS for file in folder.iterdir() if file.name == name)
    return (file.read_bytes(), kind) if kind and (file := next(found, None)) else None
