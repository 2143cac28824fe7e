"""`Dice` in plain Python: they narrate, and show either random faces or the ones given."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import counted, listing
from oddslab.rolling.dice import MAX_WAYS, EndlessRound
from oddslab.rolling.loading import FAIR, Loading
from oddslab.rolling.narration import narrate
from oddslab.rolling.streams import WEIGHT_BITS

MAX_NARRATED_THROWS = 100_000


class NarratingDice:
    """Random dice that keep what the rules say.

    `faces` serves the throws, and `picks` serves `pick` and `happens`. If they are one generator,
    the results are the same as those of the compiled dice in `jit.dice`, which explains the method.
    """

    def __init__(
        self, faces: np.random.SFC64, picks: np.random.SFC64, loading: Loading = FAIR
    ) -> None:
        self._faces, self._picks, self._loading = faces, picks, loading
        self._thresholds: dict[tuple[int, int, str], list[int]] = {}
        self._roll = ""
        self.lines: list[str] = []
        self.shown: list[int] = []
        self.throws = 0
        self.picks = 0

    def roll(self, seat: int, sides: int) -> int:
        return self._throw(seat, 1, sides)[0]

    def pair(self, seat: int, sides: int) -> tuple[int, int]:
        first, second = self._throw(seat, 2, sides)
        return first, second

    def total(self, seat: int, count: int, sides: int) -> int:
        return sum(self._throw(seat, count, sides))

    def throw(self, seat: int, count: int, sides: int) -> int:
        throw = 0
        for face in self._throw(seat, count, sides):
            throw = throw * int(sides) + face - 1
        return throw

    def pick(self, choices: int) -> int:
        return self._pick_word() * int(choices) >> 64

    def happens(self, chance: float) -> bool:
        return self._pick_word() >> 11 < chance * 2.0**53

    def say(self, line: str | Callable[..., str], *values: object) -> None:
        if text := narrate(line, *values):
            self.lines.append(text)

    def faces(self, seat: int, roll: str, count: int, faces: Sequence[int]) -> list[int]:
        """For game files, whose dice can have any faces and be loaded by the name of their roll."""
        self._roll = roll
        shown = [faces[side - 1] for side in self._throw(seat, count, len(faces))]
        self.shown[len(self.shown) - count :] = shown
        return shown

    def card(self, faces: Sequence[int], left: Sequence[int]) -> int:
        """For game files: which kind of card is drawn, given their faces and how many are left.

        The face is drawn first and then the suit, so that the faces shown can replay the round.
        """
        self.throws += 1
        self._check_cap()
        self.shown.append(face := self._next_card(faces, left))
        alike = [cards * (own == face) for own, cards in zip(faces, left, strict=True)]
        has_suits = sum(map(bool, alike)) > 1
        return bisect_right(list(accumulate(alike)), self.pick(sum(alike)) if has_suits else 0)

    def _next_card(self, faces: Sequence[int], left: Sequence[int]) -> int:
        place = int(self._faces.random_raw()) * sum(left) >> 64
        return faces[bisect_right(list(accumulate(left)), place)]

    def _pick_word(self) -> int:
        self.picks += 1
        self._check_cap()
        return int(self._picks.random_raw())

    def _throw(self, seat: int, count: int, sides: int) -> list[int]:
        self.throws += 1
        self._check_cap()
        faces = self._land(int(seat), int(count), int(sides))
        self.shown += faces
        return faces

    def _check_cap(self) -> None:
        if self.throws + self.picks > MAX_NARRATED_THROWS:
            raise EndlessRound

    def _land(self, seat: int, count: int, sides: int) -> list[int]:
        if self._loading:
            return [self._land_alone(seat, sides) for _ in range(count)]
        faces = []
        word, ways = int(self._faces.random_raw()), 1
        for _ in range(count):
            if ways * sides > MAX_WAYS:
                word, ways = int(self._faces.random_raw()), 1
            ways *= sides
            face, word = divmod(word * sides, 2**64)
            faces.append(face + 1)
        return faces

    def _land_alone(self, seat: int, sides: int) -> int:
        word = int(self._faces.random_raw())
        if (die := (seat, sides, self._roll)) not in self._thresholds:
            running = accumulate(self._loading.chances(*die) or ())
            self._thresholds[die] = [round(below * 2**WEIGHT_BITS) for below in running]
        if thresholds := self._thresholds[die]:
            return bisect_right(thresholds, word >> (64 - WEIGHT_BITS)) + 1
        return (word * sides >> 64) + 1


class ScriptedDice(NarratingDice):
    """Shows the faces given, in order. Random choices come from `choices`, then from `picks`."""

    def __init__(
        self, script: Iterable[int], picks: np.random.SFC64, choices: Iterable[int] = ()
    ) -> None:
        super().__init__(picks, picks)
        self._script = list(script)
        self._choices = list(choices)

    @property
    def unused(self) -> list[int]:
        return self._script[len(self.shown) :]

    def pick(self, choices: int) -> int:
        return self._choices.pop(0) if self._choices else super().pick(choices)

    def happens(self, chance: float) -> bool:
        return bool(self._choices.pop(0)) if self._choices else super().happens(chance)

    def faces(self, seat: int, roll: str, count: int, faces: Sequence[int]) -> list[int]:
        """Dice are given as they show, so each is first turned into a side that shows it."""
        given = enumerate(self.unused[:count], len(self.shown))
        for place, face in () if isinstance(faces, range) else given:
            if face not in faces:
                raise InputError(
                    f"Die {place + 1} of those given shows {face}, but that die has no such face. "
                    f"Give {listing(sorted(set(faces)), 'or')}."
                )
            self._script[place] = faces.index(face) + 1
        return super().faces(seat, roll, count, faces)

    def _next_card(self, faces: Sequence[int], left: Sequence[int]) -> int:
        possible = sorted({face for face, cards in zip(faces, left, strict=True) if cards})
        if not self.unused:
            raise InputError("The dice given ran out: a card is drawn next. Add its face.")
        if (face := self.unused[0]) not in possible:
            raise InputError(
                f"Number {len(self.shown) + 1} of those given is a card, but no {face} is left in "
                f"the deck. Give {listing(possible, 'or')}."
            )
        return face

    def _land(self, seat: int, count: int, sides: int) -> list[int]:
        used = len(self.shown)
        faces = self._script[used : used + count]
        wanted = f"throw {self.throws} is {count}d{sides}, by seat {seat + 1}"
        story = f' The story so far ends: "{self.lines[-1]}"' if self.lines else ""
        for place, face in enumerate(faces, used + 1):
            if not 1 <= face <= sides:
                raise InputError(
                    f"Die {place} of those given shows {face}, but {wanted}. "
                    f"Give a face from 1 to {sides}.{story}"
                )
        if len(faces) < count:
            short = counted(count - len(faces), "more die", "more dice")
            raise InputError(f"The dice given ran out: {wanted}. Add at least {short}.{story}")
        return faces
