"""What a GM asks for: the edge, the bets, and the payouts to leave alone."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from oddslab.analysis.balancing.wagers import Dial, dials_of
from oddslab.base.errors import InputError, unknown
from oddslab.base.lines import read_line
from oddslab.base.numbers import read_number, write_number
from oddslab.base.words import listing, quoted
from oddslab.engine.bets import Bet
from oddslab.engine.setup import Setup

Names = str | int | Iterable[str | int] | None


def read_edge(given: object) -> Fraction:
    """'5%' or 0.05. A negative edge favours the players."""
    try:
        edge = read_number(given, "edge")
    except InputError:
        raise InputError(
            f"The edge is the house's share of each stake, as in 5% or 0.05, not {quoted(given)}."
        ) from None
    if 1 <= abs(edge) < 100 and not (isinstance(given, str) and "%" in given):
        raise InputError(
            f"An edge of {write_number(edge)} is ambiguous. "
            f"Write {write_number(edge)}% or {write_number(edge / 100)}."
        )
    if not -1 <= edge < 1:
        raise InputError(f"The edge must be from -100% to under 100%, not {quoted(given)}.")
    return edge


def read_bets(given: Names, setup: Setup) -> list[Bet]:
    """Those named, or else all."""
    if not any(bet.priced for bet in setup.bets):
        raise InputError(
            f"{setup.game.title} has no bets against a bank, so it has no payouts to balance. "
            "Choose a game that has, or use 'oddslab run' to see whom this one favours."
        )
    names = [bet.name for bet in setup.bets]
    loosely = {name.casefold(): name for name in names}
    wanted = set()
    for text in _texts(given):
        if text not in names and text.casefold() not in loosely:
            raise unknown("bet", text, names, f"in {setup.game.title}")
        wanted.add(text if text in names else loosely[text.casefold()])
    return [bet for bet in setup.bets if bet.name in wanted or not wanted]


def read_locks(given: Names, bets: Sequence[Bet]) -> set[Dial]:
    """Each is a payout's place in its bet (from 1), its setting, or what it pays ("5 to 1")."""
    locked: set[Dial] = set()
    for text in (part.strip() for entry in _texts(given) for part in entry.split(",")):
        named = {dial for bet in bets for dial in _named(text, bet)}
        if not named:
            most = max(sum(line.won for line in bet.lines) for bet in bets)
            settings = dict.fromkeys(line.setting for bet in bets for line in bet.lines)
            ways = [f"its place in the bet ({'1' if most <= 1 else f'1 to {most}'})"]
            ways += [f"its setting ({listing(filter(None, settings), 'or')})"] * any(settings)
            ways += ["what it pays now (as in '3 to 2')"]
            raise InputError(f"No payout {quoted(text)} can be locked. Give {listing(ways, 'or')}.")
        locked |= named
    return locked


def _named(text: str, bet: Bet) -> list[Dial]:
    pays = None
    with suppress(InputError):
        pays = None if text.replace(".", "").isdecimal() else read_line(text)
    setting = text.lower().replace("-", "_")
    return [
        dial
        for place, dial in enumerate(filter(None, dials_of(bet)), 1)
        if text == str(place) or dial.now == pays or (setting and setting == dial.setting.lower())
    ]


def _texts(given: Names) -> list[str]:
    if given is None:
        return []
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [str(entry).strip() for entry in several]
