"""Which seats throw loaded dice, and how they are weighted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.words import quoted

MAX_LOADED_SIDES = 1000
MAX_WEIGHT = 10**9

LoadedInput = str | Sequence[str] | Mapping[int | str, str | Sequence[float]] | None
_EXAMPLE = "as in 1=1,1,1,1,1,2 (seat 1's six comes twice as often) or table=1,1,1,1,1,2"


@dataclass(frozen=True)
class LoadedDie:
    seat: int | None
    """From 0; None loads everyone's."""
    weights: tuple[Fraction, ...]
    roll: str = ""
    """If set, only the rolls of this name in a game file are loaded, whoever throws them."""

    @property
    def owner(self) -> str:
        return self.roll or ("table" if self.seat is None else str(self.seat + 1))

    @property
    def whole_weights(self) -> list[int]:
        """In lowest terms, so their sum is the sides of a fair die with repeated faces."""
        scale = lcm(*(weight.denominator for weight in self.weights))
        whole = [int(weight * scale) for weight in self.weights]
        common = gcd(*whole)
        return [weight // common for weight in whole]

    def __str__(self) -> str:
        return f"{self.owner}={','.join(map(write_number, self.weights))}"


@dataclass(frozen=True)
class Loading:
    """False when every die is fair."""

    dice: tuple[LoadedDie, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.dice)

    def __str__(self) -> str:
        return " ".join(map(str, self.dice))

    @property
    def differs_by_seat(self) -> bool:
        return any(die.seat is not None for die in self.dice)

    def _dice_of(self, seat: int, roll: str) -> dict[int, LoadedDie]:
        """By sides. A roll's own die beats a seat's, and a seat's beats everyone's."""
        owners = (None, ""), (seat, ""), *[(None, roll)] * bool(roll)
        return {
            len(d.weights): d for owner in owners for d in self.dice if (d.seat, d.roll) == owner
        }

    def chances(self, seat: int, sides: int, roll: str = "") -> tuple[Fraction, ...] | None:
        """The chance of each face, or None for a fair die."""
        if not (die := self._dice_of(seat, roll).get(sides)):
            return None
        total = sum(die.weights)
        return tuple(weight / total for weight in die.weights)

    def weights(self, seat: int, roll: str = "") -> dict[int, list[int]]:
        """For each size of die that is loaded."""
        return {sides: die.whole_weights for sides, die in self._dice_of(seat, roll).items()}


FAIR = Loading()


def read_loading(given: LoadedInput, seats: int, rolls: Sequence[str] = ()) -> Loading:
    """Reads '1=1,1,1,1,1,2', a list of such texts, or a mapping from seat or roll to weights."""
    dice: dict[tuple[str, int], LoadedDie] = {}
    for owner, weights in _pairs(given):
        word = str(owner).strip().lower()
        roll = word if word in rolls and word != "table" else ""
        if rolls and not roll and word != "table" and word.isidentifier():
            raise unknown("roll", owner, rolls, "to load")
        seat = None if roll or word == "table" else _read_seat(owner, seats)
        die = LoadedDie(seat, _read_weights(weights), roll)
        if dice.setdefault((die.owner, len(die.weights)), die) is not die:
            raise InputError(f"The d{len(die.weights)} of {quoted(owner)} is loaded twice.")
    return Loading(tuple(dice.values()))


def _read_seat(owner: object, seats: int) -> int:
    try:
        return read_whole(owner, "The seat with loaded dice", 1, seats) - 1
    except InputError:
        if seats > 1:
            raise
        raise InputError(
            f"Seat 1 throws for everyone in this game, so {quoted(owner)} has no dice to load. "
            "Write 1= or table= before the weights."
        ) from None


def _pairs(given: object) -> list[tuple[object, object]]:
    if given is None:
        return []
    if isinstance(given, Mapping):
        return list(given.items())
    texts = given if isinstance(given, list | tuple) else [given]
    pairs: list[tuple[object, object]] = []
    for text in texts:
        for entry in ",".join(part.strip() for part in str(text).split(",")).split():
            owner, equals, weights = entry.partition("=")
            if not equals:
                raise InputError(f"Say whose dice {quoted(entry)} loads, {_EXAMPLE}.")
            pairs.append((owner, weights))
    return pairs


def _read_weights(given: object) -> tuple[Fraction, ...]:
    parts = given.split(",") if isinstance(given, str) else given
    listed = list(parts) if isinstance(parts, Iterable) else []
    if not 2 <= len(listed) <= MAX_LOADED_SIDES:
        raise InputError(
            f"A loaded die takes one weight for each of its 2 to {MAX_LOADED_SIDES:,} faces, "
            f"{_EXAMPLE}."
        )
    weights = tuple(read_number(part, "A face's weight") for part in listed)
    if not any(weights) or any(w and not 1 <= w * MAX_WEIGHT <= MAX_WEIGHT**2 for w in weights):
        raise InputError(
            "A loaded die's weights must each be 0, or from 1e-9 to 1e9, and not all 0."
        )
    return weights
