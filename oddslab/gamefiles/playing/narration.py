"""Puts a program's notes into the words of the file."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, listing
from oddslab.gamefiles.design import (
    AGAIN,
    BEST,
    BET,
    CONTEST,
    LEFT,
    LOSE,
    OUT,
    PUSH,
    RIGHT,
    SEAT,
    SIDE_BET,
    SPLIT,
    TURNS,
    WIN,
    Line,
)
from oddslab.gamefiles.nouns import spoken
from oddslab.gamefiles.program.cards import SHUFFLED
from oddslab.gamefiles.program.contest import DEALT
from oddslab.gamefiles.program.lines import Applied
from oddslab.gamefiles.program.rethrows import RETHROW
from oddslab.gamefiles.program.steps import Draw, Shown
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.program.turns import OVER
from oddslab.gamefiles.wording import Wording, drinking
from oddslab.rolling.landing import Landed
from oddslab.rolling.notation import write_roll
from oddslab.rolling.rolls import Roll
from oddslab.rolling.scripted import NarratingDice

Values = Mapping[str, Fraction]


class Narrator:
    """What one player does between throws is gathered into one line."""

    def __init__(self, terms: Terms, dice: NarratingDice) -> None:
        self._terms, self._design, self._dice = terms, terms.design, dice
        self._landed: list[tuple[Roll, Landed]] = []
        self._cards: list[tuple[int, str]] = []
        self._who = ""
        self._sentences: list[str] = []
        self._held: dict[int, list[int]] = {}
        """For each bet that is throwing some dice again, those that it keeps."""
        self._hand: list[int] = []
        self._told: dict[tuple[str, str], Fraction] = {}
        """What each owner's kept values were last said to be, so that only changes are told."""
        self._still_in = list(range(1, terms.seats + 1))
        self._is_won = False

    def landed(self, roll: Roll, landed: Landed) -> None:
        self._landed.append((roll, landed))
        self._hand = landed.hand

    def drawn(self, draw: Draw, kind: int) -> None:
        face, first = draw.faces[kind], draw.faces.index(draw.faces[kind])
        suit = f" of suit {kind - first + 1}" * (draw.faces.count(face) > 1)
        self._cards.append((face, f"{face}{suit}"))

    def pause(self) -> None:
        if self._sentences:
            self._dice.say("{}: {}.", self._who, "; ".join(self._sentences))
        self._sentences = []

    def _tell(self, line: str) -> None:
        self.pause()
        self._dice.say("{}", line)

    def _add(self, who: str, sentence: str) -> None:
        if who != self._who:
            self.pause()
        self._who = who
        self._sentences += [sentence] if sentence else []

    def note(self, bet: int, about: object, values: Values) -> None:
        seat = f"Seat {values.get(SEAT)}"
        who = self._design.openings[bet].name if self._design.kind == BET else seat
        if isinstance(about, Shown):
            held = self._held.pop(bet, [])
            self._tell_roll(about, seat, with_totals=not held)
            if held:
                self._add(who, f"now has {_faces([*held, *self._hand])}")
        elif isinstance(about, Applied):
            own = f"Side bet {about.stage.name}" if about.stage.kind == SIDE_BET else who
            if words := self._line_in_words(about, own, values):
                self._add(own, words)
            self._follow(about, values)
        elif about == RETHROW:
            self._add(who, self._rethrow_in_words(bet, values))
        elif about == SHUFFLED:
            self._tell(f"Too few cards are left, so {spoken(*values)} is shuffled.")
        elif about == DEALT:
            self._told = {}
            self._tell_deal(int(values["holders"]), values[BEST])
        elif about == OVER:
            self._tell_ending([seat for seat, share in values.items() if share])

    def _follow(self, applied: Applied, values: Values) -> None:
        result = applied.line.result if applied.line else ""
        if result == OUT:
            self._still_in.remove(int(values[SEAT]))
        self._is_won |= result == WIN

    def _tell_ending(self, winners: list[str]) -> None:
        pot, how = self._design.pot, ""
        if len(self._still_in) == 1 and not self._is_won:
            how = ", as the last one in"
        elif pot and pot.until and pot.score and not self._is_won:
            wording = Wording(replace(self._design.openings[0], rolls={}), self._terms.common)
            self._tell(f"The game is over, since {wording.claim(pot.until)}.")
            best = "lowest" if pot.lowest_wins else "highest"
            how = f", with the {best} {wording.amount(pot.score).removeprefix('the ')}"
        verb = "takes" if len(winners) == 1 else "share"
        self._tell(f"{capitalised(_seats(winners))} {verb} the pot{how}.")

    def _rethrow_in_words(self, bet: int, values: Values) -> str:
        dice, which = [int(v) for key, v in values.items() if key.isdigit()], int(values["which"])
        kept = [die for place, die in enumerate(dice) if not which >> place & 1]
        if not which:
            return f"stands on {_faces(dice)}"
        self._held[bet] = kept
        return (
            f"keeps {_faces(kept)}, and throws the rest again" if kept else "throws them all again"
        )

    def _neighbour(self, side: str, values: Values) -> str:
        """'seat 3' for LEFT or RIGHT. Any other word is given back as it is."""
        if side not in (LEFT, RIGHT):
            return side
        place = self._still_in.index(int(values[SEAT])) + (1 if side == LEFT else -1)
        return f"seat {self._still_in[place % len(self._still_in)]}"

    def _change_in_words(self, line: Line, who: str, name: str, values: Values) -> str:
        value, (side, _, own) = values[f"keep {name}"], name.rpartition(".")
        if side:
            self._told = {key: told for key, told in self._told.items() if key[1] != own}
            theirs = f"{self._neighbour(side, values)}'s {spoken(own)}"
            if name in line.keep:
                return f"{theirs} is now {write_number(value)}"
            way = "up" if value > 0 else "down"
            return f"{theirs} goes {way} by {write_number(abs(value))}" if value else ""
        pot = self._design.pot
        is_shared = self._design.kind == TURNS and pot and name not in pot.each
        key = "" if is_shared else who, name
        before, self._told[key] = self._told.get(key), value
        return "" if before == value else f"{spoken(name)} is now {write_number(value)}"

    def _tell_roll(self, shown: Shown, seat: str, with_totals: bool) -> None:
        """Bets that share a throw each note it, but only the first finds anything left to tell."""
        for_a_bet = self._design.kind == BET
        if self._cards:
            faces, cards = zip(*self._cards, strict=True)
            what = f"{'The draw is' if for_a_bet else f'{seat} draws'} {listing(cards)}"
            total = f", making {sum(faces)}" * (len(faces) > 1)
            self._tell(f"{what}{f' for {spoken(shown.names[0])}' * bool(shown.names[0])}{total}.")
        elif self._landed:
            rolls = (
                _roll_in_words(name, roll, landed, with_totals)
                for name, (roll, landed) in zip(shown.names, self._landed, strict=False)
            )
            self._tell(f"{'The throw is' if for_a_bet else f'{seat} throws'} {'; '.join(rolls)}.")
        self._cards, self._landed = [], []

    def _line_in_words(self, applied: Applied, who: str, values: Values) -> str:
        stage, line = applied
        outcome = self._outcome(applied, values.get("value"))
        if line is None:
            return f"no line fits, so {outcome}"
        reason = ""
        if line.option:
            picks = [f"{spoken(name)} = {values[f'pick {name}']}" for name in line.pick]
            reason = f"chooses {spoken(line.option)}" + f" with {listing(picks)}" * bool(picks)
        elif line.when or line.label:
            reason = Wording(stage, self._terms.common).condition(line)
        elif line is not stage.lines[0] and (line.pays or line.result in (LOSE, PUSH)):
            reason = "no other line fits"
        effects = [
            drinking(self._neighbour(drinker, values), write_number(amount))
            for drinker in line.drinks
            if (amount := values[f"drinks {drinker}"])
        ]
        stored = (name for name in (*line.keep, *line.add) if f"keep {name}" in values)
        effects += [self._change_in_words(line, who, name, values) for name in stored]
        effects += [
            f"{spoken(name)} counts {write_number(amount)}"
            for name in line.tally
            if (amount := values[f"tally {name}"])
        ]
        effects += [f"mark {spoken(line.mark)}"] * bool(line.mark)
        # Going on needs no telling if the choice has named the stage, or if it is all that happens.
        if line.next is None or (line.next != line.option and (reason or any(effects))):
            effects.append(outcome)
        return ", so ".join(filter(None, (reason, "; ".join(filter(None, effects)))))

    def _outcome(self, applied: Applied, value: Fraction | None) -> str:
        stage, line = applied
        if line and line.next is not None:
            following = self._design.stages[line.next]
            onward = "go again" if following is stage else f"go to {spoken(following.name)}"
            return onward if following.rolls else ""
        result = line.result if line else ""
        if self._design.kind == CONTEST:
            return "bust" if value is None else f"score {write_number(value)}"
        if self._design.kind != BET and stage.kind != SIDE_BET:
            return {AGAIN: "go again", WIN: "win", OUT: "out of the game"}.get(
                result, "the turn passes"
            )
        profit = value if value is not None else Fraction(0 if result == PUSH else -1)
        if profit > 0:
            return f"it pays {profit.numerator:,} to {profit.denominator:,}"
        loss = "it loses" + f" {write_number(-profit)} × the stake" * (profit != -1)
        return loss if profit else "the stake is returned"

    def _tell_deal(self, holders: int, best: Fraction) -> None:
        seats = [str(seat + 1) for seat in range(self._terms.seats) if holders >> seat & 1]
        if len(seats) == 1:
            self._tell(f"Seat {seats[0]} takes the pot with {write_number(best)}.")
            return
        tie = f"{_seats(seats)} tie on {write_number(best)}" if seats else "all are bust"
        splits = self._design.pot and self._design.pot.ties == SPLIT
        self._tell(
            f"{capitalised(tie)}, so {'they share the pot' if splits else 'everyone plays again'}."
        )


def _seats(seats: list[str]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listing(seats)}"


def _roll_in_words(name: str, roll: Roll, landed: Landed, with_total: bool) -> str:
    what = f"{spoken(name)} ({write_roll(roll)})" if name else write_roll(roll)
    is_plain = len(landed.hand) == 1 and landed.words.split()[-1] == str(landed.total)
    is_empty = not landed.hand and not landed.total
    making = f", making {landed.total}" * (with_total and not is_plain and not is_empty)
    return f"{what}: {landed.words}{making}"


def _faces(dice: list[int]) -> str:
    return ("-" if min(dice) >= 0 else ", ").join(map(str, sorted(dice, reverse=True)))
