"""The job that plays a party's evenings. Money is in copper, and drinks are in ticks.

It plays a chunk of evenings at the first table, then the same evenings at the second, and so on.
Each table's kernel moves its own money, and this adds up what they leave.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oddslab.commands.night.kernels import DEFICIT, TAKINGS, seat_row
from oddslab.commands.night.metrics import BROKE, HOUSE_DIP, HOUSE_NET
from oddslab.commands.party import metrics
from oddslab.commands.party.kernel import BOTTOMLESS, ENDING, LAST_ROWS, NET, PLAYS, REGULARS
from oddslab.commands.party.plan import Party, Style, Table
from oddslab.commands.party.sittings import sitting_for
from oddslab.model.job import Halt, never
from oddslab.model.metrics import Cell
from oddslab.model.tally import Tally
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words, generator_state
from oddslab.simulate.sessions.counting import blurred, count_numbers
from oddslab.simulate.sessions.job import Sitting, sessions_in_a_chunk
from oddslab.simulate.sessions.tab import DRUNK, FAILS_AT, OUT, TAB_ROWS
from oddslab.simulate.simulation import FAILURES_IN_PLAY, explained

_CARRIED_ROWS = TAB_ROWS.index(FAILS_AT)
"""How many of the `TAB_ROWS` carry over from table to table."""


class Evenings:
    """How things stand in many evenings at once. The last index is the evening's."""

    def __init__(self, party: Party, count: int) -> None:
        self.party, self.count, self.draws = party, count, 0
        self.nets, self.plays = np.zeros((2, len(party.characters), count), np.int64)
        self.broke = np.zeros(self.nets.shape, bool)
        self.tabs = np.zeros((len(party.characters), _CARRIED_ROWS, count), np.int64)
        self.house, self.deficit, self.regulars = np.zeros((3, count), np.int64)
        self.by_table: list[Ints] = []
        """What the party has won at each table so far."""

    def arrive(self, table: Table) -> Ints:
        """The results that the table's kernel starts from."""
        first_tab = seat_row(table.seats)
        rows = first_tab + len(TAB_ROWS) * len(table.places) * table.pours + len(LAST_ROWS)
        results = np.zeros((rows, self.count), np.int64)
        for seat, place in enumerate(table.places):
            brought, tab = results[seat_row(seat) + NET], self.tabs[place.who]
            if place.evening:
                purse = self.nets[place.who] + self.party.characters[place.who].purse
                purse.clip(0, place.brings, out=brought)
            if self.party.saves(place.who):
                brought[tab[OUT] > 0] = -1
            if table.pours:
                results[first_tab + seat * len(TAB_ROWS) :][:_CARRIED_ROWS] = tab
        if table.style is Style.BANKED:
            results[_regulars_rows(table)] = BOTTOMLESS
        return results

    def leave(self, table: Table, results: Ints) -> None:
        won = np.zeros(self.count, np.int64)
        for seat, place in enumerate(table.places):
            own = results[seat_row(seat) :]
            self.plays[place.who] += own[PLAYS]
            if place.evening:
                won += own[NET]
                self.nets[place.who] += own[NET]
                self.broke[place.who] |= own[ENDING] == BROKE
            if place.bout:
                tab = results[seat_row(table.seats) + seat * len(TAB_ROWS) :]
                self.tabs[place.who] = tab[:_CARRIED_ROWS]
        self.by_table.append(won)
        if not table.evening:
            return
        if table.style is Style.SEATED:
            self.regulars += results[REGULARS]
        elif table.regulars:
            self.regulars += results[_regulars_rows(table)].sum(0)
        if table.style is Style.BANKED and not table.has_house:
            # Where bets have no bank, it is the other bettors who take the losses.
            self.regulars += results[TAKINGS]
        else:
            np.maximum(self.deficit, results[DEFICIT] - self.house, out=self.deficit)
            self.house += results[TAKINGS]


def _regulars_rows(table: Table) -> list[int]:
    return [seat_row(seat) + NET for seat in range(len(table.places), table.seats)]


@dataclass(frozen=True, eq=False)
class PartyJob:
    party: Party
    sittings: Sequence[Sitting]
    follows: bool
    """True to tally each purse after each table, and nothing else."""

    def chunk_rounds(self) -> int:
        longest = sum(table.plays for table in self.party.tables)
        numbers = 4 * (len(self.party.characters) + 1) + len(self.party.tables)
        return sessions_in_a_chunk(self, longest, numbers)

    def tables(self, state: Words, count: int, halt: Halt = never) -> Iterator[Evenings]:
        """The same `Evenings`, after each table. After a halt, it ends early."""
        evenings = Evenings(self.party, count)
        for table, sitting in zip(self.party.tables, self.sittings, strict=True):
            results = evenings.arrive(table)
            try:
                draws = sitting.play(state, results, halt)
            except FAILURES_IN_PLAY as error:
                raise explained(table.places[0].setup, error) from None
            if draws is None:
                return
            evenings.draws += draws
            evenings.leave(table, results)
            yield evenings

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        state, visited = generator_state(source), 0
        notes = _Notes(self.party, Tally(rounds), state)
        for visited, evenings in enumerate(self.tables(state, rounds, halt), 1):
            for who, nets in enumerate(evenings.nets if self.follows else ()):
                notes.money(metrics.after_cell(visited, who), nets.copy(), who)
        if visited < len(self.sittings):
            return Tally()
        if not self.follows:
            notes.evenings(evenings)
        notes.tally.draws = evenings.draws
        return notes.tally


@dataclass(frozen=True)
class _Notes:
    """Writes evenings into the cells that `metrics` reads."""

    party: Party
    tally: Tally
    state: Words

    def evenings(self, evenings: Evenings) -> None:
        party, out = self.party, evenings.tabs[:, OUT] > 0
        self.tally.counts[metrics.NEVER][0] = evenings.count
        for who, character in enumerate(party.characters):
            self.numbers(Cell("plays", who), evenings.plays[who])
            if party.drinks(who):
                self.numbers(Cell("drinks", who), evenings.tabs[who, DRUNK])
            self.flags(Cell("pass_out", who), out[who])
            self.flags(Cell("broke", who), evenings.broke[who])
            self.flags(Cell("nothing_left", who), evenings.nets[who] <= -character.purse)
        for name, flags in (("pass_out", out), ("broke", evenings.broke)):
            self.flags(Cell(name), flags.all(0))
            self.flags(Cell(f"any_{name}"), flags.any(0))
        if any(table.pours for table in party.tables):
            self.numbers(Cell("drinks"), evenings.tabs[:, DRUNK].sum(0))
        # Rounding changes the numbers, so whatever is worked out from them comes first.
        total = evenings.nets.sum(0)
        self.flags(Cell("ahead"), total > 0)
        self.flags(metrics.HOUSE_AHEAD, evenings.house > 0)
        for who, nets in enumerate(evenings.nets):
            self.flags(Cell("ahead", who), nets > 0)
            if party.gambles(who):
                self.money(Cell("net", who), nets, who)
            if party.saves(who):
                self.numbers(Cell("fate", who), metrics.fates(nets, out[who]))
        staked = [number for number, table in enumerate(party.tables) if table.evening]
        if staked:
            self.money(Cell("net"), total)
            self.money(HOUSE_NET, evenings.house)
            self.money(HOUSE_DIP, evenings.deficit)
        if any(table.pays_regulars for table in party.tables):
            self.money(metrics.REGULARS_NET, evenings.regulars)
        for number in staked if staked[1:] else ():
            self.money(Cell("table", number), evenings.by_table[number])

    def numbers(self, cell: Cell, numbers: Ints) -> None:
        self.tally.counts[cell].update(count_numbers(numbers))

    def flags(self, cell: Cell, flags: Any) -> None:
        hits = int(np.count_nonzero(flags))
        counts = {0: len(flags) - hits, 1: hits}
        self.tally.counts[cell].update({flag: count for flag, count in counts.items() if count})

    def money(self, cell: Cell, amounts: Ints, who: int | None = None) -> None:
        """Amounts that may take too many values to count are rounded, in place, and their exact
        sum is kept beside them. It is added in halves, since it may not fit in 64 bits."""
        if metrics.is_rounded(self.party):
            high, low = int((amounts >> 32).sum()), int((amounts & 2**32 - 1).sum())
            self.tally.counts[metrics.sum_cell(cell)][1] = (high << 32) + low
            # Whoever has a copper left keeps it, so that the chance of having nothing stays true.
            purse = 0 if who is None else self.party.characters[who].purse
            blurred(amounts, () if who is None else (-purse, 1 - purse), self.state)
        self.numbers(cell, amounts)


def party_job(party: Party, follows: bool = False) -> PartyJob:
    all_plays = sum(table.plays * table.seats for table in party.tables)
    return PartyJob(party, [sitting_for(table, all_plays) for table in party.tables], follows)
