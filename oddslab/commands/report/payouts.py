"""A betting game's payout editor, and its table card."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from oddslab.base.words import capitalised, listing
from oddslab.commands.report.measured_game import MeasuredGame
from oddslab.commands.report.page import Section, Widget
from oddslab.commands.report.writing import fill
from oddslab.commands.rules.pay_rows import PayRow, listed_bets, pay_rows
from oddslab.commands.rules.view import step_table
from oddslab.exact.distribution import Number
from oddslab.model.bets import HOUSE_EDGE, Bet
from oddslab.render.findings import who_gains
from oddslab.render.numbers import brief, rounded
from oddslab.render.view import Rows, Table, Text, Tone

CARD = "card.html"
_LINES_TO_A_COLUMN = (10, 36)


@dataclass(frozen=True)
class Line:
    label: str
    chance: float
    profit: float
    pays: str
    field: str
    """The name under which the page and the card know its payout; empty for a plain loss,
    and for a formula."""
    square: float | None = None
    """For a formula, the mean square of its profits. `profit` is then their mean."""

    @property
    def is_plain_loss(self) -> bool:
        return not self.field and self.square is None

    @property
    def shown_chance(self) -> str:
        return f"{self.chance:.2%}" if self.chance >= 1e-4 else rounded(self.chance, True)


@dataclass(frozen=True)
class Offer:
    """Bets that are alike in every chance and payout."""

    names: str
    lines: Sequence[Line]
    edge: str
    meaning: str


def offers_of(measured: MeasuredGame) -> list[Offer]:
    alike: dict[object, list[Bet]] = {}
    for bet in listed_bets(measured.setup):
        terms = [(line.label, line.profit) for line in bet.lines]
        alike.setdefault((*terms, *measured.lines.by_bet[bet.name]), []).append(bet)
    offers = []
    for place, bets in enumerate(alike.values()):
        chances = measured.lines.by_bet[bets[0].name]
        lines = [
            _line(bets[0], row, chances, f"p{place}-{row.places.start}")
            for row in pay_rows(measured.setup, bets[0])
        ]
        edge = measured.odds.figures[HOUSE_EDGE.name, bets[0].name]
        names = listing(bet.name.replace("_", " ") for bet in bets)
        offers.append(Offer(names, lines, brief(edge), capitalised(who_gains(edge))))
    return offers


def _line(bet: Bet, row: PayRow, chances: Sequence[Number], field: str) -> Line:
    parts = [(float(chances[n]), float(bet.lines[n].profit)) for n in row.places]
    chance = fsum(share for share, _ in parts)
    if len(parts) > 1:
        mean, square = (fsum(c * p**power for c, p in parts) / (chance or 1) for power in (1, 2))
        return Line(row.label, chance, mean, row.pays, "", square)
    line = bet.lines[row.places.start]
    editable = line.profit != -1 or line.setting
    return Line(row.label, chance, float(line.profit), row.pays, field if editable else "")


def payout_section(measured: MeasuredGame) -> Section | None:
    if not (offers := offers_of(measured)):
        return None
    rows = [
        (
            *(("", "") if row else (offer.names, offer.edge)),
            line.label,
            line.shown_chance,
            line.pays,
        )
        for offer in offers
        for row, line in enumerate(offer.lines)
    ]
    ordered = [(names, label, chance, paid, edge) for names, edge, label, chance, paid in rows]
    plain = Table(("Bet", "When", "Chance", "Pays", "House edge"), ordered, text_columns=2)
    rounds = measured.lines.rounds
    source = f"estimated from {rounds:,} rounds" if rounds else "exact"
    blocks = [Text(f"The chances are {source}.", Tone.SMALL)]
    if measured.setup.plans:
        held = (
            "These chances hold the players' choices as they are now, under the strategy "
            f"{measured.setup.strategy_text}. Players who adapt to a new payout can do better "
            "than its edge here says: 'oddslab balance' works their play out afresh."
        )
        blocks.append(Text(held, Tone.NOTE))
    return Section(
        "payouts",
        "Payouts",
        blocks,
        csv_files={"payouts": _rows(measured)},
        widget=Widget("payouts.html", {"offers": offers, "rounds": rounds, "card": CARD}, [plain]),
    )


def _rows(measured: MeasuredGame) -> Rows:
    return [
        {
            "game": measured.setup.game.id,
            "bet": bet.name,
            "when": line.label,
            "profit": float(line.profit),
            "chance": float(chance),
            "rounds": measured.lines.rounds or None,
        }
        for bet in listed_bets(measured.setup)
        for line, chance in zip(bet.lines, measured.lines.by_bet[bet.name], strict=True)
    ]


def table_card(measured: MeasuredGame, root: str) -> str | None:
    """For the players' eyes, so it gives the rules and the payouts but not the edge."""
    if not (offers := offers_of(measured)):
        return None
    game = measured.setup.game
    lines = sum(not line.is_plain_loss for offer in offers for line in offer.lines)
    columns = 1 + sum(lines > most for most in _LINES_TO_A_COLUMN)
    # Choices are not in the pay table, and a player cannot do without them. The payouts are left
    # out of the steps, since the card shows them as they have been edited.
    steps = step_table(measured.setup, with_payouts=False) if measured.setup.plans else []
    return fill(
        "card.html",
        game=game,
        rules=measured.setup.how_to_play,
        steps=steps,
        offers=offers,
        root=root,
        columns=columns,
    )
