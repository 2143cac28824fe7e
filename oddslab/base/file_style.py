"""Writing a changed text back in the style in which its file was saved."""

import re
from collections import Counter
from difflib import SequenceMatcher
from unicodedata import is_normalized, normalize

from oddslab.base.files import BYTE_ORDER_MARK, encoding_of

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def in_style_of(original: bytes, read_as: str, new: str) -> bytes:
    """The text `new`, to replace a file whose bytes were read, line for line, as `read_as`.

    A line that has not changed keeps its bytes, whatever reading did to it. A changed one gets the
    file's encoding, its commonest line ending, and its way of storing accents.
    """
    encoding = encoding_of(original, "The file")
    raw = original.decode(encoding)
    kept, wanted = _LINE.findall(raw.removeprefix(BYTE_ORDER_MARK)), _LINE.findall(new)
    endings = Counter(re.findall(r"\r\n?|\n", raw) or "\n")
    ending = max(endings, key=endings.__getitem__)
    lines = [line.replace("\n", ending) for line in wanted]
    if is_normalized("NFD", raw) and not is_normalized("NFC", raw):
        lines = [normalize("NFD", line) for line in lines]
    matcher = SequenceMatcher(None, _LINE.findall(read_as), wanted)
    for was, now, size in matcher.get_matching_blocks():
        lines[now : now + size] = kept[was : was + size]
    return (BYTE_ORDER_MARK * raw.startswith(BYTE_ORDER_MARK) + "".join(lines)).encode(encoding)
