"""Small pieces of English for messages."""

import re
from collections import Counter
from collections.abc import Iterable

# Terminals obey these, and the last ranges reorder the text around them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


class Aside(str):
    """A remark on how the input was read. The command line always puts it on standard error."""


def one_line(text: object) -> str:
    """Someone's text with line breaks and control codes turned into spaces."""
    return _CONTROL.sub(" ", str(text))


def quoted(value: object) -> str:
    """A value as a message should cite it: on one line, and not at any length."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of over 60 digits"
    try:
        text = one_line(value)
    except ValueError:
        return "a number too long to write"
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """'a', 'a and b', or 'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, one: str, many: str = "") -> str:
    """'1 die', '3 dice', '1,000 rounds'."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def numbered(names: Iterable[str]) -> list[str]:
    """'a', 'b', 'a#2': a name that comes again is told from the first."""
    seen: Counter[str] = Counter()
    told_apart = []
    for name in names:
        seen[name] += 1
        told_apart.append(f"{name}#{seen[name]}" if seen[name] > 1 else name)
    return told_apart


def continued(sentence: str) -> str:
    """A sentence that is to follow some opening words."""
    return sentence[:1].lower() + sentence[1:]


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, leaves the later letters alone."""
    return text[:1].upper() + text[1:]
