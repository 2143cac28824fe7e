"""Pages as files."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup

from oddslab.base.manifest import Files
from oddslab.base.progress import Progress
from oddslab.base.words import one_line
from oddslab.commands.report.csv_key import with_key
from oddslab.commands.report.page import Page, Section
from oddslab.render import narrow
from oddslab.render.csv import as_csv
from oddslab.render.markup import as_html, as_markdown, markdown_text
from oddslab.render.style import as_png
from oddslab.render.templates import templates_of
from oddslab.render.view import Block, Bullets, Chart, Heading, Text, Tone
from oddslab.render.workbook import as_workbook
from oddslab.version import VERSION

ASSETS = ("report.css", "payouts.css", "payouts.js")


@cache
def _templates() -> Environment:
    templates = templates_of(
        __package__,
        keep_trailing_newline=True,
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    templates.filters["blocks"] = lambda blocks: Markup(as_html(blocks))
    templates.globals["plot_inches"] = narrow.INCHES
    return templates


def fill(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


def asset_files() -> Files:
    folder = files(__package__) / "templates"
    return {name: (folder / name).read_text("utf-8") for name in ASSETS}


def page_files(page: Page, menu: Mapping[str, str]) -> Files:
    """All but its plots. `menu` gives the address, from the report's folder, of each entry in the
    top bar."""
    page = with_key(page)
    made: Files = {
        f"{page.path}.html": fill("page.html", page=page, root=page.root, menu=menu),
        f"{page.path}.md": "\n".join(_markdown(page)),
    }
    tables = {name: rows for s in page.sections for name, rows in s.csv_files.items()}
    made |= {f"{page.folder}{name}.csv": as_csv(rows) for name, rows in tables.items() if rows}
    if workbook := as_workbook(tables):
        made[f"{page.path}.xlsx"] = workbook
    return made


def plots_of(page: Page) -> dict[str, Callable[[Progress], bytes]]:
    """For each of its plots' files, the task of drawing it."""
    charts = {name: chart for section in page.sections for name, chart in section.charts.items()}
    return {f"{page.folder}{name}.png": partial(_draw, chart) for name, chart in charts.items()}


def _draw(chart: Chart, progress: Progress) -> bytes:
    progress.begin("Drawing")
    return as_png(chart, is_narrow=True)


def _markdown(page: Page) -> Iterator[str]:
    opening: list[Block] = [Heading(page.title, 1), *page.notices]
    if page.summary:
        opening.append(Text(page.summary))
    yield as_markdown(opening)
    for section in page.sections[: page.opening_sections]:
        yield from _markdown_section(section)
    if answers := [*page.findings, *(f"{tile.question} {tile.answer}" for tile in page.tiles)]:
        heading = [Heading("In short")] * bool(page.opening_sections)
        basis = [Text(page.basis, Tone.SMALL)] * bool(page.basis)
        yield as_markdown([*heading, Bullets(answers), *basis])
    for section in page.sections[page.opening_sections :]:
        yield from _markdown_section(section)
    yield "---\n"
    if page.small_print:
        yield as_markdown(page.small_print)
    yield f"[Overview]({page.root}index.md) · Made by oddslab {VERSION}\n"


def _markdown_section(section: Section) -> Iterator[str]:
    yield as_markdown([Heading(section.title), *section.leads])
    for label, address in section.links.items():
        yield f"[{label}]({address})\n"
    for name, chart in section.charts.items():
        yield f"![{markdown_text(chart.alt)}]({quote(name)}.png)\n"
    if body := [*(section.widget.plain if section.widget else ()), *section.body]:
        yield as_markdown(body)
    if names := [name for name, rows in section.csv_files.items() if rows]:
        yield f"Data: {', '.join(f'[{name}.csv]({quote(name)}.csv)' for name in names)}\n"
