"""A file's bets as pay tables: a line for each profit of each line that can apply."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from oddslab.gamefiles.design import Line, Stage
from oddslab.gamefiles.evaluation import Scope
from oddslab.gamefiles.expressions import Exact, Node
from oddslab.gamefiles.layout import Layout
from oddslab.gamefiles.wording import NO_LINE, Wording, only_asks_for, spoken
from oddslab.model.bets import CHANCE, HOUSE_EDGE, PUSH, Bet, PayLine


@lru_cache(maxsize=8)
def endings_by_bet(layout: Layout) -> list[dict[int, list[int]]]:
    """Each bet's endings, in the order of its pay lines, with the outcomes in which each occurs."""
    design, endings = layout.design, layout.machine.endings
    order: dict[Line | None, int] = {line: place for place, line in enumerate(design.every_line())}
    by_bet = []
    for column in zip(*layout.outcomes, strict=True):
        outcomes = defaultdict(list)
        for outcome, ending in enumerate(column):
            outcomes[~ending].append(outcome)
        keys = {e: (order.get(endings[e].line, len(order)), endings[e].value) for e in outcomes}
        by_bet.append({ending: outcomes[ending] for ending in sorted(keys, key=keys.__getitem__)})
    return by_bet


@lru_cache(maxsize=8)
def bets_of(layout: Layout) -> tuple[Bet, ...]:
    design = layout.design
    stages = {line: stage for stage in design.every_stage for line in stage.lines}
    bets = []
    for opening, endings in zip(design.openings, endings_by_bet(layout), strict=True):
        by_line: dict[Line | None, dict[Exact, list[int]]] = defaultdict(dict)
        for ending, outcomes in endings.items():
            line, profit = layout.machine.endings[ending]
            by_line[line][profit or 0] = outcomes
        lines: list[PayLine] = []
        for line, profits in by_line.items():
            labels = _labels(layout, stages[line], line, list(profits)) if line else [NO_LINE]
            lines += [
                PayLine(label, Fraction(profit), outcomes)
                for label, (profit, outcomes) in zip(labels, profits.items(), strict=True)
            ]
        bets.append(Bet(opening.name, tuple(lines), metrics=(HOUSE_EDGE, CHANCE, PUSH)))
    return tuple(bets)


def settings_paid(layout: Layout) -> dict[str, list[list[str]]]:
    """For each pay line of each bet, the settings that its payout is worked out from."""
    design, endings = layout.design, layout.machine.endings

    def named_in(line: Line | None) -> list[str]:
        nodes = line.pays.nodes if line and line.pays else ()
        return [name for name in design.settings if Node("name", name.lower()) in nodes]

    return {
        opening.name: [named_in(endings[ending].line) for ending in own]
        for opening, own in zip(design.openings, endings_by_bet(layout), strict=True)
    }


def _labels(layout: Layout, stage: Stage, line: Line, profits: Sequence[Exact]) -> Iterator[str]:
    settings = layout.machine.settings
    wording = Wording(stage, settings)
    label = wording.condition(line)
    where = f"{spoken(stage.name)}: " if stage.kind == "stage" and not line.label else ""
    if len(profits) == 1 or not line.pays:
        yield where + label
        return
    paid, stake = line.pays.top, Scope(stage, settings).constant(line.pays.bottom)
    if stake is None:
        paid, stake = Node("product", ("/",), (paid, line.pays.bottom)), 1
    needless = label == "always" or (only_asks_for(line, paid) and not line.label)
    lead = "" if needless else f"{label}, and "
    for profit in profits:
        value = Node("number", (profit + line.pays.includes_stake) * stake)
        yield where + lead + wording.comparison(paid, "==", value)
