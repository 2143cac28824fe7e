"""Puts a program's notes into the words of the file."""

from collections.abc import Mapping
from fractions import Fraction

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, listing
from oddslab.gamefiles.design import AGAIN, BEST, BET, CONTEST, OUT, SEAT, SIDE_BET, SPLIT, WIN
from oddslab.gamefiles.program.cards import SHUFFLED
from oddslab.gamefiles.program.contest import DEALT
from oddslab.gamefiles.program.lines import Applied
from oddslab.gamefiles.program.rethrows import RETHROW
from oddslab.gamefiles.program.steps import Draw, Shown
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.program.turns import OVER
from oddslab.gamefiles.wording import Wording, drinking, spoken, whose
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

    def landed(self, roll: Roll, landed: Landed) -> None:
        self._landed.append((roll, landed))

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
            self._tell_roll(about, seat)
        elif isinstance(about, Applied):
            own = about.stage.name if about.stage.kind == SIDE_BET else who
            self._add(own, self._line_in_words(about, values))
        elif about == RETHROW:
            self._add(who, _rethrow_in_words(values))
        elif about == SHUFFLED:
            self._tell(f"Too few cards are left, so {spoken(*values)} is shuffled.")
        elif about == DEALT:
            self._tell_deal(int(values["holders"]), values[BEST])
        elif about == OVER:
            winners = [seat for seat, share in values.items() if share]
            verb = "takes" if len(winners) == 1 else "share"
            self._tell(f"{capitalised(_seats(winners))} {verb} the pot.")

    def _tell_roll(self, shown: Shown, seat: str) -> None:
        """Bets that share a throw each note it, but only the first finds anything left to tell."""
        for_a_bet = self._design.kind == BET
        if self._cards:
            faces, cards = zip(*self._cards, strict=True)
            what = f"{'The draw is' if for_a_bet else f'{seat} draws'} {listing(cards)}"
            total = f", making {sum(faces)}" * (len(faces) > 1)
            self._tell(f"{what}{f' for {spoken(shown.names[0])}' * bool(shown.names[0])}{total}.")
        elif self._landed:
            rolls = map(_roll_in_words, shown.names, *zip(*self._landed, strict=True))
            self._tell(f"{'The throw is' if for_a_bet else f'{seat} throws'} {'; '.join(rolls)}.")
        self._cards, self._landed = [], []

    def _line_in_words(self, applied: Applied, values: Values) -> str:
        stage, line = applied
        reason = "no line fits"
        if line and line.option:
            picks = [f"{spoken(name)} {values[f'pick {name}']}" for name in line.pick]
            reason = f"chooses {spoken(line.option)}" + f" with {listing(picks)}" * bool(picks)
        elif line:
            told = line.when or line.label
            reason = Wording(stage, self._terms.common).condition(line) if told else ""
        effects = []
        for key, value in values.items():
            kind, _, name = key.partition(" ")
            amount = write_number(value)
            if kind == "drinks" and value:
                effects.append(drinking(name, amount))
            elif kind == "tally" and value:
                effects.append(f"{spoken(name)} counts {amount}")
            elif kind == "keep" and line and "." in name and name in line.add:
                effects += [f"{whose(name)} changes by {'+' * (value > 0)}{amount}"] * bool(value)
            elif kind == "keep":
                effects.append(f"{whose(name)} is now {amount}")
        effects.sort(key=lambda effect: "drink" not in effect)
        effects += filter(None, [self._outcome(applied, values.get("value"))])
        return ", so ".join(filter(None, (reason, "; ".join(effects))))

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
            return {AGAIN: "go again", WIN: "win", OUT: "out of the game"}.get(result, "pass")
        profit = value if value is not None else Fraction(0 if result == "push" else -1)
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


def _roll_in_words(name: str, roll: Roll, landed: Landed) -> str:
    what = f"{spoken(name)} ({write_roll(roll)})" if name else write_roll(roll)
    is_plain = len(landed.hand) == 1 and landed.words.split()[-1] == str(landed.total)
    return f"{what}: {landed.words}" + f", making {landed.total}" * (not is_plain)


def _rethrow_in_words(values: Values) -> str:
    dice = [str(value) for key, value in values.items() if key.isdigit()]
    thrown = [die for place, die in enumerate(dice) if int(values["which"]) >> place & 1]
    kept = [die for place, die in enumerate(dice) if not int(values["which"]) >> place & 1]
    if not thrown:
        return f"stands on {'-'.join(dice)}"
    return f"keeps {'-'.join(kept)}, and throws the rest again" if kept else "throws them all again"
