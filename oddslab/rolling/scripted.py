"""`Dice` in plain Python: they narrate, and show either random faces or the ones given."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import counted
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
        self._thresholds: dict[tuple[int, int], list[int]] = {}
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
        if (seat, sides) not in self._thresholds:
            running = accumulate(self._loading.chances(seat, sides) or ())
            self._thresholds[seat, sides] = [round(below * 2**WEIGHT_BITS) for below in running]
        if thresholds := self._thresholds[seat, sides]:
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
