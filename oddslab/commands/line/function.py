"""What do these betting lines mean, and what does the bookmaker keep?"""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from oddslab.base.files import PathLike
from oddslab.base.money import GP, lists_of_money, read_money
from oddslab.commands.line.fair_chances import read_book, read_method
from oddslab.commands.line.view import line_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.containers import flattened
from oddslab.commands.shared.result import deliver

Line = str | float


def line(
    *lines: Line | Iterable[Line],
    fair_by: str = "proportional",
    stake: str | float = 100,
    out: PathLike | None = None,
) -> Answer:
    """Converts the lines on one event, and finds their overround and fair chances.

    A line is American ("+200", -400), decimal (2.5), fractional ("3/2") or a chance ("35%").
    `fair_by` is proportional, additive, power, odds-ratio or shin. `stake` is money, as in "5gp".

    >>> line("+200", "-400", fair_by="shin").to_frame()
    """
    given = [int(one) if isinstance(one, np.integer) else one for one in flattened(lines, "lines")]
    book, method = read_book(given), read_method(fair_by)
    staked = Fraction(read_money(stake, "stake"), GP)
    doubts = lists_of_money({"stake": stake}, len(book.lines), "line")
    return deliver(Answer(line_view(book, method, staked).noting(doubts)), out)
