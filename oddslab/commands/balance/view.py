"""What a game should pay."""

from collections.abc import Iterator
from fractions import Fraction
from math import isclose

from oddslab.base.words import listing, quoted
from oddslab.commands.balance.assumptions import assumed_play
from oddslab.commands.balance.dials import LOSS, PUSH, Changes
from oddslab.commands.balance.edge_plot import edge_plot
from oddslab.commands.balance.offers import Balance, BalancedBet
from oddslab.commands.balance.solved_bets import SolvedBet
from oddslab.render.numbers import number, rounded
from oddslab.render.odds_blocks import remarks_on_rolls, setup_line
from oddslab.render.view import Block, Chart, Drawing, Heading, Row, Rows, Table, Text, Tone, View
from oddslab.version import VERSION

_SWING = (
    "Swing is the standard deviation of one bet's result, in stakes: the larger it is, "
    "the wilder the evening."
)


def balance_view(balance: Balance, closing: list[Text]) -> View:
    """`closing` says how to put the new payouts to use."""
    setup = balance.setup
    target = rounded(balance.target, True)
    blocks: list[Block] = [Heading(f"{setup.game.heading}, for a house edge of {target}", 1)]
    blocks += [Text(_finding(balance, balanced), Tone.LEAD) for balanced in balance.balanced]
    blocks += [Text(remark, Tone.NOTE) for remark in _remarks(balance)]
    blocks += closing
    for balanced in balance.balanced:
        if len(balanced.solved.prizes) > 1:
            blocks.append(_lines_table(balanced))
        if balanced.free:
            blocks.append(offers_table(balanced))
    blocks += [Text(line, Tone.SMALL) for line in (_SWING, setup_line(setup)) if line]
    charts = {
        balanced.names[0]: _chart(balance, balanced)
        for balanced in balance.balanced
        if balanced.free
    }
    return View(f"{setup.game.id}-balance", blocks, _rows(balance), charts=charts)


def _finding(balance: Balance, balanced: BalancedBet) -> str:
    play = assumed_play(balance.setup, balanced.solved)
    solved, best, bets = balanced.solved, balanced.friendly[0], listing(balanced.names)
    edge = rounded(solved.edge(best), True) + play
    if not solved.dials:
        return f"No payout helps on {bets}, which can never win{play}."
    if not solved.bet.priced:
        return f"On {bets}, {_orders(solved, best)}: a house edge of {edge}."
    if solved.profits(best) == solved.profits({}):
        kept = f"On {bets}, keep paying {listing(solved.quoted(best))}: a house edge of {edge}."
        if not balanced.free or isclose(solved.edge(best), balanced.nearest, abs_tol=1e-9):
            return kept
        return f"{kept} No sensible change{' in whole numbers' * balance.whole} comes nearer."
    now = rounded(solved.edge({}), True)
    return f"On {bets}, {_orders(solved, best)}: the house edge goes from {now} to {edge}."


def _orders(solved: SolvedBet, changes: Changes) -> str:
    """As in: pay 5 to 1 and 2 to 1, and make 'a pair' a push."""
    profits = [(prize, changes.get(prize.dial, prize.dial.now)) for prize in solved.prizes]
    pays = listing(prize.say(new) for prize, new in profits if new not in prize.instead)
    cuts = []
    for profit, result in ((PUSH, "a push"), (LOSS, "a loss")):
        if labels := [prize.label for prize, new in profits if new == profit in prize.instead]:
            named = listing(map(quoted, labels)) if len(labels) <= 2 else f"{len(labels)} lines"
            cuts.append(f"{named} {result}")
    return ", and ".join(
        [f"pay {pays}"] * bool(pays) + [f"make {', and '.join(cuts)}"] * bool(cuts)
    )


def _remarks(balance: Balance) -> Iterator[str]:
    for balanced in balance.balanced:
        if balanced.exact is None and balanced.solved.dials:
            yield _out_of_reach(balanced, balance.target)
    offers = (offer for balanced in balance.balanced for offer in balanced.friendly)
    if any(dial.setting and new == PUSH for offer in offers for dial, new in offer.items()):
        yield "A push here is a win that pays nothing, so it still counts among the wins."
    generous = [
        name
        for balanced in balance.balanced
        if balanced.solved.edge(balanced.friendly[0]) < -1e-9
        for name in balanced.names
    ]
    if balance.whole and generous and balance.target >= 0:
        yield f"In whole numbers the house loses money on {listing(generous)}. Try without --whole."
    yield from remarks_on_rolls(balance.setup)
    moved: dict[str, list[str]] = {}
    for solved in balance.bystanders:
        now, then = (rounded(solved.edge(changes), True) for changes in ({}, balance.changes))
        moved.setdefault(f"from {now} to {then}", []).append(solved.bet.name)
    for move, names in moved.items():
        yield f"These payouts also apply to {listing(names)}, where the edge goes {move}."


def _out_of_reach(balanced: BalancedBet, target: Fraction) -> str:
    sentence = f"An edge of {rounded(target, True)} is out of reach on {listing(balanced.names)}"
    nearest = rounded(balanced.nearest, True)
    causes = [f"payouts shared with {listing(balanced.follows)}"] * bool(balanced.follows)
    if balanced.locked:
        names = [dial.setting for dial in balanced.locked]
        causes.append(f"{listing(names) if all(names) else 'those payouts'} locked")
    if any(LOSS in balanced.solved.payouts(offer) for offer in balanced.friendly):
        causes.append("those losses")
    if causes:
        return f"{sentence}: with {listing(causes)}, the nearest is {nearest}."
    if balanced.solved.replayed:
        return f"{sentence}, because of the choices that the player has: the nearest is {nearest}."
    extreme, cure = ("least", "harder") if balanced.nearest < target else ("most", "easier")
    return (
        f"{sentence}, which wins {rounded(balanced.solved.chance_to_win({}), True)} of the time: "
        f"paying the {extreme} that it can gives {nearest}. "
        f"Make it {cure} to win, or do not offer it."
    )


def _lines_table(balanced: BalancedBet) -> Table:
    solved, best = balanced.solved, balanced.friendly[0]
    columns = solved.prizes, solved.chances_of_prizes(best), solved.quoted({}), solved.quoted(best)
    rows = [
        (
            str(place),
            prize.label,
            number(chance, True) if chance > 1e-4 else rounded(chance, True),
            now,
            "locked" if prize.dial in balanced.locked else new,
        )
        for place, (prize, chance, now, new) in enumerate(zip(*columns, strict=True), 1)
    ]
    caption = f"The ways to win on {listing(balanced.names)}"
    caption += ", and their chances at the best payouts" * bool(solved.replayed)
    return Table(("Payout", "When", "Chance", "Now", "Best"), rows, 2, caption)


def offers_of(balanced: BalancedBet) -> dict[str, Changes]:
    """By their labels, after the present payouts."""
    offers: dict[str, Changes] = {"Now": {}} if balanced.solved.bet.priced else {}
    if balanced.exact is not None:
        offers["Exact"] = balanced.exact
    for rank, changes in enumerate(balanced.friendly, 1):
        offers["Best" if rank == 1 else f"No. {rank}"] = changes
    return offers


def offers_table(balanced: BalancedBet) -> Table:
    solved = balanced.solved
    rows = [
        (
            label,
            ", ".join(solved.quoted(changes)),
            number(solved.edge(changes), True),
            rounded(solved.chance_to_win(changes), True),
            number(solved.swing(changes)),
        )
        for label, changes in offers_of(balanced).items()
    ]
    caption = f"Payouts to choose from, on {listing(balanced.names)}"
    caption += ", each with play worked out afresh" * bool(solved.replayed)
    return Table(("", "Pays", "Edge", "Wins", "Swing"), rows, 2, caption)


def _rows(balance: Balance) -> Rows:
    def row(name: str, solved: SolvedBet, kind: str, changes: Changes) -> Row:
        decimals = (repr(float(profit)).removesuffix(".0") for profit in solved.payouts(changes))
        return {
            "bet": name,
            "payouts": " ".join(decimals),
            "house_edge": float(solved.edge(changes)),
            "kind": kind,
            "chance": float(solved.chance_to_win(changes)),
            "swing": solved.swing(changes),
            "quoted": "; ".join(solved.quoted(changes)),
            "set": " ".join(map("=".join, solved.settings(changes).items())),
            "game": balance.setup.game.id,
            "target": float(balance.target),
            "settings": balance.setup.settings_text,
            "strategy": balance.setup.strategy_text,
            "loaded": str(balance.setup.loading),
            "version": VERSION,
        }

    rows = []
    for balanced in balance.balanced:
        for name in balanced.names:
            if balanced.exact is not None:
                rows.append(row(name, balanced.solved, "exact", balanced.exact))
            rows += [row(name, balanced.solved, "friendly", offer) for offer in balanced.friendly]
    return rows


def _chart(balance: Balance, balanced: BalancedBet) -> Chart:
    plot = edge_plot(balance, balanced)
    return Chart(
        Drawing("oddslab.commands.balance.plots", "draw_edge_against_payout", plot),
        f"The house edge on {listing(balanced.names)} against what a win pays",
    )
