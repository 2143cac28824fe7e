"""Blocks as HTML and as Markdown."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest
from urllib.parse import quote

from oddslab.base.words import one_line
from oddslab.render.view import Block, Bullets, Heading, Table, Text, Tone


def html_text(text: str) -> str:
    """A dollar sign gets an element of its own, or a notebook would read a pair as mathematics."""
    return escape(one_line(text)).replace("$", "<span>$</span>")


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_html, blocks))


def _html(block: Block) -> str:
    match block:
        case Heading():
            return f"<h{block.level}>{html_text(block.text)}</h{block.level}>"
        case Text():
            return f'<p class="{block.tone.value}">{html_text(block.text)}</p>'
        case Bullets():
            items = "".join(f"<li>{html_text(item)}</li>" for item in block.items)
            return f'<ul class="{block.tone.value}">{items}</ul>'
        case Table():
            caption = f"<caption>{html_text(block.caption)}</caption>" if block.caption else ""
            head = _html_row(block, block.headers, "th")
            linked = zip_longest(block.rows, block.links, fillvalue="")
            body = "\n".join(_html_row(block, row, "td", link) for row, link in linked)
            return (
                f'<div class="table"><table>{caption}<thead>{head}</thead>\n'
                f"<tbody>{body}</tbody></table></div>"
            )


def _html_row(table: Table, cells: Sequence[str], tag: str, link: str = "") -> str:
    texts = [html_text(cell) for cell in cells]
    if link:
        texts[0] = f'<a href="{quote(link)}.html">{texts[0]}</a>'
    parts = (
        f'<{tag} class="{"words" if column < table.text_columns else "figure"}">{text}</{tag}>'
        for column, text in enumerate(texts)
    )
    return f"<tr>{''.join(parts)}</tr>"


def markdown_text(text: str) -> str:
    # An underscore inside a word starts no emphasis, so names like house_edge stay legible.
    escaped = re.sub(r"([\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", one_line(text).strip())
    return escape(escaped, quote=False)


def _markdown_line(text: str) -> str:
    """For text that begins a line, where a dash or a number could start a list."""
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+=]))", r"\1\\", markdown_text(text))


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {markdown_text(block.text)}"
        case Text():
            forms = {Tone.LEAD: "**{}**", Tone.SMALL: "*{}*", Tone.NOTE: "> {}"}
            forms |= {Tone.ALARM: "> **{}**", Tone.PLAIN: "{}"}
            return forms[block.tone].format(_markdown_line(block.text))
        case Bullets():
            return "\n".join(f"- {_markdown_line(item)}" for item in block.items)
        case Table():
            rule = ["---" if c < block.text_columns else "--:" for c in range(len(block.headers))]
            head, *body = ([*map(markdown_text, row)] for row in (block.headers, *block.rows))
            for row, link in zip(body, block.links, strict=False):
                row[0] = f"[{row[0]}]({quote(link)}.md)"
            lines = "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
            return f"**{markdown_text(block.caption)}**\n\n{lines}" if block.caption else lines
