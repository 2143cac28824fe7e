"""Anyone's names as file names, with different names kept apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

_LONGEST = 50
_SIGNS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "over",
    "<": "lt",
    ">": "gt",
    "=": "eq",
    "!": "bang",
    "%": "percent",
    "(": "open",
    ")": "close",
    "[": "list",
    "]": "end",
    "{": "faces",
    "}": "end",
    ",": "and",
    ".": "dot",
}
# A hyphen says enough for the - of 2d6-1 and the ! of 4d6!kh3, which no other roll could mean.
_SIGN = re.compile(rf"(?!(?<=\w)-\w|!k)[{re.escape(''.join(_SIGNS))}]")


def file_stem(name: str) -> str:
    """Any text as a file name that is safe on every system and stays inside its folder."""
    stem = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:_LONGEST]
    # A file's name may join two stems, and must still fit in 255 bytes.
    stem = stem.encode()[:120].decode(errors="ignore") or "unnamed"
    return f"{stem}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def spelt_out(name: str) -> str:
    """With words for the signs that `file_stem` would drop: 2d6+1 becomes 2d6 plus 1."""
    return _SIGN.sub(lambda sign: f" {_SIGNS[sign[0]]} ", name)


def short_digest(name: str) -> str:
    return sha256(name.encode(errors="surrogatepass")).hexdigest()[:8]


def stems_for(name: str) -> Iterator[str]:
    """Stems to try until one is free, the plainest first."""
    yield file_stem(name)
    yield file_stem(spelt_out(name))
    for attempt in count():
        yield f"{file_stem(name)[:25].rstrip('-')}-{short_digest(name + ' ' * attempt)}"


def as_disks_see(file_name: str) -> str:
    """Many disks ignore letter case, and how an accent is stored."""
    return unicodedata.normalize("NFD", file_name.upper().casefold())


def distinct_stems(names: Iterable[str]) -> dict[str, str]:
    """A stem for each name. Where several want one, it goes only to a name that is spelt so."""
    plain = {name: file_stem(name) for name in names}
    wanted = Counter(map(as_disks_see, plain.values()))
    taken = set(wanted)
    owners = {as_disks_see(stem): name for name, stem in sorted(plain.items()) if name == stem}
    stems = dict(plain)
    for name in sorted(plain):
        key = as_disks_see(plain[name])
        if wanted[key] > 1 and owners.get(key) != name:
            stems[name] = next(stem for stem in stems_for(name) if as_disks_see(stem) not in taken)
            taken.add(as_disks_see(stems[name]))
    return stems
