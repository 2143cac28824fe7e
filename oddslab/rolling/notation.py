"""Dice notation, read and written: `2d6+1`, `4d6kh3`, `(d4)d6`, `7d10cs>=8`, `{d4,d8}kh1`."""

import re
from collections.abc import Collection

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.rolling.parser import EXAMPLES, FUDGE, Parser
from oddslab.rolling.rolls import (
    ENDLESS,
    MAX_NUMBER,
    Formula,
    Group,
    Pool,
    Product,
    Roll,
    Span,
    Sum,
    check_roll,
)
from oddslab.rolling.scanner import NAME, Scanner

MAX_NOTATION_LENGTH = 1000

_SPACED_NUMBERS = re.compile(r"\d\s+\d")
_CHAT_COMMAND = re.compile(r"\s*(?:[/!]r(?:oll)?\s(.*)|\[\[(.*)\]\]\s*)", re.IGNORECASE)


def read_roll(given: object, names: Collection[str] | None = None) -> Roll:
    """Letter case and spaces do not matter. A bare number is a roll without dice.

    In a game file, `names` are its settings and kept values, in lower case.
    """
    return read_with_remarks(given, names)[0]


def remarks_on(given: object, names: Collection[str] | None = None) -> list[str]:
    """Where other tools read the text differently: how it is read here, and what else to write."""
    return read_with_remarks(given, names)[1]


def read_with_remarks(
    given: object, names: Collection[str] | None = None
) -> tuple[Roll, list[str]]:
    try:
        scanner = _scanner(given if isinstance(given, str) else quoted(given).strip("'"))
        roll = Parser(scanner, names).whole()
        check_roll(roll, MAX_NUMBER)
    except InputError as error:
        raise InputError(f"Cannot read the dice {quoted(given)}: {error}") from None
    return roll, list(dict.fromkeys(scanner.remarks))


def _scanner(text: str) -> Scanner:
    if len(text) > MAX_NOTATION_LENGTH:
        raise InputError(f"it is over the limit of {MAX_NOTATION_LENGTH:,} characters. Shorten it.")
    if _SPACED_NUMBERS.search(text):
        raise InputError("two numbers have only a space between them. Put + or - there.")
    if command := _CHAT_COMMAND.fullmatch(text):
        text = command[1] or command[2] or ""
    if not text.strip():
        raise InputError(f"there is nothing there. {EXAMPLES}")
    return Scanner(text)


def write_roll(roll: Roll) -> str:
    """Text that `read_roll` turns back into this roll. Saved files are named after it."""
    if isinstance(roll, int):
        return str(roll)
    if isinstance(roll, Formula):
        return roll.text if NAME.fullmatch(roll.text) else f"({roll.text})"
    if isinstance(roll, Sum):
        terms = (f"{'+' if sign > 0 else '-'}{write_roll(part)}" for sign, part in roll.parts)
        return "".join(terms).removeprefix("+")
    if isinstance(roll, Product):
        return _write_product(roll)
    if isinstance(roll, Group):
        parts = ",".join(map(write_roll, roll.parts))
        return f"{{{parts}}}k{'l' if roll.lowest_first else 'h'}{roll.kept}"
    return _write_pool(roll)


def _write_product(product: Product) -> str:
    left, right = write_roll(product.left), write_roll(product.right)
    if isinstance(product.left, Sum) or left.startswith("-"):
        left = f"({left})"
    # A lone minus needs no brackets, which would make a formula of -bonus.
    inside = product.right
    if isinstance(inside, Sum) and len(inside.parts) == 1:
        inside = inside.parts[0][1]
    if isinstance(inside, Sum | Product):
        right = f"({right})"
    return f"{left}{'/' if product.divides else '*'}{right}"


def _write_pool(pool: Pool) -> str:
    if isinstance(pool.count, int):
        count = "" if pool.count == 1 else str(pool.count)
    else:
        count = (
            f"({pool.count.text if isinstance(pool.count, Formula) else write_roll(pool.count)})"
        )
    if isinstance(pool.faces, Formula):
        die = f"({pool.faces.text})"
    elif isinstance(pool.faces, range):
        die = str(len(pool.faces))
    else:
        die = "F" if pool.faces == FUDGE else f"{{{','.join(map(str, pool.faces))}}}"
    reroll = "rr" if pool.rerolls_always else "ro"
    return "".join(
        [
            f"{count}d{die}",
            *(reroll + _write_span(span) for span in pool.rerolled),
            "!" * pool.explodes,
            "" if pool.least is None else f"min{pool.least}",
            _write_cuts(pool),
            "" if pool.successes is None else f"cs{_write_span(pool.successes)}",
        ]
    )


def _write_span(span: Span) -> str:
    low, high = span
    if low == high:
        return f"{'=' * (low < 0)}{low}"
    return f"<={high}" if low == -ENDLESS else f">={low}"


def _write_cuts(pool: Pool) -> str:
    first, last = ("l", "h") if pool.lowest_first else ("h", "l")
    early = f"d{first}{pool.start}" * (pool.start > 0)
    if pool.stop is None:
        return early
    if pool.stop < 0:
        return f"{early}d{last}{-pool.stop}"
    if early and isinstance(pool.count, int):
        return f"{early}d{last}{pool.count - pool.stop}"
    return f"k{first}{pool.stop}{early}"
