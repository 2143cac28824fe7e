"""A roll's totals: the mean, a table with bars, and a plot."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from math import gcd, sqrt
from typing import NamedTuple

from oddslab.base.file_names import spelt_out
from oddslab.base.numbers import short_fraction
from oddslab.base.words import Aside, listing
from oddslab.render.numbers import number, rounded
from oddslab.render.view import Block, Chart, Drawing, Heading, Rows, Table, Text, Tone, View
from oddslab.rolling.notation import write_roll
from oddslab.rolling.rolls import MAX_EXPLOSIONS, Roll, bounds, pools_in

MOST_BARS = 60
_MOST_PLOTTED = 300
_BAR_WIDTH = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"
_RARE_ON_SCREEN, _RARE_IN_ROWS = 10**4, 10**12
_LONGEST_FRACTION = 10**100
_BOTTOM, _TOP = "bottom", "top"


class Span(NamedTuple):
    """Totals from `low` to `high`, and the ways of landing among them, and of at least `low`."""

    low: int
    high: int
    ways: int
    at_least: int


def dice_view(roll: Roll, ways: Mapping[int, int], remarks: Sequence[str] = ()) -> View:
    """`ways` runs from the lowest total up."""
    name = write_roll(roll)
    explodes = any(pool.explodes for pool in pools_in(roll))
    at_least = list(accumulate(reversed(list(ways.values()))))[::-1]
    whole = at_least[0]
    totals = [
        Span(total, total, w, rest) for (total, w), rest in zip(ways.items(), at_least, strict=True)
    ]
    open_ends = _open_ends(roll) if explodes else set()
    listed = _without_tails(totals, _RARE_IN_ROWS, open_ends)
    crowded = len(totals) > MOST_BARS
    shown = _without_tails(totals, _RARE_ON_SCREEN, {_BOTTOM, _TOP} if crowded else open_ends)
    mean = Fraction(sum(total * count for total, count in ways.items()), whole)
    blocks: list[Block] = [
        Heading(name, 1),
        Text(_summary(totals, mean, bool(open_ends)), Tone.LEAD),
        *(Text(Aside(remark), Tone.NOTE) for remark in remarks),
        _table(_grouped(shown, MOST_BARS), whole),
    ]
    if shown != totals:
        text = "Totals further out, under 1 in 10,000 at each end, are in --format csv."
        blocks.append(Text(text, Tone.SMALL))
    if open_ends:
        text = "Exploding dice have no limit: the list stops where under 1 in 10^12 is left."
        blocks.append(Text(text, Tone.NOTE))
    rows: Rows = [
        {
            "outcome": span.low,
            "chance": span.ways / whole,
            "fraction": _fraction(span.ways, whole, explodes),
            "at_least": span.at_least / whole,
        }
        for span in listed
    ]
    chart = Chart(
        Drawing(
            "oddslab.commands.dice.plots",
            "draw_totals",
            name,
            _grouped(shown, _MOST_PLOTTED),
            gcd(*(span.low - shown[0].low for span in shown)) or 1,
            whole,
            mean,
        ),
        f"The chance of each total of {name}",
    )
    return View(f"dice-{spelt_out(name)}", blocks, rows, charts={"distribution": chart})


def _open_ends(roll: Roll) -> set[str]:
    """Those that more explosions would move."""
    ends = zip((_BOTTOM, _TOP), bounds(roll), bounds(roll, 2 * MAX_EXPLOSIONS), strict=True)
    return {end for end, near, far in ends if near != far}


def _without_tails(totals: Sequence[Span], rarity: int, ends: Collection[str]) -> list[Span]:
    """Leaves off as much of these ends as comes under once in `rarity`."""
    whole = totals[0].at_least
    return [
        span
        for span in totals
        if (_TOP not in ends or span.at_least * rarity >= whole)
        and (_BOTTOM not in ends or (whole - span.at_least + span.ways) * rarity >= whole)
    ]


def _grouped(totals: Sequence[Span], most: int) -> list[Span]:
    """In runs of a round size, where there are too many to show one by one."""
    if len(totals) <= most:
        return list(totals)
    sizes = (step * 10**power for power in range(20) for step in (1, 2, 5))
    size = next(size for size in sizes if size * most > totals[-1].low - totals[0].low)
    runs = (list(run) for _, run in groupby(totals, lambda span: (span.low - 1) // size))
    return [Span(r[0].low, r[-1].high, sum(span.ways for span in r), r[0].at_least) for r in runs]


def _fraction(ways: int, whole: int, explodes: bool) -> str | None:
    """With exploding dice, a long fraction could owe its last digits to where counting stopped."""
    if explodes:
        return short_fraction(Fraction(ways, whole))
    common = gcd(ways, whole)
    if whole >= _LONGEST_FRACTION * common:
        return None
    return "1" if ways == whole else f"{ways // common}/{whole // common}"


def _summary(totals: Sequence[Span], mean: Fraction, endless: bool) -> str:
    if len(totals) == 1:
        return f"It always gives {totals[0].low:,}."
    whole = totals[0].at_least
    square = Fraction(sum(span.low**2 * span.ways for span in totals), whole)
    most = max(span.ways for span in totals)
    modes = [f"{span.low:,}" for span in totals if span.ways == most]
    exactly = f" ({mean})" if short_fraction(mean) and 100 % mean.denominator else ""
    words = (
        f"The mean is {rounded(round(mean, 12), decimals=4)}{exactly}, "
        f"with a standard deviation of {rounded(sqrt(square - mean**2))}."
    )
    if not endless:
        words += f" Totals run from {totals[0].low:,} to {totals[-1].low:,}."
    if len(modes) == len(totals):
        return f"{words} All are equally likely."
    if len(modes) > 3:
        return words
    return f"{words} The likeliest {'are' if len(modes) > 1 else 'is'} {listing(modes)}."


def _table(spans: Sequence[Span], whole: int) -> Table:
    names = [f"{s.low:,}" + f" to {s.high:,}" * (s.high > s.low) for s in spans]
    tallest = max(span.ways for span in spans)
    rows = []
    for name, span in zip(names, spans, strict=True):
        full, part = divmod((16 * _BAR_WIDTH * span.ways + tallest) // (2 * tallest), 8)
        bar = "█" * full + _EIGHTHS[part].strip()
        rows.append((name, bar, _percent(span.ways, whole), _percent(span.at_least, whole)))
    return Table(("Total", "", "Chance", "At least"), rows, text_columns=2)


def _percent(ways: int, whole: int) -> str:
    if ways < whole and min(ways, whole - ways) * 10**4 < whole:
        return "<0.01%" if 2 * ways < whole else ">99.99%"
    return number(ways / whole, percentage=True)
