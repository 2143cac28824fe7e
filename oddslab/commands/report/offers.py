"""What the house offers: every bet with its price, as the payout editor and the card share them."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from math import sqrt

from oddslab.base.words import listing
from oddslab.commands.report.measured_game import LineChances
from oddslab.commands.rules.pay_rows import PayRow, lacks_a_price, listed_bets
from oddslab.exact.distribution import Number
from oddslab.model.bets import HOUSE_EDGE, Bet
from oddslab.model.game import Setup
from oddslab.simulate.estimates import Z95

SUGGESTION = (
    "A suggested line is ours, and not the book's. It pays about nine tenths of the fair profit "
    "for these very settings."
)
_SHARE_PAID = 0.9


@dataclass(frozen=True)
class Offer:
    """Bets that are alike in every payout, and in every chance if those are known."""

    place: int
    bets: Sequence[Bet]
    is_suggested: bool

    @property
    def bet(self) -> Bet:
        return self.bets[0]

    @property
    def names(self) -> str:
        return names_of(self.bets)

    def field(self, row: PayRow) -> str:
        """The name under which the editor and the card know a payout. It is empty for one that
        cannot be changed: a plain loss, a formula, or a share of the other players' stakes."""
        line = self.bet.lines[row.places.start]
        is_free = self.bet.priced and len(row.places) == 1 and (line.profit != -1 or line.setting)
        return f"p{self.place}-{row.places.start}" if is_free else ""


def names_of(bets: Sequence[Bet]) -> str:
    return listing(bet.name.replace("_", " ") for bet in bets)


def offers_of(setup: Setup, chances: LineChances | None) -> list[Offer]:
    """`chances` are needed where a bet lacks a price."""
    alike: dict[tuple[object, ...], list[Bet]] = {}
    for given in listed_bets(setup):
        own = chances.by_bet[given.name] if chances else ()
        is_suggested = lacks_a_price(given)
        if (
            bet := _suggested(given, own, chances.rounds if chances else 0)
            if is_suggested
            else given
        ):
            terms = [(line.label, line.profit) for line in bet.lines]
            alike.setdefault((is_suggested, *terms, *own), []).append(bet)
    return [Offer(place, bets, bool(key[0])) for place, (key, bets) in enumerate(alike.items())]


def _suggested(bet: Bet, chances: Sequence[Number], rounds: int) -> Bet | None:
    """The bet at a round line that leaves the house an edge, or None if there is no such line.

    Its first line is the one that wins.
    """
    winning, *others = bet.lines
    won = float(chances[0])
    lost = -sum(float(c * line.profit) for c, line in zip(chances[1:], others, strict=True))
    if not won:
        return None
    # An estimated chance is taken at the end of its interval that is worse for the house.
    margin = Z95 * sqrt(won * (1 - won) / rounds) if rounds else 0
    ladder = winning.quote.ladder
    step = bisect_right(ladder, _SHARE_PAID * (lost - margin) / (won + margin))
    if not 0 < step < len(ladder):
        return None
    lines = (replace(winning, profit=ladder[step - 1]), *others)
    return replace(bet, lines=lines, metrics=(HOUSE_EDGE, *bet.metrics))


def not_offered(setup: Setup, offers: Sequence[Offer]) -> str:
    """A sentence on the bets that could not be priced, if there are any."""
    offered = {bet.name for offer in offers for bet in offer.bets}
    left = [bet for bet in listed_bets(setup) if bet.name not in offered]
    reason = "with these settings the result is as good as known beforehand"
    return f"No line is offered on {names_of(left)}: {reason}." if left else ""


def edition_of(setup: Setup, offers: Sequence[Offer]) -> str:
    """Tells this pay table from any other, so that changes made to one never reach another."""
    lines = [(o.names, line.label, line.profit) for o in offers for line in o.bet.lines]
    return sha256(ascii((setup.game.id, setup.settings_text, lines)).encode()).hexdigest()[:8]
