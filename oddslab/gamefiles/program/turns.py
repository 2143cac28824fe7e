"""Turns: play goes round the table until someone wins.

Each player's own values are held by place, counting left from whoever has the turn: "chips" is that
player's, "chips@1" the next seat's, and so on. When the turn passes, they all move up one place.
So a line reads the same variables whoever is playing.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from oddslab.gamefiles.design import (
    AGAIN,
    LEFT,
    OTHERS,
    OUT,
    PLAYERS,
    SEAT,
    SELF,
    STAGE,
    TURNS,
    WIN,
    WINNERS,
    Line,
    Pot,
    Stage,
)
from oddslab.gamefiles.expressions import OVER_PLAYERS, Node
from oddslab.gamefiles.program.builder import Register, Value
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.program.game import GameWriter, Seen, differs_by_seat, new_values
from oddslab.gamefiles.program.lines import Scope, write_plain_lines
from oddslab.gamefiles.program.operations import Place
from oddslab.gamefiles.program.ratios import Ratio, ratio_of
from oddslab.gamefiles.program.steps import END, SEAT_VARIABLE, Program

OVER = "over"
"""What the note at the end of the game is about."""
_IN, _TURNS = "#in", "#turns"
_NO_DICE = Stage(STAGE, "", ())


def _at(name: str, place: int) -> str:
    return f"{name}@{place}" if place else name


class TurnsWriter(GameWriter):
    _settling = ""
    """The side bet whose lines are being written."""

    @property
    def _pot(self) -> Pot:
        assert self.design.pot
        return self.design.pot

    def program(self) -> Program:
        code, seats = self.code, self.terms.seats
        self._can_leave = any(line.result == OUT for line in self.design.every_line())
        self._counts_turns = Node("name", TURNS) in self.design.nodes
        for name, start in self._pot.shared.items():
            code.start_at(name, self._starting("shared", name, start, 0))
        for place in range(seats):
            for name, start in self._pot.each.items():
                code.start_at(_at(name, place), self._starting("each", name, start, place))
                code.labels[_at(name, place)] = self._label(name, place)
            code.labels[_at(_IN, place)] = self._label("in", place)
        code.labels[_TURNS] = TURNS
        return code.program(
            [self.enter(self.design.openings[0])],
            [self.settled(bet.name) for bet in self.design.side_bets],
            [share.number for share in self._shares()],
        )

    def _label(self, name: str, place: int) -> str:
        is_right = place == self.terms.seats - 1 > 1
        return f"right.{name}" if is_right else "left." * place + name

    def _starting(self, key: str, name: str, start: Node, seat: int) -> Ratio:
        terms = self.terms
        settings = {setting: values[seat] for setting, values in terms.settings}
        known = {SEAT: seat + 1, PLAYERS: terms.seats} | (
            settings if key == "each" else terms.common
        )
        if (value := constant(start, _NO_DICE, known)) is None or abs(value) > 10**18:
            message = (
                "This cannot be worked out: it divides by zero, is too large, or uses a setting "
                "that differs by seat. Give it a plain number."
            )
            raise self.design.file.error((TURNS, key, name), message, "the turns")
        return ratio_of(value)

    def _shares(self) -> list[Register]:
        return [self.code.variable(f"#share {seat}") for seat in self.subjects]

    def _is_in(self, place: int) -> Value:
        return self.code.variable(_at(_IN, place), 1, is_mask=True) if self._can_leave else 1

    def _neighbours(self, place: int, side: str) -> Iterator[tuple[int, Value]]:
        """Each place that could hold the nearest player still in, and whether it does."""
        seats, found = self.terms.seats, 0
        for distance in range(1, seats if self._can_leave else 2):
            other = (place + (distance if side == LEFT else -distance)) % seats
            yield other, self.code.unless(self._is_in(other), found)
            found = found | self._is_in(other)  # type: ignore[assignment]

    def meaning(self, node: Node, place: int, seen: Seen) -> Ratio | None:
        code, name = self.code, node.value
        if node.kind == "call":
            if name == "won":
                return self._won(seen(place).value(node.parts[0]))
            return self._over_players(node, seen) if name in OVER_PLAYERS else None
        if self._settling and name in self.terms.by_seat.keys() - self.terms.common.keys():
            code.fail(1, differs_by_seat(code, name))
        if name in self._pot.each:
            return code.kept(_at(name, place))
        if "." in name:
            side, _, own = name.partition(".")
            places = list(self._neighbours(place, side))
            value = code.kept(_at(own, places[0][0]))
            for other, is_it in places[1:]:
                value = code.either(is_it, code.kept(_at(own, other)), value)
            return value
        if name == TURNS and name not in (*self.design.kept, *self.terms.by_seat):
            return Ratio(code.variable(_TURNS))
        if name == WINNERS and name not in (*self.design.kept, *self.terms.by_seat):
            return Ratio(reduce(code.most, self._shares(), 0))  # type: ignore[arg-type]
        return super().meaning(node, place, seen)

    def _won(self, seat: Ratio) -> Ratio:
        code = self.code
        return Ratio(
            code.any_of(
                code.compare("==", seat, Ratio(number)) & code.truth(share)
                for number, share in enumerate(self._shares(), 1)
            )
        )

    def _by_player(self, node: Node, seen: Seen) -> Iterator[tuple[Value, Ratio]]:
        for place in range(self.terms.seats):
            with self.code.when(self._is_in(place)):
                value = seen(place).value(node)
            yield self._is_in(place), value

    def _over_players(self, node: Node, seen: Seen) -> Ratio:
        code, values = self.code, list(self._by_player(node.parts[0], seen))
        if node.value != "sum":
            return self._best(values, node.value == "least")
        counted = [code.either(is_in, value, Ratio(0)) for is_in, value in values]
        return reduce(lambda a, b: code.arithmetic("+", a, b), counted)

    def _best(self, values: Sequence[tuple[Value, Ratio]], lowest: bool) -> Ratio:
        code, (found, best) = self.code, values[0]
        for is_in, value in values[1:]:
            best = code.either(
                is_in, code.either(found, code.extreme(best, value, lowest), value), best
            )
            found = found | is_in
        return best

    def changes(self, line: Line) -> dict[str, Node]:
        values = new_values(line).items()
        return {name: node for name, node in values if name.rpartition(".")[2] in self.design.read}

    def keep(self, line: Line, values: Mapping[str, Ratio]) -> None:
        code = self.code
        theirs = {n: Ratio(*map(code.steady, value)) for n, value in values.items() if "." in n}
        code.keep({n: value for n, value in values.items() if n not in theirs}, checked=True)
        for name, value in theirs.items():
            side, _, own = name.partition(".")
            for place, is_it in self._neighbours(0, side):
                with code.when(is_it):
                    variable = _at(own, place)
                    added = name in line.add
                    new = code.arithmetic("+", code.kept(variable), value) if added else value
                    code.keep({variable: new}, checked=True)

    def drink(self, who: str, amount: Ratio) -> None:
        drinkers = [(0, 1)] if who == SELF else self._neighbours(0, who)
        if who == OTHERS:
            drinkers = ((place, self._is_in(place)) for place in range(1, self.terms.seats))
        for place, drinks in drinkers:
            with self.code.when(drinks):
                self.code.count("drinks", self.subjects, amount, self.seat_at(place))

    def finish(self, stage: Stage, line: Line | None, value: Ratio | None) -> None:
        code, result = self.code, line.result if line else ""
        if self._settling:
            self.settle(self._settling, line, value)
        elif result == AGAIN:
            code.go_to(self.enter(self.design.openings[0]))
        elif result == WIN:
            code.go_on(WIN, None, self._win)
        else:
            if result == OUT:
                code.store((code.variable(_IN, 1, is_mask=True), 0))
            code.go_on("turn ends", None, self._end_turn)

    def _count_turn(self) -> None:
        code = self.code
        code.place = Place((TURNS,), "the turns")
        code.count(TURNS, ["table"], Ratio(1))
        if self._counts_turns:
            code.store((code.variable(_TURNS), code.variable(_TURNS) + 1))

    def _win(self) -> None:
        self._count_turn()
        self._take_pot([1])

    def _end_turn(self) -> None:
        code, pot, places = self.code, self._pot, range(self.terms.seats)
        self._count_turn()
        playing = [self._is_in(place) for place in places]
        with code.case(code.equal(sum(playing), 1)):
            self._take_pot(playing)
        scope = Scope(self, _NO_DICE)
        if pot.until and pot.score:
            code.place = Place((TURNS, "until"), "the turns")
            with code.case(scope.seen(0).holds(pot.until)):
                code.place = Place((TURNS, "score"), "the turns")
                scores = list(self._by_player(pot.score, scope.seen))
                best = self._best(scores, pot.lowest_wins)
                self._take_pot([is_in & code.compare("==", s, best) for is_in, s in scores])
        self._pass_turn()

    def _pass_turn(self) -> None:
        code, seats = self.code, self.terms.seats
        places = [(place, (place + 1) % seats) for place in range(seats)]
        moved = [
            pair
            for name in self._pot.each
            for to, origin in places
            for pair in zip(code.kept(_at(name, to)), code.kept(_at(name, origin)), strict=True)
        ]
        moved += [(self._is_in(to), self._is_in(origin)) for to, origin in places]
        moved.append((code.variable(SEAT_VARIABLE), self.seat_at(1)))
        code.store(*((to, value) for to, value in moved if isinstance(to, Register)))
        with code.case(self._is_in(0)):
            code.go_to(self.enter(self.design.openings[0]))
        code.go_on("turn passes", None, self._pass_turn)

    def _take_pot(self, winners: Sequence[Value]) -> None:
        """`winners` says, place by place, who has a share."""
        code, seats = self.code, self.terms.seats
        if len(winners) == 1:
            shares = [code.equal(self.seat, seat + 1) for seat in range(seats)]
        else:
            sharers = sum(winners)
            at = [code.select(wins, self.seat_at(place), 0) for place, wins in enumerate(winners)]
            shares = [
                code.select(code.any_of(code.equal(winner, seat + 1) for winner in at), sharers, 0)
                for seat in range(seats)
            ]
        code.store(*zip(self._shares(), shares, strict=True))
        code.note(OVER, dict(zip(self.subjects, map(Ratio, shares), strict=True)))
        if self.design.side_bets:
            code.go_on("side bets", None, self._settle_side_bets)
        else:
            code.go_to(END)

    def _settle_side_bets(self) -> None:
        for bet in self.design.side_bets:
            self._settling = bet.name
            write_plain_lines(Scope(self, bet))
        self._settling = ""
        self.code.go_to(END)
