"""What a game's figures mean, in sentences that claim no more than the figures show."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor

from oddslab.base.words import capitalised, counted, listing
from oddslab.model.metrics import TABLE, Kind, Value
from oddslab.render.numbers import brief, briefs, exactly, one_in, rounded
from oddslab.simulate.estimates import quantiles_of, rounds_to_bound
from oddslab.simulate.odds import Figure, Odds

ROUNDING = 1e-9
"""Exact values worked out in doubles count as equal within this."""
_MARGINS_APART = 1.7
"""How many margins apart two figures must be to count as different. By luck alone, the highest and
lowest of up to 20 equal seats are so far apart about one time in a hundred, or less."""
_UNNOTICEABLE = 1e-3
_MOST_BETS_NAMED = 6
_FEWEST_FOR_A_RANGE = 100
_FEWEST_TO_TRUST = 30
"""Fewer rounds say too little of a count's spread for its margin to be trusted."""


def findings(odds: Odds) -> list[str]:
    sentences = []
    for place, metric in enumerate(odds.metrics):
        figures = known(odds.of_metric(metric.name))
        if not figures:
            continue
        if metric.name == "house_edge":
            sentences += _edges(figures)
        elif metric.per_seat and (place == 0 or metric.says or metric.kind is Kind.COUNT):
            sentences.append(seat_sentence(figures))
        elif figures[0].subject == TABLE and metric.kind is Kind.COUNT:
            sentences.append(_count(odds, figures[0]))
        elif metric.kind is Kind.MONEY and place == 0:
            profits = listing(f"{_profit(f)} on {bet_name(f.subject)}" for f in figures)
            sentences.append(f"On a stake of 1, the mean profit is {profits}.")
    return sentences


def _profit(figure: Figure) -> str:
    return exactly(figure.exact, False, 3) if figure.exact else brief(figure)


def too_few(figure: Figure) -> bool:
    estimate = figure.estimate
    return figure.exact is None and estimate is not None and estimate.rounds < _FEWEST_TO_TRUST


def clearly_apart(first: Figure, second: Figure) -> bool:
    """Whether two figures differ by more than their errors could explain."""
    if too_few(first) or too_few(second):
        return False
    slack = ROUNDING * max(1, abs(first.best))
    reach = _reach(first, second) + _reach(second, first)
    return abs(first.best - second.best) > _MARGINS_APART * reach + slack


def _reach(figure: Figure, other: Figure) -> float:
    """How far its interval goes towards the other. A rare event's is far longer on one side."""
    estimate = figure.estimate
    if figure.exact is not None or estimate is None:
        return 0.0
    return abs((estimate.high if other.best > figure.best else estimate.low) - estimate.mean)


def hardly_apart(first: Figure, second: Figure) -> bool:
    """Whether they differ for certain, but by less than anyone could notice at a table."""
    tiny = abs(first.best - second.best) < _UNNOTICEABLE * abs(first.best)
    return tiny and clearly_apart(first, second)


def extremes(figures: Sequence[Figure]) -> tuple[Figure, Figure]:
    """The lowest and the highest."""
    return min(figures, key=lambda f: f.best), max(figures, key=lambda f: f.best)


def known(figures: Iterable[Figure]) -> list[Figure]:
    """Under the method 'exact', some figures have no value at all."""
    return [figure for figure in figures if figure.estimate or figure.exact is not None]


def usual_ends(counts: Mapping[Value, int]) -> tuple[Value, Value] | None:
    """At least 9 rounds in 10 fall within these. None if the rounds are too few to say.

    Each is the far end of its quantile's interval, so that this holds beyond the rounds played.
    """
    (_, low, _), (_, _, high) = quantiles_of(counts, (0.05, 0.95))
    return None if low is None or high is None else (low, high)


def open_ended(rounds: int, one_round: str, level: float, what: str) -> list[str]:
    """A remark, if the rounds played leave an end of this quantile's interval open."""
    if not 0 < rounds < (needed := rounds_to_bound(level)):
        return []
    return [
        f"After only {counted(rounds, one_round)}, {what} could lie beyond all that was seen, so "
        f"that end of the interval is left open. It takes {counted(needed, one_round)} to close it."
    ]


def usual_range(counts: Mapping[Value, int]) -> str:
    """'17 to 46', or "" if the rounds are too few or too alike to give a range."""
    if sum(counts.values()) < _FEWEST_FOR_A_RANGE or not (ends := usual_ends(counts)):
        return ""
    low, high = ends
    if low == high:
        return ""
    return f"{rounded(floor(low * 100) / 100)} to {rounded(ceil(high * 100) / 100)}"


def who_gains(figure: Figure) -> str:
    """A house edge in words: 'the house keeps 1 gp in 6'."""
    edge = figure.best if figure.exact is None else figure.exact
    size = edge if edge >= 0 else -edge
    if figure.exact is not None and size <= ROUNDING:
        return "the game is fair"
    if size <= figure.margin:
        return "these rounds cannot tell who is ahead"
    if size <= 0.5:
        share = one_in(size, "gp")
    else:
        whole = figure.exact is not None and size * 100 % 1 == 0
        of = "in 100" if size <= 1 else "for every 100 staked"
        share = f"{'' if whole else 'about '}{rounded(size * 100, decimals=0)} gp {of}"
    return f"{'the house keeps' if edge > 0 else 'the players gain'} {share}"


def _edges(figures: Sequence[Figure]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for figure in sorted(figures, key=lambda figure: -figure.best):
        finding = f"{who_gains(figure)} (a house edge of {brief(figure)})"
        groups.setdefault(finding, []).append(bet_name(figure.subject))
    sentences = [
        f"On {'every bet' if 1 < len(bets) == len(figures) else some_of(bets)}, {finding}."
        for finding, bets in groups.items()
    ]
    if len(sentences) <= _MOST_BETS_NAMED:
        return sentences
    return [sentences[0], sentences[-1], "The other bets lie between these."]


def bet_name(name: str) -> str:
    """For a sentence, in which a lone letter would not read as a name."""
    return f"bet {name.upper()}" if len(name) == 1 and name.isalpha() else name


def some_of(names: Sequence[str], word: str = "and") -> str:
    """A list that stays short enough for a sentence."""
    if len(names) <= _MOST_BETS_NAMED:
        return listing(names, word)
    return listing([*names[:3], f"{len(names) - 3} more"], word)


def seat_sentence(figures: Sequence[Figure]) -> str:
    metric = figures[0].metric
    low, high = extremes(figures)
    least, most = briefs([low, high])

    def saying(value: str) -> str:
        if metric.says:
            return metric.says.replace("{}", value)
        if metric.is_percentage:
            return f"has a {value} chance of '{metric.name}'"
        return f"averages {_so_many(value, metric.unit or metric.name)}"

    if hardly_apart(low, high):
        return f"Every seat {saying('about ' + brief(high))}: the gaps are too small to matter."
    if clearly_apart(low, high):
        return f"Seat {high.subject} {saying(most)}, against {least} for seat {low.subject}."
    if all(figure.exact is not None for figure in figures) or len(figures) == 1:
        return f"Every seat {saying(brief(high))}."
    span = most if least == most else f"{least.partition(' ±')[0]} to {most}"
    return f"Each seat {saying(span)}: too close for these rounds to tell the seats apart."


def _so_many(value: str, unit: str) -> str:
    """'1 turn'. A name such as 'bonus' or 'loss' may be no plural, and is left alone."""
    return f"{value} {re.sub(r'(?<![aeiosu])s$', '', unit) if value == '1' else unit}"


def _count(odds: Odds, figure: Figure) -> str:
    unit = figure.metric.unit or figure.metric.name
    one_round = odds.setup.game.round_is.partition(",")[0]
    if too_few(figure):
        return f"These rounds are too few to tell how many {unit} {one_round} averages."
    sentence = f"{capitalised(one_round)} averages {_so_many(brief(figure), unit)}"
    usual = usual_range(odds.counts(figure.gauge))
    return f"{sentence}; at least 9 in 10 have from {usual}." if usual else f"{sentence}."
