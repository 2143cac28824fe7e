"""Letters that the plots' own font lacks, such as those of Chinese and Japanese.

They are drawn in an installed font that has them. Where there is none, each run of them gives way
to a short tag, since a row of empty boxes would look like every other.
"""

import re
import threading
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import groupby

from matplotlib import font_manager
from matplotlib.figure import FigureBase
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text
from rich.cells import cell_len, set_cell_size

from oddslab.base.errors import Remark
from oddslab.base.file_names import short_digest
from oddslab.base.words import one_line

_ADVICE = (
    "No installed font has some of the letters in these names. Install one that does, such as "
    "Noto Sans CJK for Chinese, Japanese and Korean, and start oddslab again."
)
_tagged: dict[str, str] = {}
"""The letters that each tag stands for."""
_TAG = re.compile(r"\[#\w{5}]")
_listing = threading.Lock()
"""Held while matplotlib's list of fonts is added to."""


def literal(text: str, width: int = 80) -> str:
    """Any name or title, safe to draw: matplotlib would read `$x$` as mathematics.

    A Chinese or Japanese letter takes two places of the `width`.
    """
    line = drawable(one_line(text))
    if cell_len(line) > width:
        words = set_cell_size(line, width + 1).rpartition(" ")[0].rstrip()
        line = (words or set_cell_size(line, width).rstrip()) + "…"
    return line.replace("$", r"\$")


def drawable(text: str) -> str:
    """With a tag such as [#3fa2c] for each run of letters that no font has."""
    pieces = []
    for lost, letters in groupby(text, lambda c: _is_lacking(c) and not _family_with(c)):
        piece = "".join(letters)
        if lost:
            tag = f"[#{short_digest(piece)[:5]}]"
            _tagged[tag], piece = piece, tag
        pieces.append(piece)
    return "".join(pieces)


def supply_fonts(figure: FigureBase) -> bool:
    """Gives each text the fonts that it needs. If any has a tag, says so and returns True."""
    tags: dict[str, str] = {}
    for text in figure.findobj(Text):
        words = text.get_text()
        tags |= {tag: _tagged[tag] for tag in _TAG.findall(words) if tag in _tagged}
        if needed := {family for c in words if _is_lacking(c) and (family := _family_with(c))}:
            text.set_fontfamily([*text.get_fontfamily(), *sorted(needed)])
    remarks = [f"The plots show {letters} as {tag}." for tag, letters in tags.items()]
    for remark in [_ADVICE, *remarks] if tags else ():
        warnings.warn(remark, Remark, stacklevel=1)
    return bool(tags)


def _is_lacking(letter: str) -> bool:
    if letter.isascii():
        return False
    usual = font_manager.findfont(font_manager.FontProperties())
    return not font_manager.get_font(usual).get_char_index(ord(letter))


@cache
def _family_with(letter: str) -> str | None:
    with _listing:
        for family, path in _installed().items():
            with suppress(OSError, RuntimeError):
                if FT2Font(path).get_char_index(ord(letter)):
                    _fill_in_weights(family)
                    return family
    return None


def _fill_in_weights(family: str) -> None:
    """Lets a font stand in for its missing bold, of which matplotlib would otherwise complain."""
    listed = font_manager.fontManager.ttflist
    fonts = [font for font in listed if font.name == family and font.style == "normal"]
    for weight in {400, 700} - {font.weight for font in fonts}:
        listed.append(replace(fonts[0], weight=weight))


@cache
def _installed() -> dict[str, str]:
    """A file of each family of fonts. Those without serifs come first, to match the plots' own."""
    manager = font_manager.fontManager
    # matplotlib lists the fonts only once, and so misses any that were installed afterwards.
    for path in sorted(set(font_manager.findSystemFonts()) - {f.fname for f in manager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    fonts = sorted(manager.ttflist, key=lambda font: ("Sans" not in font.name, font.name))
    # A "last resort" font claims every letter, and draws a box for each.
    return {
        font.name: font.fname
        for font in fonts
        if font.style == "normal" and "lastresort" not in font.name.lower().replace(" ", "")
    }
