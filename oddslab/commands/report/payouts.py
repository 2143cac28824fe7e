"""A betting game's payout editor, and its table card."""

from collections.abc import Sequence
from dataclasses import dataclass

from oddslab.base.words import capitalised, listing
from oddslab.commands.report.measured_game import MeasuredGame
from oddslab.commands.report.page import Section, Widget
from oddslab.commands.report.writing import fill
from oddslab.commands.rules.view import pays
from oddslab.model.bets import HOUSE_EDGE, Bet, PayLine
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
    """The name under which the page and the card know its payout; empty for a plain loss."""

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
    for bet in measured.setup.bets:
        if bet.priced:
            terms = [(line.label, line.profit) for line in bet.lines]
            alike.setdefault((*terms, *measured.lines.by_bet[bet.name]), []).append(bet)
    offers = []
    for place, bets in enumerate(alike.values()):
        chances = measured.lines.by_bet[bets[0].name]
        lines = [
            _line(line, float(chance), f"p{place}-{row}")
            for row, (line, chance) in enumerate(zip(bets[0].lines, chances, strict=True))
        ]
        edge = measured.odds.figures[HOUSE_EDGE.name, bets[0].name]
        names = listing(bet.name.replace("_", " ") for bet in bets)
        offers.append(Offer(names, lines, brief(edge), capitalised(who_gains(edge))))
    return offers


def _line(line: PayLine, chance: float, field: str) -> Line:
    editable = line.profit != -1 or line.setting
    return Line(line.label, chance, float(line.profit), pays(line), field if editable else "")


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
    return Section(
        "payouts",
        "Payouts",
        [Text(f"The chances are {source}.", Tone.SMALL)],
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
        for bet in measured.setup.bets
        if bet.priced
        for line, chance in zip(bet.lines, measured.lines.by_bet[bet.name], strict=True)
    ]


def table_card(measured: MeasuredGame, root: str) -> str | None:
    """For the players' eyes, so it gives the rules and the payouts but not the edge."""
    if not (offers := offers_of(measured)):
        return None
    game = measured.setup.game
    lines = sum(bool(line.field) for offer in offers for line in offer.lines)
    columns = 1 + sum(lines > most for most in _LINES_TO_A_COLUMN)
    return fill("card.html", game=game, offers=offers, root=root, columns=columns)
