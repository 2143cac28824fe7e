"""Puts the rules' cues into the words of the file."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, listing
from oddslab.gamefiles import rules
from oddslab.gamefiles.design import Stage
from oddslab.gamefiles.evaluation import Shown
from oddslab.gamefiles.layout import Layout
from oddslab.gamefiles.machine import Ending, Move, State
from oddslab.gamefiles.tables import throws_in
from oddslab.gamefiles.wording import Wording, spoken
from oddslab.rolling.facts import TOTAL, Fact, kept_dice, reading_of
from oddslab.rolling.notation import Pool, Roll
from oddslab.rolling.scripted import NarratingDice
from oddslab.simulate.narrated_round import GivenDice


class Narrator:
    """Stands between the rules and the dice, and follows each bet or player through the lines."""

    def __init__(self, layout: Layout, dice: NarratingDice) -> None:
        self._layout, self._machine, self._dice = layout, layout.machine, dice
        readers = [reader for throw in throws_in(layout) for reader in throw.readers]
        self._pools = [pool for reader in readers for pool in reader.roll.pools]
        self._pool = 0
        self._thrown: list[tuple[list[int], list[int]]] = []
        """For each pool of this throw: the faces seen, and what each die came to, if told."""
        self._at = list(layout.starts)
        self._seat = 0
        self._ranks: dict[int, int] = {}

    def roll(self, seat: int, sides: int) -> int:
        return self.throw(seat, 1, sides) + 1

    def throw(self, seat: int, count: int, sides: int) -> int:
        faces, dice = self._pools[self._pool].faces, self._dice
        before = len(dice.shown)
        if isinstance(dice, GivenDice) and not isinstance(faces, range):
            dice.read_as(faces, count)
        throw = dice.throw(seat, count, sides)
        dice.shown[before:] = [faces[side - 1] for side in dice.shown[before:]]
        self._thrown[-1][0].extend(dice.shown[before:])
        return throw

    def say(self, cue: str | Callable[..., str], *values: Any) -> None:
        numbers = list(map(int, values))
        if cue == rules.POOL:
            self._pool = numbers[0]
            self._thrown.append(([], []))
        elif cue == rules.LANDED:
            self._thrown[-1][1].append(numbers[0])
        elif cue == rules.RESULT:
            self._tell_throw(numbers[0])
        elif cue == rules.TURN:
            self._seat, best = numbers
            self._at = [self._layout.deals[self._seat][best]]
        else:
            self._tell_deal(numbers[0])

    def _tell(self, line: str) -> None:
        self._dice.say("{}", line)

    def _tell_throw(self, result: int) -> None:
        throw, moving = self._layout.throw_for(self._at)
        stage = self._machine.states[self._at[moving.index(True)]].stage
        thrower = f"Seat {self._seat + 1} throws" if self._layout.deals else "The throw is"
        if stage.rolls:
            rolls = [self._roll_in_words(name, roll) for name, roll in stage.rolls.items()]
            self._tell(f"{thrower} {'; '.join(rolls)}.")
        for bet, moves in enumerate(moving):
            if moves:
                self._tell_moves(bet, throw.results[result])
                self._at[bet] = self._machine.rows[self._at[bet]].targets[result]

    def _roll_in_words(self, name: str, roll: Roll) -> str:
        thrown, self._thrown = self._thrown[: len(roll.pools)], self._thrown[len(roll.pools) :]
        dice = [landed or seen for seen, landed in thrown]
        (total,) = reading_of(roll, [Fact(TOTAL)], dice)
        pools = " and ".join(map(_pool_in_words, roll.pools, (seen for seen, _ in thrown), dice))
        words = f"{spoken(name)} ({roll})" if name else str(roll)
        return f"{words}: {pools}" + f", making {total}" * (
            roll.kept > 1 or pools.split()[-1] != str(total)
        )

    def _tell_moves(self, bet: int, shown: Shown) -> None:
        """One throw's line, and those of any stages without dice that follow it."""
        stage, kept = self._machine.states[self._at[bet]]
        who = self._layout.design.openings[bet].name or f"Seat {self._seat + 1}"
        sentences: list[str] = []
        while True:
            move = self._machine.move(stage, kept, shown)
            if move.line is None:
                reason = "no line fits"
            else:
                told = move.line.when or move.line.label
                reason = Wording(stage, self._machine.settings).condition(move.line) if told else ""
            effects = "; ".join(self._effects(stage, move))
            sentences += filter(None, [", so ".join(filter(None, (reason, effects)))])
            if isinstance(move.to, Ending) or move.to.stage.rolls:
                break
            (stage, kept), shown = move.to, ()
        self._tell(f"{who}: {'; '.join(sentences)}.")
        if isinstance(move.to, Ending) and self._layout.deals:
            self._ranks[self._seat] = self._layout.ranks[move.to.value]

    def _effects(self, stage: Stage, move: Move) -> list[str]:
        effects = [f"drink {write_number(move.drinks)}"] if move.drinks else []
        if isinstance(move.to, State):
            kept = dict(zip(self._machine.kept_in[move.to.stage], move.to.kept, strict=True))
            stored = [name for name in (move.line.keep if move.line else ()) if name in kept]
            effects += [f"{spoken(name)} is now {write_number(kept[name])}" for name in stored]
            onward = f"go to {spoken(move.to.stage.name)}"
            if move.to.stage.rolls:
                effects.append("go again" if move.to.stage is stage else onward)
            return effects
        value = move.to.value
        if self._layout.deals or value is None:
            return [*effects, "bust" if value is None else f"score {write_number(value)}"]
        profit = Fraction(value)
        if profit > 0:
            return [*effects, f"it pays {profit.numerator:,} to {profit.denominator:,}"]
        loss = "it loses" + f" {write_number(-profit)} × the stake" * (profit != -1)
        return [*effects, loss if profit else "the stake is returned"]

    def _tell_deal(self, best: int) -> None:
        holders = [seat + 1 for seat, rank in self._ranks.items() if rank == best]
        score, contest = self._layout.scores[best], self._layout.design.contest
        who = f"seat{'s' * (len(holders) > 1)} {listing(holders)}"
        if score is not None and len(holders) == 1:
            self._tell(f"{capitalised(who)} takes the pot with {write_number(score)}.")
            return
        tie = "all are bust" if score is None else f"{who} tie on {write_number(score)}"
        then = "everyone plays again" if contest and contest.replays_ties else "they share the pot"
        self._tell(f"{capitalised(tie)}, so {then}.")


def _pool_in_words(pool: Pool, seen: Sequence[int], dice: Sequence[int]) -> str:
    def shown(faces: Sequence[int]) -> str:
        return (", " if min(faces) < 0 else "-").join(map(str, faces))

    words = shown(seen) + f", which count as {shown(dice)}" * (seen != dice)
    return words + f", keeping {shown(kept_dice(pool, dice))}" * (pool.kept < pool.count)
