"""A betting game's payout editor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum

from oddslab.base.words import capitalised
from oddslab.commands.report.measured_game import MeasuredGame
from oddslab.commands.report.offers import SUGGESTION, Offer, edition_of, not_offered, offers_of
from oddslab.commands.report.page import Section, Widget
from oddslab.commands.rules.pay_rows import PayRow, pay_rows
from oddslab.commands.rules.view import pay_table
from oddslab.exact.distribution import Number
from oddslab.model.bets import HOUSE_EDGE, bet_gauges, bet_means
from oddslab.render.findings import who_gains
from oddslab.render.numbers import brief, rounded
from oddslab.render.view import Rows, Table, Text, Tone
from oddslab.simulate.odds import Figure


@dataclass(frozen=True)
class _Line:
    label: str
    chance: float
    profit: float
    pays: str
    field: str
    square: float | None = None
    """For a formula, the mean square of its profits. `profit` is then their mean."""

    @property
    def shown_chance(self) -> str:
        return f"{self.chance:.2%}" if self.chance >= 1e-4 else rounded(self.chance, True)


@dataclass(frozen=True)
class _Panel:
    offer: Offer
    lines: Sequence[_Line]
    edge: str
    meaning: str


def payout_section(measured: MeasuredGame) -> Section | None:
    setup, rounds = measured.setup, measured.lines.rounds
    if not (offers := offers_of(setup, measured.lines)):
        return None
    if not all(offer.bet.priced for offer in offers):
        return Section("payouts", "Payouts", [pay_table(setup)])
    panels = [_panel(measured, offer) for offer in offers]
    source = f"estimated from {rounds:,} rounds" if rounds else "exact"
    suggestion = f" {SUGGESTION}" * any(offer.is_suggested for offer in offers)
    blocks = [Text(f"The chances are {source}.{suggestion}", Tone.SMALL)]
    if sentence := not_offered(setup, offers):
        blocks.append(Text(sentence, Tone.NOTE))
    if setup.plans:
        held = (
            f"These chances hold the players' choices as they are now: {setup.strategy_words}. "
            "Players who adapt to a new payout can do better than its edge here says: "
            "'oddslab balance' works their play out afresh."
        )
        blocks.append(Text(held, Tone.NOTE))
    data = {"panels": panels, "rounds": rounds, "edition": edition_of(setup, offers)}
    widget = Widget("payouts.html", data, [_plain(panels)])
    csv_files = {
        name: _rows(measured, [offer for offer in offers if offer.is_suggested == is_suggested])
        for name, is_suggested in (("payouts", False), ("suggested-lines", True))
    }
    return Section("payouts", "Payouts", blocks, csv_files=csv_files, widget=widget)


def _panel(measured: MeasuredGame, offer: Offer) -> _Panel:
    chances, edge = measured.lines.by_bet[offer.bet.name], _edge(measured, offer)
    lines = [_line(offer, row, chances) for row in pay_rows(measured.setup, offer.bet)]
    return _Panel(offer, lines, brief(edge), capitalised(who_gains(edge)))


def _edge(measured: MeasuredGame, offer: Offer) -> Figure:
    odds, bets = measured.odds, [offer.bet]
    if offer.is_suggested:
        chances = {offer.bet.name: list(measured.lines.by_bet[offer.bet.name])}
        exact = {} if measured.lines.rounds else bet_means(bets, chances)
        odds = replace(odds, gauges=bet_gauges(bets), exact=exact)
    return odds.figures[HOUSE_EDGE.name, offer.bet.name]


def _line(offer: Offer, row: PayRow, chances: Sequence[Number]) -> _Line:
    parts = [(float(chances[n]), float(offer.bet.lines[n].profit)) for n in row.places]
    chance = fsum(share for share, _ in parts)
    if len(parts) == 1:
        return _Line(row.label, chance, parts[0][1], row.pays, offer.field(row))
    mean, square = (fsum(c * p**power for c, p in parts) / (chance or 1) for power in (1, 2))
    return _Line(row.label, chance, mean, row.pays, "", square)


def _plain(panels: Sequence[_Panel]) -> Table:
    rows = []
    for panel in panels:
        names, edge = panel.offer.names + " (suggested)" * panel.offer.is_suggested, panel.edge
        for line in panel.lines:
            rows.append((names, line.label, line.shown_chance, line.pays, edge))
            names = edge = ""
    return Table(("Bet", "When", "Chance", "Pays", "House edge"), rows, text_columns=2)


def _rows(measured: MeasuredGame, offers: Sequence[Offer]) -> Rows:
    offered = {bet.name: bet for offer in offers for bet in offer.bets}
    in_order = (offered[bet.name] for bet in measured.setup.bets if bet.name in offered)
    return [
        {
            "game": measured.setup.game.id,
            "bet": bet.name,
            "when": line.label,
            "profit": float(line.profit),
            "chance": float(chance),
            "rounds": measured.lines.rounds or None,
        }
        for bet in in_order
        for line, chance in zip(bet.lines, measured.lines.by_bet[bet.name], strict=True)
    ]
