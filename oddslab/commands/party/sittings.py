"""From a table of the plan to the `Sitting` that plays it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from oddslab.commands.drinks.bout import drink_metrics
from oddslab.commands.drinks.kernel import drink_readings
from oddslab.commands.night import kernels
from oddslab.commands.night.evening import Evening, bets_of
from oddslab.commands.night.jobs import (
    all_alike,
    most_rounds,
    next_opener,
    opened_by,
    played_alike,
    pot_columns,
    terms_of,
)
from oddslab.commands.night.terms import STAYS
from oddslab.commands.party.dealers import OwnDice, SameDice, WhenNeeded
from oddslab.commands.party.kernel import Terms, play_seated
from oddslab.commands.party.plan import Place, Style, Table, seating
from oddslab.model.game import Setup, gauges_of
from oddslab.model.metrics import Cell, named_cell
from oddslab.simulate.seeded import seeded_rounds
from oddslab.simulate.sessions.dealer import Dealer, dealer_for
from oddslab.simulate.sessions.job import Sitting
from oddslab.simulate.sessions.reading import Reading
from oddslab.simulate.sessions.tab import NO_TAB, Tab

_FEWEST_DEALT = 256


def sitting_for(table: Table, all_plays: int) -> Sitting:
    """`all_plays` counts every seat's plays tonight, which bounds what one of them may pay."""
    return _banked(table) if table.style is Style.BANKED else _seated(table, all_plays)


def _tab(table: Table, step: int) -> Tab:
    if not table.pours:
        return NO_TAB
    bouts = [place.bout for place in table.places if place.bout]
    worths = [[bout.worth_of(m) for m in drink_metrics(table.setup.game)] for bout in bouts]
    saves = [
        (bout.save.dc - bout.cons[0], bout.save.step, bout.save.failures) if bout.cons else (0,) * 3
        for bout in bouts
    ]
    first_row = kernels.seat_row(table.seats)
    return Tab(np.array(worths, float), step, np.array(saves, np.int64), first_row)


def _readings(table: Table, setup: Setup, first: int) -> list[Reading]:
    """Of the drinks, with the limit that the strongest of them calls for."""
    bouts = [place.bout for place in table.places if place.bout]
    strongest = [max(b.worth_of(m) for b in bouts) for m in drink_metrics(setup.game)]
    return drink_readings(setup, strongest, first)


def _drink_cells(setup: Setup) -> list[Cell]:
    return [g.cell for metric in drink_metrics(setup.game) for g in gauges_of(metric, setup)]


def _banked(table: Table) -> Sitting:
    places = [*table.places, *[_regular(table)] * table.regulars]
    evenings = [place.evening for place in places if place.evening]
    bets = [bets_of(p.setup, evening)[0] for p, evening in zip(places, evenings, strict=True)]
    outcomes = list(dict.fromkeys(Cell(bet.counter) for bet in bets))
    # Only game files pour drinks on a bet. They have one measure, which each bet counts apart.
    measure = drink_metrics(table.setup.game)[0].name if table.pours else ""
    poured = list(dict.fromkeys(named_cell(measure, bet.name) for bet in bets if measure))
    kept = [*outcomes, *poured]

    def readings(setup: Setup) -> list[Reading]:
        return [_readings(table, setup, kept.index(cell))[0] for cell in poured]

    # Each different version of the game is dealt once, and a round has their columns side by side.
    versions: list[Setup] = []
    columns = []
    for place, bet in zip(places, bets, strict=True):
        alike = (n for n, version in enumerate(versions) if played_alike(version, place.setup))
        if (number := next(alike, len(versions))) == len(versions):
            versions.append(place.setup)
        own = Cell(bet.counter), named_cell(measure, bet.name) if measure else kept[0]
        outcome, drinks = (number * len(kept) + kept.index(cell) for cell in own)
        columns.append((outcome, drinks))
    dealer: Dealer
    if len(versions) == 1:
        dealer = dealer_for(versions[0], kept, readings(versions[0]))
    else:
        seeded = [(seeded_rounds(version, kept), readings(version)) for version in versions]
        dealer = SameDice(seeded, (*kept,) * len(versions))
    terms = terms_of(evenings, bets, columns)
    terms = terms._replace(tab=_tab(table, 0), some_leave=terms.some_leave or table.pours)
    is_alone = table.seats == 1 and not table.pours
    settle = kernels.play_alone if is_alone else kernels.play_together
    return Sitting([dealer], settle, terms, most_rounds(terms))


def _regular(table: Table) -> Place:
    """Regulars make the first character's first bet, every time."""
    first = table.places[0]
    assert first.evening
    bets, stake = first.evening.bets, max(first.evening.stake, 1)
    evening = Evening(0, stake, table.plays, 1, bets, Fraction(0), rotate=first.evening.rotate)
    is_offered = any(bet.name == bets[0] and bet.priced for bet in table.setup.bets)
    return replace(first, setup=table.setup if is_offered else first.setup, evening=evening)


def _seated(table: Table, all_plays: int) -> Sitting:
    evening, places = table.evening, table.places
    opener = next_opener(table.setup, evening.rotate) if evening else STAYS
    absences = [0] * len(places)
    dealers: Sequence[Dealer]
    if table.style is Style.IN_TURN:
        own = [
            dealer_for(p.setup, _drink_cells(p.setup), _readings(table, p.setup, 0)) for p in places
        ]
        dealers = [OwnDice(own) if own[1:] else own[0]]
        # A round has one character's measures together, and then the next character's.
        drink_step, measure_step = len(own[0].kept), 1
        seatings = openers = 1
    else:
        # A seat has its owner's skills only while they sit in it, so each seating is a game apart.
        differs = not played_alike(places[0].setup, table.setup)
        skilled = [seat for seat, place in enumerate(places) if place.skills and differs]
        for bit, seat in enumerate(skilled):
            absences[seat] = 1 << bit
        seatings = 2 ** len(skilled)
        openers = table.seats if opener != STAYS and (differs or not all_alike(table.setup)) else 1
        make = partial(_seating_dealer, table, skilled, opener, all_plays)
        dealers = WhenNeeded(seatings * openers, make)
        # A round has one measure for every seat, and then the next measure.
        drink_step, measure_step = 1, table.seats
    terms = Terms(
        seats=table.seats,
        stake=evening.stake if evening else 0,
        plays=np.array([place.plays for place in places], np.int64),
        opener=opener,
        absences=np.array(absences, np.int64),
        opener_step=seatings * (openers > 1),
        first_drink=len(dealers[0].kept) - len(_drink_cells(table.setup)) if evening else 0,
        drink_step=drink_step,
        tab=_tab(table, measure_step),
    )
    return Sitting(dealers, play_seated, terms, _FEWEST_DEALT, on_demand=True)


def _seating_dealer(
    table: Table, skilled: Sequence[int], opener: int, all_plays: int, number: int
) -> Dealer:
    """`number` says who opens and who is absent, as `kernel.Terms` describes."""
    first, missing = divmod(number, 2 ** len(skilled))
    absent = [seat for bit, seat in enumerate(skilled) if missing >> bit & 1]
    setup = table.places[0].setup
    if absent:
        setup = seating(table.setup, table.skills, [p.skills for p in table.places], absent)
    setup = opened_by(setup, first) if first else setup
    kept: list[Cell] = []
    readings: list[Reading] = []
    if table.evening:
        kept, readings = pot_columns(setup, table.evening.stake, opener, all_plays)
    if table.pours:
        readings += _readings(table, setup, len(kept))
        kept += _drink_cells(setup)
    # A round needs a width, even where nothing is staked or drunk.
    return dealer_for(setup, kept or setup.cells[:1], readings)
