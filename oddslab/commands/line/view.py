"""What a set of betting lines means."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from oddslab.base.lines import american, say_fractional, say_money_line
from oddslab.base.words import listing
from oddslab.commands.line.fair_chances import METHODS, Book, Chances, NoFairChances
from oddslab.render.numbers import one_in, rounded
from oddslab.render.view import Block, Chart, Drawing, Heading, Rows, Table, Text, Tone, View

_MOST_LINES_NAMED = 4


def line_view(book: Book, method: str, stake: Fraction) -> View:
    fair: dict[str, Chances] = {}
    failures: dict[str, str] = {}
    for name in METHODS if book.overround is not None else ():
        try:
            fair[name] = book.fair(name)
        except NoFairChances as reason:
            failures[name] = f"The {name} method gives no fair chances here: {reason}."
    chosen = fair.get(method)
    blocks: list[Block] = [Heading("Betting lines", 1)]
    blocks += [Text(sentence, Tone.LEAD) for sentence in _findings(book, method, chosen, stake)]
    blocks.append(_lines_table(book, stake))
    if fair:
        blocks.append(_fair_table(book, fair))
    blocks += [Text(remark, Tone.NOTE) for remark in _remarks(book)]
    if method in failures:
        blocks.append(Text(f"{failures.pop(method)} Try the power method.", Tone.NOTE))
    blocks += [Text(failure, Tone.SMALL) for failure in failures.values()]
    chart = Chart(
        Drawing("oddslab.commands.line.plots", "draw_chances", book, method, chosen),
        "The chance that each line implies, beside its fair chance",
        (7.0, min(2.0 + 0.5 * len(book.lines), 20)),
    )
    return View("lines", blocks, _rows(book, method, chosen, stake), charts={"chances": chart})


def _findings(book: Book, method: str, fair: Chances | None, stake: Fraction) -> Iterator[str]:
    if book.overround is None:
        yield (
            f"At {book.lines[0]}, a stake of {_gold(stake)} wins {_gold(stake * book.profits[0])}. "
            f"That is a fair price if it wins {rounded(book.implied[0], True)} of the time."
        )
        return
    total = 1 + book.overround
    adds_up = f"The implied chances add up to {rounded(total, True)}"
    if book.overround > 0:
        kept = book.overround / total
        share = one_in(kept, "gp") if kept <= 0.5 else f"{rounded(100 * kept)} gp in 100"
        yield (
            f"With the stakes balanced, the bookmaker keeps {share} ({rounded(kept, True)}). "
            f"{adds_up}, an overround of {rounded(book.overround, True)}."
        )
    else:
        yield f"{adds_up}, so the bookmaker {'stands to lose' if total < 1 else 'keeps nothing'}."
    if fair and len(fair) <= _MOST_LINES_NAMED:
        chances = listing(
            f"{rounded(chance, True)} for {line}"
            for line, chance in zip(book.lines, fair, strict=True)
        )
        yield f"The fair chances ({method} method) are {chances}."


def _remarks(book: Book) -> Iterator[str]:
    if book.overround is None:
        yield "Give a line for every outcome to see the overround and the fair chances."
    elif book.overround < 0:
        sure = -book.overround / (1 + book.overround)
        yield (
            "This book is under 100%. Either an outcome is missing (a draw, perhaps), or a bettor "
            "who backs every line in proportion to its implied chance gains "
            f"{rounded(sure, True)} whatever happens. The fair chances assume that none is missing."
        )


def _gold(amount: Fraction) -> str:
    return f"{rounded(amount)} gp"


def _lines_table(book: Book, stake: Fraction) -> Table:
    rows = [
        (
            say_money_line(profit),
            rounded(1 + profit, decimals=3),
            say_fractional(profit),
            rounded(implied, True),
            _gold(stake * profit),
            _gold(stake * (1 + profit)),
        )
        for profit, implied in zip(book.profits, book.implied, strict=True)
    ]
    headers = ("American", "Decimal", "Fractional", "Implied chance", "Profit", "With stake")
    return Table(headers, rows, 0, f"Each line, and what it pays on a stake of {_gold(stake)}")


def _fair_table(book: Book, fair: Mapping[str, Chances]) -> Table:
    rows = [
        (line, *(rounded(fair[name][place], True) if name in fair else "–" for name in METHODS))
        for place, line in enumerate(book.lines)
    ]
    headers = ("Line", *(name.capitalize() for name in METHODS))
    return Table(headers, rows, caption="Fair chances, by each way of taking the margin out")


def _rows(book: Book, method: str, fair: Chances | None, stake: Fraction) -> Rows:
    return [
        {
            "line": book.lines[place],
            "american": float(american(profit)),
            "decimal": float(1 + profit),
            "fractional": f"{profit.numerator}/{profit.denominator}",
            "implied": float(book.implied[place]),
            "fair": float(fair[place]) if fair else None,
            "overround": None if book.overround is None else float(book.overround),
            "fair_by": method,
            "stake": float(stake),
            "profit": float(stake * profit),
            "payout": float(stake * (1 + profit)),
        }
        for place, profit in enumerate(book.profits)
    ]
