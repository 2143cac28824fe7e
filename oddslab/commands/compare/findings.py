"""What a change does, in sentences that call no change real while chance could explain it."""

from collections.abc import Sequence

from oddslab.base.words import capitalised, counted, listing
from oddslab.commands.compare.measuring import Comparison
from oddslab.model.bets import CHANCE, HOUSE_EDGE, PUSH
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Cell, Kind, Metric
from oddslab.model.pot import WIN
from oddslab.render.findings import ROUNDING, bet_name, known, some_of
from oddslab.render.numbers import alike, brief, decimals_for, number, rounded
from oddslab.simulate.odds import Figure

_MOST_CHANGES_TOLD = 4
_PHRASES = {
    HOUSE_EDGE.help: "house edge",
    CHANCE.help: "chance of winning",
    PUSH.help: "chance of a push",
    WIN.help: "share of the pot",
}


def by_metric(found: Comparison) -> list[list[Figure]]:
    """The known differences. The metrics that really change come first."""
    groups: dict[str, list[Figure]] = {}
    for figure in known(found.differences.values()):
        groups.setdefault(figure.metric.name, []).append(figure)
    return sorted(groups.values(), key=lambda figures: not any(map(found.is_real, figures)))


def findings(found: Comparison) -> list[str]:
    changes, same, unclear = [], [], []
    told: set[Cell] = set()
    for figures in by_metric(found):
        if real := [figure for figure in figures if found.is_real(figure)]:
            largest = _largest(real)
            old, new = (odds.figures[largest.gauge.key].gauge for odds in found.cases)
            # While the pot stays the same, a seat's profit is its share of the pot over again.
            if not (old.cell in told and old.metric.name == "net" and old.bounds == new.bounds):
                changes.append(_change(found, largest, len(real) - 1))
            told |= {found.first.figures[figure.gauge.key].gauge.cell for figure in real}
        elif all(figure.exact is not None for figure in figures):
            same.append(figures[0])
        else:
            unclear.append(_largest([figure for figure in figures if figure.exact is None]))
    priced_once = _priced_once(found)
    changes = priced_once + changes
    sentences = changes[:_MOST_CHANGES_TOLD]
    if untold := len(changes[_MOST_CHANGES_TOLD:]):
        sentences.append(f"the tables show changes in {counted(untold, 'more figure')}")
    if unclear and changes:
        sentences.append(f"these rounds cannot tell whether {_any_of(unclear)} changes")
    elif unclear:
        sentences.append(
            f"these rounds cannot tell any change from chance: {_named(unclear[0])} "
            f"differs by {_amount(unclear[0], signed=True)}"
        )
    if same:
        others = " on the other bets" if priced_once else ""
        sentences.append(f"there is no change in {_any_of(same)}{others}")
    if not sentences:
        return ["No figure can be solved in both cases. Simulate them instead."]
    sentences[0] = f"{what_changed(found.first.setup, found.second.setup)}, {sentences[0]}"
    return [f"{capitalised(sentence)}." for sentence in sentences]


def _priced_once(found: Comparison) -> list[str]:
    """Of each bet that both cases have, but only one gives a price. Its edge has no difference."""
    first, second = found.first.figures, found.second.figures
    return [
        f"{bet_name(edge.subject)} {words} {brief(edge)}"
        for own, other, words in (
            (second, first, "gets a price, with a house edge of"),
            (first, second, "loses its price, and its house edge of"),
        )
        for edge in known(own.values())
        if edge.metric == HOUSE_EDGE
        and edge.gauge.key not in other
        and (CHANCE.name, edge.subject) in other
    ]


def _largest(figures: Sequence[Figure]) -> Figure:
    """Of two that are as large, such as one seat's gain and the other's loss, the earlier."""
    most = max(abs(figure.best) for figure in figures)
    return next(figure for figure in figures if abs(figure.best) >= most * (1 - ROUNDING**0.5))


def _change(found: Comparison, difference: Figure, others: int) -> str:
    before, after = (odds.figures[difference.gauge.key] for odds in found.cases)
    if before.exact is not None and after.exact is not None:
        old, new = alike([before.exact, after.exact], difference.metric.is_percentage)
        ends = f"from {old}" if old == new else f"from {old} to {new}"
    else:
        ends = f"from {brief(before)}"
    way = "rises" if difference.best > 0 else "falls"
    sentence = f"{_named(difference)} {way} by {_amount(difference)}, {ends}"
    if others and not (difference.metric.per_seat and found.first.setup.seats == 2):
        who = "other seat" if difference.metric.per_seat else "other bet"
        sentence += f". It changes for {counted(others, who)} too"
    return sentence


def _amount(difference: Figure, signed: bool = False) -> str:
    """'0.12 ± 0.03 points'. A change in a percentage is in points, and never a share of itself."""
    scale = 100 if difference.metric.is_percentage else 1
    size, margin = abs(difference.best) * scale, difference.margin * scale
    if difference.exact is None:
        decimals = decimals_for(margin, False)
        digits = signed_number(difference.best * scale, decimals)
        text = f"{digits if signed else digits.lstrip('+-')} ± {number(margin, False, decimals)}"
    else:
        decimals = max(2, decimals_for(size, False))
        text = number(size, decimals=decimals) if round(size, decimals) else rounded(size)
    return text if scale == 1 else f"{text} percentage points"


def signed_number(value: float, decimals: int) -> str:
    digits = number(value, decimals=decimals)
    return f"+{digits}" if value > 0 and digits.strip("0.") else digits


def _phrase(metric: Metric) -> str:
    if metric.help in _PHRASES:
        return _PHRASES[metric.help]
    if metric.kind is Kind.CHANCE:
        return f"chance of '{metric.name}'"
    if metric.name == "net":
        return "mean profit"
    words = metric.name.replace("_", " ")
    is_plural = metric.kind is Kind.COUNT and words.endswith("s") and words[-2:] not in ("ss", "us")
    return f"mean number of {words}" if is_plural else f"mean {words}"


def _named(figure: Figure) -> str:
    if figure.metric.per_seat:
        return f"seat {figure.subject}'s {_phrase(figure.metric)}"
    bet = "" if figure.subject == TABLE else f" on {bet_name(figure.subject)}"
    return f"the {_phrase(figure.metric)}{bet}"


def _any_of(figures: Sequence[Figure]) -> str:
    """Each stands for all the figures of its metric."""
    whose = {True: "any seat's", False: "the"}
    return some_of([f"{whose[f.metric.per_seat]} {_phrase(f.metric)}" for f in figures], "or")


def what_changed(first: Setup, second: Setup) -> str:
    """'With goal=101 in place of goal=100'."""
    old, new = _parts(first), _parts(second)
    changed = [part for part in old if part in new and old[part] != new[part]]
    if "game" in changed:
        # Two games may differ in everything, and the small print has it all.
        changed = ["game"] + changed[1:] * (len(changed) == 2)
    if not changed:
        return "In the second case"
    now, before = (listing(parts[part] for part in changed) for parts in (new, old))
    return f"With {now} in place of {before}"


def _parts(setup: Setup) -> dict[str, str]:
    written = dict(pair.split("=", 1) for pair in setup.settings_text.split() if "=" in pair)
    settings = {s.name: written.get(s.name) for s in setup.game.settings}
    strategies = setup.strategy_text.replace(" ", " / ")
    return {
        "game": setup.game.id,
        **{
            f"{name}=": f"{name}={text}" if text else f"no {name}"
            for name, text in settings.items()
        },
        **({"strategy": strategies} if strategies else {}),
        "dice": f"the loaded dice {setup.loading}" if setup.loading else "fair dice",
    }
