"""What the lines of a file do, one throw at a time."""

import re
import tomllib
from collections import Counter
from fractions import Fraction as F
from functools import partial
from itertools import product
from typing import NamedTuple

from tests.gamefiles.brute_force.arithmetic import Unsuitable, can_read, value
from tests.gamefiles.brute_force.chains import Chain, Choice, Move
from tests.gamefiles.brute_force.throws import ROLLS, Throw, draws, mix

SOLVED = ("optimal", "best-reply")
MAX_WORK = 2500


class State(NamedTuple):
    stage: str = ""
    seat: int = 0
    kept: tuple = ()
    """Pairs of a name and a value. A player's own value is named with the seat, in a pair."""
    cards: tuple = ()
    marks: frozenset = frozenset()
    scores: tuple = ()
    """In a contest: pairs of a seat and its score, which is None for a bust."""
    is_replay: bool = False
    out: frozenset = frozenset()
    turns: int = 0
    held: tuple | None = None
    """Between rethrows: the dice that lie, and how many rethrows are left."""


class View:
    """All that one player's expressions can see."""

    def __init__(self, rules, state, seat, throws=None, winners=(), **local):
        rules.spend(1)
        self.throws, self.winners = throws or {}, winners
        self.everyone = lambda: [
            View(rules, state, other, throws, **local) for other in rules.still_in(state)
        ]
        kept, scores = dict(state.kept), [score for _, score in state.scores if score is not None]
        self.names = {"seat": seat + 1, "players": rules.seats, "turns": state.turns}
        self.names |= {"best": rules.best(scores, default=0), "winners": len(winners)}
        for name, given in rules.file.get("settings", {}).items():
            self.names[name] = F(given[seat] if isinstance(given, list) else given)
        self.names |= {name: kept.get(name, 0) for name in rules.kept_names}
        for name in rules.each:
            for written in (name, f"left.{name}", f"right.{name}"):
                self.names[written] = kept.get(rules.home(state, seat, written), 0)
        self.names |= local


class Rules:
    """`bet` names the one bet that is followed, in a game against the house."""

    def __init__(self, file, strategies, loaded, bet):
        self.file, self.strategies, self.loaded, self.bet = file, strategies, loaded, bet
        self.pot = file.get("contest") or file.get("turns") or {}
        self.seats, self.each = len(strategies), self.pot.get("each", {})
        self.best = min if self.pot.get("wins") == "lowest" else max
        opening = file | {"lines": self.pot["lines"] if self.pot else file["bets"][bet]}
        self.stages = {"": opening, **file.get("stages", {})}
        lists = [*file.get("bets", {}).values(), *(s["lines"] for s in self.stages.values())]
        stored = (line.get(key, {}) for lines in lists for line in lines for key in ("keep", "add"))
        self.kept_names = {n for names in (*stored, self.pot.get("shared", {})) for n in names}
        self.work = 0
        self.counts_turns = "turns" in str([*file.values()])
        deck = file.get("decks", {}).get("deck", {"faces": []})
        suits = range(deck.get("suits", 1))
        self.deck = tuple(sorted([*product(deck["faces"], suits)] * deck.get("packs", 1)))

    def spend(self, work):
        self.work += work
        if self.work > MAX_WORK:
            raise Unsuitable

    def chain(self):
        state, kept = State(cards=self.deck), {}
        for name, start in self.pot.get("shared", {}).items():
            kept[name] = value(start, View(self, state, 0))
        for (name, start), seat in product(self.each.items(), range(self.seats)):
            kept[name, seat] = value(start, View(self, state, seat))
        return Chain(state._replace(kept=_frozen(kept)), self.moves_from)

    def still_in(self, state):
        return [seat for seat in range(self.seats) if seat not in state.out]

    def neighbour(self, state, seat, side):
        step = 1 if side == "left" else -1
        round_the_table = ((seat + step * n) % self.seats for n in range(1, self.seats + 1))
        return next(other for other in round_the_table if other not in state.out)

    def home(self, state, seat, written):
        side, _, name = written.rpartition(".")
        if name not in self.each:
            return name
        return name, self.neighbour(state, seat, side) if side else seat

    def die(self, seat, roll, *faces):
        faces = faces if len(faces) > 1 else range(1, faces[0] + 1)
        owners = (roll, str(seat + 1), "table")
        found = (self.loaded.get(owner, ()) for owner in owners)
        weights = next((w for w in found if len(w) == len(faces)), [1] * len(faces))
        return mix((face, F(w, sum(weights))) for face, w in zip(faces, weights, strict=True))

    def throws(self, state):
        """Each way that the stage's rolls can fall, with the cards left and the chance."""
        rolls, view = self.stages[state.stage].get("roll", {}), View(self, state, state.seat)
        ways = [({}, state.cards, F(1))]
        for name, text in ({"": rolls} if isinstance(rolls, str) else rolls).items():
            ways = [
                (throws | {name: throw}, rest, chance * further)
                for throws, cards, chance in ways
                for throw, rest, further in self.roll(name, text, cards, state.seat, view)
            ]
            self.spend(len(ways) / 2)
        return ways

    def roll(self, name, text, cards, seat, view):
        if text.endswith(" from deck"):
            return draws(cards, self.deck, value(text.removesuffix(" from deck"), view))
        formula = re.search(r"min\(abs\(.*?\) // 1, \d\)", text)
        ways = ROLLS[text.replace(formula[0], "#") if formula else text]
        throws = ways(partial(self.die, seat, name), formula and value(formula[0], view))
        return [(throw, cards, chance) for throw, chance in throws.items()]

    def moves_from(self, state):
        if rethrows := self.stages[state.stage].get("rethrows"):
            return [*mix(self.rethrown(state, *(state.held or ((), rethrows)))).items()]
        ways = self.throws(state)
        return [*mix((self.follow(state._replace(cards=c), t), p) for t, c, p in ways).items()]

    def rethrown(self, state, held, left):
        for throws, _, chance in self.throws(state):
            dice = tuple(sorted(held + throws[""].dice[len(held) :], reverse=True))
            lying = {"": Throw(dice, sum(dice))}
            stand = self.follow(state._replace(held=None), lying)
            if not left:
                holds = [dice]
            elif self.strategies[state.seat] in SOLVED:
                masks = product((True, False), repeat=len(dice))
                holds = [tuple(d for d, k in zip(dice, m, strict=True) if k) for m in masks]
            else:
                holds = [self.held_by_strategy(state, lying, left)]
            again = (Move((), state._replace(held=(hold, left - 1))) for hold in holds)
            self.spend(len(holds))
            yield self.choice(state, [stand if m.to.held[0] == dice else m for m in again]), chance

    def held_by_strategy(self, state, lying, left):
        dice, view = lying[""].dice, partial(View, self, state, state.seat, lying, rethrows=left)
        for entry in self.file["strategies"][self.strategies[state.seat]]:
            if "rethrow" in entry and value(entry.get("when", 1), view()):
                return tuple(
                    face
                    for place, face in enumerate(dice)
                    if not value(entry["rethrow"], view(face=face, repeat=face in dice[:place]))
                )
        return dice

    def choice(self, state, moves):
        aim = ("net", str(state.seat + 1)) if self.pot else ("profit", self.bet)
        return Move((), Choice(state.seat, aim, tuple(moves))) if moves[1:] else moves[0]

    def follow(self, state, throws):
        view, offers = partial(View, self, state, state.seat, throws), []
        plain = view()
        for line in self.stages[state.stage]["lines"]:
            if "option" in line:
                picks = line.get("pick", {})
                ends = ([value(end, plain) for end in text.split("..")] for text in picks.values())
                ranges = (range(-(-low // 1), high // 1 + 1) for low, high in ends)
                ways = (dict(zip(picks, numbers, strict=True)) for numbers in product(*ranges))
                offers += [(line, way) for way in ways if value(line.get("when", 1), view(**way))]
            elif not offers and value(line.get("when", 1), plain):
                return self.apply(state, line, plain)
        if not offers:
            result = "pass" if "turns" in self.file else "bust" if self.pot else "lose"
            return self.apply(state, {"result": result}, plain)
        # Every offer is worked out, since a mistake in any of them is the file's mistake.
        moves = [self.apply(state, line, view(**way)) for line, way in offers]
        if self.strategies[state.seat] in SOLVED:
            return self.choice(state, moves)
        return moves[self.taken(self.strategies[state.seat], offers, plain)]

    def taken(self, strategy, offers, view):
        for entry in self.file["strategies"][strategy]:
            picks, when = entry.get("pick", {}), entry.get("when", "1")
            if all(can_read(text, view) for text in (when, *picks.values())):
                for place, (line, way) in enumerate(offers):
                    if (
                        line["option"] == entry.get("take")
                        and value(when, view)
                        and all(way.get(name) == value(text, view) for name, text in picks.items())
                    ):
                        return place
        return 0

    def apply(self, state, line, view):
        subject = str(state.seat + 1) if self.pot else self.bet
        gains = self.drinks(state, line, view) + _counted(line, subject, view, state.marks)
        kept = Counter(dict(state.kept))
        for name, text in line.get("keep", {}).items():
            kept[self.home(state, state.seat, name)] = value(text, view)
        for name, text in line.get("add", {}).items():
            kept[self.home(state, state.seat, name)] += value(text, view)
        marks = {(line["mark"], subject)} if "mark" in line else set()
        state = state._replace(kept=_frozen(kept), marks=state.marks | marks)
        if "next" in line:
            more, to = [], state._replace(stage=line["next"])
        elif "turns" in self.file:
            more, to = self.end_turn(state._replace(stage=""), line["result"])
        elif self.pot:
            more, to = self.stand(state, value(line["score"], view) if "score" in line else None)
        else:
            more, to = _settled(line, self.bet, view), None
        return Move((*gains, *more), to)

    def drinks(self, state, line, view):
        given, seat = line.get("drinks", {}), state.seat
        if not self.pot:
            return [(("drinks", "table"), value(given, view))] if given else []
        seats = {side: [self.neighbour(state, seat, side)] for side in ("left", "right")}
        seats |= {"self": [seat], "others": set(self.still_in(state)) - {seat}}
        return [
            (("drinks", str(drinker + 1)), value(text, view))
            for who, text in (given if isinstance(given, dict) else {"self": given}).items()
            for drinker in seats[who]
        ]

    def stand(self, state, score):
        gains = [(("bust", str(state.seat + 1)), 1)] * (score is None and not state.is_replay)
        scores = (*state.scores, (state.seat, score))
        state = state._replace(stage="", kept=(), scores=scores, seat=(state.seat + 1) % self.seats)
        if len(scores) < self.seats:
            return gains, state
        winners = self.leaders({seat: score for seat, score in scores if score is not None})
        winners, ties = winners or range(self.seats), self.pot.get("ties", "split")
        if ties == "split" or len(winners) == 1:
            return gains + self.paid(state, winners), None
        first = (state.seat + (ties == "replay-left")) % self.seats
        return gains, state._replace(seat=first, scores=(), is_replay=True)

    def leaders(self, scores):
        return [seat for seat, score in scores.items() if score == self.best(scores.values())]

    def end_turn(self, state, result):
        if result == "again":
            return [], state
        out = state.out | ({state.seat} if result == "out" else set())
        state = state._replace(turns=state.turns + self.counts_turns, out=out)
        gains, seats = [(("turns", "table"), 1)], self.still_in(state)
        if result == "win" or len(seats) == 1:
            return gains + self.paid(state, [state.seat] if result == "win" else seats), None
        if value(self.pot.get("until", 0), View(self, state, state.seat)):
            scores = {seat: value(self.pot["score"], View(self, state, seat)) for seat in seats}
            return gains + self.paid(state, self.leaders(scores)), None
        return gains, state._replace(seat=self.neighbour(state, state.seat, "left"))

    def paid(self, state, winners):
        gains, pot = [], self.seats * (1 - self.pot.get("rake", 0))
        for seat in range(self.seats):
            share = F(seat in winners, len(winners))
            gains += [(("win", str(seat + 1)), share), (("net", str(seat + 1)), share * pot - 1)]
        view = View(self, state, 0, winners=winners)
        for bet, lines in self.file.get("bets", {}).items():
            line = next((line for line in lines if value(line.get("when", 1), view)), {})
            gains += _settled(line, bet, view) + _counted(line, bet, view, ())
        return gains


def _frozen(kept):
    return tuple(sorted(((name, number) for name, number in kept.items() if number), key=str))


def _counted(line, subject, view, marks):
    gains = [((name, subject), value(text, view)) for name, text in line.get("tally", {}).items()]
    is_new = "mark" in line and (line["mark"], subject) not in marks
    return gains + [((line.get("mark"), subject), 1)] * is_new


def _settled(line, bet, view):
    profit = F(0 if line.get("result") == "push" else -1)
    if "pays" in line:
        top, word, bottom = re.split(r" (to|for) ", line["pays"])
        profit = value(f"({top}) / ({bottom}) - {int(word == 'for')}", view)
    amounts = {"profit": profit, "house_edge": -profit, "chance": profit > 0, "push": profit == 0}
    return [((metric, bet), amount) for metric, amount in amounts.items()]


def means_of(text, strategies, loaded):
    """The mean of each metric, and the most that one move adds to it. `strategies` is by seat."""
    file, means, largest = tomllib.loads(text, parse_float=F), Counter(), Counter()
    for bet in [""] if "contest" in file or "turns" in file else file["bets"]:
        fixed = {}
        if "optimal" in strategies:
            fair = Rules(file, ["optimal"] * len(strategies), {}, bet).chain()
            for number, taken in fair.best_play({})[0].items():
                if strategies[fair.choices[number].seat] == "optimal":
                    fixed[fair.choices[number]] = taken
        chain = Rules(file, strategies, loaded, bet).chain()
        means.update(chain.best_play(fixed)[1])
        largest |= chain.largest_gains()
    return means, largest
