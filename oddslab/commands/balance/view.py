"""What a game should pay."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from oddslab.base.words import listing
from oddslab.commands.balance.offers import Advice, Balance
from oddslab.commands.balance.wagers import Changes, Wager
from oddslab.render.numbers import number, rounded
from oddslab.render.odds_view import setup_line
from oddslab.render.view import Block, Chart, Drawing, Heading, Row, Rows, Table, Text, Tone, View

_SWING = (
    "Swing is the standard deviation of one bet's result, in stakes: the larger it is, "
    "the wilder the evening."
)


class Spot(NamedTuple):
    """A pay table on the plot. Only its average payout bears on the edge."""

    payout: float
    edge: float
    words: str


class EdgePlot(NamedTuple):
    game: str
    bets: tuple[str, ...]
    target: Fraction
    chance_to_win: float
    several_payouts: bool
    payable: list[Spot]
    """The best first."""
    exact: Spot | None
    now: Spot | None


def balance_view(balance: Balance, closing: list[Text]) -> View:
    """`closing` says how to put the new payouts to use."""
    setup = balance.setup
    target = rounded(balance.target, True)
    blocks: list[Block] = [Heading(f"{setup.game.title}, for a house edge of {target}", 1)]
    blocks += [Text(_finding(advice), Tone.LEAD) for advice in balance.advice]
    blocks += [Text(remark, Tone.NOTE) for remark in _remarks(balance)]
    blocks += closing
    for advice in balance.advice:
        if len(advice.wager.winning) > 1:
            blocks.append(_lines_table(advice))
        if advice.free:
            blocks.append(_offers_table(advice))
    blocks += [Text(line, Tone.SMALL) for line in (_SWING, setup_line(setup)) if line]
    charts = {advice.names[0]: _chart(balance, advice) for advice in balance.advice if advice.free}
    return View(f"{setup.game.id}-balance", blocks, _rows(balance), charts=charts)


def _finding(advice: Advice) -> str:
    wager, best, bets = advice.wager, advice.friendly[0], listing(advice.names)
    edge = rounded(wager.edge(best), True)
    if not wager.chance_to_win:
        return f"No payout helps on {bets}, which can never win."
    pays = listing(wager.quoted(best))
    if not wager.bet.priced:
        return f"On {bets}, pay {pays}: a house edge of {edge}."
    if wager.payouts(best) == wager.payouts({}):
        return f"On {bets}, keep paying {pays}: a house edge of {edge}."
    now = rounded(wager.edge({}), True)
    return f"On {bets}, pay {pays}: the house edge goes from {now} to {edge}."


def _remarks(balance: Balance) -> Iterator[str]:
    for advice in balance.advice:
        if advice.exact is None and advice.wager.chance_to_win:
            yield _out_of_reach(advice, balance.target)
    moved: dict[str, list[str]] = {}
    for wager in balance.bystanders:
        now, then = (rounded(wager.edge(changes), True) for changes in ({}, balance.changes))
        moved.setdefault(f"from {now} to {then}", []).append(wager.bet.name)
    for move, names in moved.items():
        yield f"These payouts also apply to {listing(names)}, where the edge goes {move}."


def _out_of_reach(advice: Advice, target: Fraction) -> str:
    sentence = f"An edge of {rounded(target, True)} is out of reach on {listing(advice.names)}"
    nearest = rounded(advice.nearest, True)
    causes = [f"payouts shared with {listing(advice.follows)}"] * bool(advice.follows)
    if advice.locked:
        names = [dial.setting for dial in advice.locked]
        causes.append(f"{listing(names) if all(names) else 'those payouts'} locked")
    if causes:
        return f"{sentence}: with {listing(causes)}, the nearest is {nearest}."
    extreme, cure = ("least", "harder") if advice.nearest < target else ("most", "easier")
    return (
        f"{sentence}, which wins {rounded(advice.wager.chance_to_win, True)} of the time: "
        f"paying the {extreme} that it can gives {nearest}. "
        f"Make it {cure} to win, or do not offer it."
    )


def _lines_table(advice: Advice) -> Table:
    rows = [
        (
            str(place),
            way.line.label,
            number(way.chance, True) if way.chance > 1e-4 else rounded(way.chance, True),
            way.quoted({}),
            "locked" if way.dial in advice.locked else way.quoted(advice.friendly[0]),
        )
        for place, way in enumerate(advice.wager.winning, 1)
    ]
    caption = f"The ways to win on {listing(advice.names)}"
    return Table(("Payout", "When", "Chance", "Now", "Best"), rows, 2, caption)


def _offers_table(advice: Advice) -> Table:
    wager = advice.wager
    offers: dict[str, Changes] = {"Now": {}} if wager.bet.priced else {}
    if advice.exact is not None:
        offers["Exact"] = advice.exact
    for rank, changes in enumerate(advice.friendly, 1):
        offers["Best" if rank == 1 else f"No. {rank}"] = changes
    rows = [
        (
            label,
            ", ".join(wager.quoted(changes)),
            number(wager.edge(changes), True),
            rounded(wager.chance_to_win, True),
            number(wager.swing(changes)),
        )
        for label, changes in offers.items()
    ]
    caption = f"Payouts to choose from, on {listing(advice.names)}"
    return Table(("", "Pays", "Edge", "Wins", "Swing"), rows, 2, caption)


def _rows(balance: Balance) -> Rows:
    def row(name: str, wager: Wager, kind: str, changes: Changes) -> Row:
        decimals = (repr(float(profit)).removesuffix(".0") for profit in wager.payouts(changes))
        return {
            "bet": name,
            "payouts": " ".join(decimals),
            "house_edge": float(wager.edge(changes)),
            "kind": kind,
            "chance": float(wager.chance_to_win),
            "swing": wager.swing(changes),
            "quoted": "; ".join(wager.quoted(changes)),
            "set": " ".join(map("=".join, wager.settings(changes).items())),
        }

    rows = []
    for advice in balance.advice:
        for name in advice.names:
            if advice.exact is not None:
                rows.append(row(name, advice.wager, "exact", advice.exact))
            rows += [row(name, advice.wager, "friendly", offer) for offer in advice.friendly]
    return rows


def _chart(balance: Balance, advice: Advice) -> Chart:
    wager = advice.wager
    wins = float(wager.chance_to_win)

    def spot(changes: Changes) -> Spot:
        paid = sum(way.chance * way.profit(changes) for way in wager.winning)
        pays, edge = wager.quoted(changes), wager.edge(changes)
        words = f"{pays[0]} ({rounded(edge, True)})" if len(pays) == 1 else rounded(edge, True)
        return Spot(float(paid) / wins, float(edge), words)

    plot = EdgePlot(
        balance.setup.game.title,
        advice.names,
        balance.target,
        wins,
        len(wager.winning) > 1,
        list(map(spot, advice.friendly)),
        None if advice.exact is None else spot(advice.exact),
        spot({}) if wager.bet.priced else None,
    )
    return Chart(
        Drawing("oddslab.commands.balance.plots", "draw_edge_against_payout", plot),
        f"The house edge on {listing(advice.names)} against what a win pays",
    )
