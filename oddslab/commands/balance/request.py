"""What a GM asks for: the edge, the bets, and the payouts to leave alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.lines import read_line
from oddslab.base.numbers import read_number, write_number
from oddslab.base.words import listing, quoted
from oddslab.commands.balance.dials import Dial, prizes_of
from oddslab.gamefiles import FileGame
from oddslab.gamefiles.reading import strategy_name
from oddslab.model.bets import Bet
from oddslab.model.game import Game, Setup
from oddslab.model.strategies import strategy_entries

Names = str | int | Iterable[str | int] | None

_BETWEEN_LOCKS = re.compile(r",(?![0-9]{3}\D)")
"""A comma, unless it marks thousands, as in 1,000 to 1."""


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


def is_a_setting(strategy: Any, game: Game) -> bool:
    """Whether the keyword `strategy` means a setting of that name, as it did in release 1.0.0."""
    entries = strategy_entries(strategy)
    if not entries or all(setting.name.lower() != "strategy" for setting in game.settings):
        return False
    # A file may have both, and its settings are numbers.
    names = {own.name for own in game.strategies} if isinstance(game, FileGame) else set()
    return not all(strategy_name(str(entry)) in names for entry in entries)


def read_bets(given: Names, setup: Setup) -> list[Bet]:
    """The bets that were named, or else all of them."""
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


def read_locks(given: Names, bets: Sequence[Bet], setup: Setup) -> set[Dial]:
    """Each is a payout's place in its bet (from 1), its setting, or what it pays ("5 to 1")."""
    payouts = list(_payouts(bets, setup))
    locked: set[Dial] = set()
    for text in (part.strip() for entry in _texts(given) for part in _BETWEEN_LOCKS.split(entry)):
        pays = None
        with suppress(InputError):
            is_odds = not (text.replace(".", "").isdecimal() or text.endswith("%"))
            pays = read_line(text) if is_odds else None
        setting = text.lower().replace("-", "_")
        named = {
            dial
            for place, dial, settings in payouts
            if text == str(place) or dial.now == pays or setting in map(str.lower, settings)
        }
        if not named:
            most = max((place for place, _, _ in payouts), default=1)
            names = dict.fromkeys(name for _, _, settings in payouts for name in settings)
            ways = [f"its place in the bet ({'1' if most == 1 else f'1 to {most}'})"]
            ways += [f"its setting ({listing(names, 'or')})"] * bool(names)
            ways += ["what it pays now (as in '3 to 2')"]
            raise InputError(f"No payout {quoted(text)} can be locked. Give {listing(ways, 'or')}.")
        locked |= named
    return locked


def _payouts(bets: Sequence[Bet], setup: Setup) -> Iterator[tuple[int, Dial, list[str]]]:
    """Each payout, with its place in its bet and the settings that it comes from."""
    in_file = setup.game.settings_paid(setup) if isinstance(setup.game, FileGame) else {}
    for bet in bets:
        for place, prize in enumerate(prizes_of(setup, bet), 1):
            settings = in_file[bet.name][prize.places[0]] if in_file else [prize.dial.setting]
            yield place, prize.dial, list(filter(None, settings))


def _texts(given: Names) -> list[str]:
    if given is None:
        return []
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [str(entry).strip() for entry in several]
