"""Money as GMs write it, counted in whole copper pieces."""

import re
from collections.abc import Mapping
from fractions import Fraction

from oddslab.base.errors import InputError
from oddslab.base.numbers import MAX_DIGITS, doubt_of_commas, read_number
from oddslab.base.words import quoted

GP = 100
COINS = {"pp": 1000, "gp": GP, "ep": 50, "sp": 10, "cp": 1}
MAX_MONEY = 10**9 * GP

MoneyInput = str | float | None

_COIN = re.compile(f"({'|'.join(COINS)})(?:\\s*(?:,|\\+|and)(?=\\s*[0-9]))?")
_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_METAL = re.compile(f"({'|'.join(_METALS)})(?: pieces?)?")


def read_money(given: object, what: str, least: int = 1) -> int:
    """Reads 50gp, 1gp 5sp 3cp, 2 gold or 1,000 as copper. A bare number is gp."""
    try:
        copper = _copper_in(given)
    except InputError:
        raise InputError(
            f"{what} must be an amount of money, such as 50gp, '1gp 5sp 3cp' or 1,000, "
            f"not {quoted(given)}. The coins are pp, gp, ep, sp and cp."
        ) from None
    coins = _COIN.findall(_abbreviated(given)) if isinstance(given, str) else []
    if twice := next((coin for coin in coins if coins.count(coin) > 1), None):
        raise InputError(
            f"{what} must be one amount, the same for everyone, but {quoted(given)} has {twice} "
            "more than once. Name each coin once, as in 50gp or '1gp 5sp'."
        )
    if not least <= copper <= MAX_MONEY:
        raise InputError(
            f"{what} must be from {write_money(least)} to {write_money(MAX_MONEY)}, "
            f"not {quoted(given)}."
        )
    if copper.denominator != 1:
        raise InputError(f"{what} must come to whole copper pieces, and {quoted(given)} does not.")
    return int(copper)


def lists_of_money(amounts: Mapping[str, object], count: int, each: str = "player") -> list[str]:
    """A remark for each amount whose commas could be meant as a list, with a part for each player.

    The amounts are by name, as they were given, and are already known to be sound.
    """
    texts = {what: given for what, given in amounts.items() if isinstance(given, str)}
    doubts = (
        doubt_of_commas(w, t, _without_commas(t), count, each) for w, t in texts.items() if "," in t
    )
    return list(filter(None, doubts))


def _without_commas(given: str) -> str:
    return write_money(int(_copper_in(given))).replace(",", "")


def _abbreviated(given: str) -> str:
    return _METAL.sub(lambda found: _METALS[found[1]], given.strip().lower())


def _copper_in(given: object) -> Fraction:
    if not isinstance(given, str):
        return read_number(given, "") * GP
    if len(given) > MAX_DIGITS or "%" in given:
        raise InputError
    *parts, rest = _COIN.split(_abbreviated(given))
    if not parts:
        return read_number(rest, "") * GP
    amounts = [read_number(amount, "") for amount in parts[::2]]
    if rest or min(amounts) < 0:
        raise InputError
    return sum((n * COINS[coin] for n, coin in zip(amounts, parts[1::2], strict=True)), Fraction())


def write_money(copper: int, signed: bool = False) -> str:
    """'1gp 5sp 3cp'. A sign belongs to the whole amount."""
    gold, rest = divmod(abs(copper), GP)
    counts = {"gp": gold, "sp": rest // 10, "cp": rest % 10}
    coins = " ".join(f"{count:,}{coin}" for coin, count in counts.items() if count)
    return ("-" if copper < 0 else "+" * (signed and copper > 0)) + (coins or "0gp")


def in_gp(copper: int) -> Fraction:
    return Fraction(copper, GP)
