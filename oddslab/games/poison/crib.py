"""Best play for a hand of Poison, in words, rows and a chart."""

from collections.abc import Iterator

import numpy as np

from oddslab.base.words import counted, listing
from oddslab.games.poison.best_play import choices_by_seat, situations
from oddslab.games.poison.hand import DAGGERS, Choices, Group, is_kept, ladder
from oddslab.model.best_play import BEST_REPLY, Axis, Grid, Policy
from oddslab.model.game import Setup
from oddslab.rolling.stack import Ints

_MOST_PLACES_TOLD = 4


def simple_rules(setup: Setup) -> list[str]:
    """Daggers alone, and the Wits. Past three players, the duller half is not worth a trial."""
    wits = [roll for roll in ladder(setup["reading"]) if roll > DAGGERS]
    return [
        f"stand-on:{wit}" for wit in (11, *(wits if setup.seats <= 3 else wits[: len(wits) // 2]))
    ]


def policy(setup: Setup, seat: int) -> Policy:
    choices, seats, attempts = choices_by_seat(setup)[seat], setup.seats, setup["attempts"]
    names = [_name(roll) for roll in ladder(setup["reading"])]
    if attempts == 1:
        return Policy(["With one attempt each there is nothing to choose."], list)
    others = tuple((seat + step) % seats for step in range(1, seats))
    leading = [
        choices.stands[choices.situation(others[:n], ()), -1, :-1, -1] for n in range(1, seats)
    ]
    leads = np.array([[_worst_kept(bits, len(names)) for bits in stands] for stands in leading]).T
    following = [
        choices.stands[choices.situation(others[:n], others[-1:])] for n in range(seats - 1)
    ]
    throws = [(last, attempt) for last in range(1, attempts) for attempt in range(last)]
    follows = np.array([[_sure_lead(stands[throw]) for stands in following] for throw in throws])

    def limits(rolls: Ints) -> str:
        return listing(f"{names[roll]} on throw {n}" for n, roll in enumerate(rolls, 1))

    crib = [f"When you lead, stand on these or better: {limits(leads[:, -1])}."]
    for waiting in reversed(range(min(seats - 1, _MOST_PLACES_TOLD))):
        rolls = follows[1 - attempts :, waiting]
        place = f"With {counted(waiting, 'player')} still to come" if waiting else "Throwing last"
        if (rolls == len(names) - 1).all():
            crib.append(f"{place}, stand as soon as you are ahead.")
        else:
            crib.append(f"{place} and {attempts} throws, stand when ahead with {limits(rolls)}.")
    crib.append(
        "These hold at a full table, whatever the roll to beat. When that roll is strong, a little "
        "less will do, or even a tie: the policy's CSV file has every case."
    )

    values = np.full((len(leads) + len(throws), seats), np.nan)
    values[: len(leads), 1:], values[len(leads) :, :-1] = leads, follows
    rows = [f"Lead, throw {attempt}" for attempt in range(1, attempts)]
    rows += [f"Throw {attempt + 1} of {last + 1}" for last, attempt in throws]
    grid = Grid(
        Axis("Players still to throw after you", range(seats)),
        Axis("", rows[::-1]),
        values[::-1],
        "When ahead, stand on this or better",
        dict(enumerate([*names[:-1], "any"])),
    )
    return Policy(crib, lambda: _rows(setup, seat, choices), grid)


def _name(roll: int) -> str:
    return "Poison" if roll == 0 else f"{roll}-{roll}" if roll <= DAGGERS else str(roll)


def _worst_kept(bits: int, rolls: int) -> int:
    """The roll down to which every one is kept."""
    return next((roll for roll in range(rolls) if not is_kept(bits, roll)), rolls) - 1


def _sure_lead(by_best: Ints) -> int:
    """The roll down to which every one that is ahead is kept, whatever the best before it."""
    rolls = len(by_best) - 1
    limits = ((_worst_kept(by_best[best], rolls), best) for best in range(1, rolls))
    return min((worst for worst, best in limits if worst < best - 1), default=rolls - 1)


def _rows(
    setup: Setup, seat: int, choices: Choices
) -> Iterator[dict[str, str | int | float | bool | None]]:
    seats, attempts = setup.seats, setup["attempts"]
    # A spreadsheet would take 1-1 for a date.
    names = [
        f"dagger-{roll}" if roll <= DAGGERS else str(roll) for roll in ladder(setup["reading"])
    ]
    names[0] = "poison"
    by_name = setup.plans[seat].strategy is BEST_REPLY
    if by_name:
        cases = situations(seat, seats)
    else:
        counts = [(n, tied) for n in range(seats) for tied in range(seats - n) if n + tied]
        cases = [((seat,) * waiting, (seat,) * tied) for waiting, tied in counts]

    def who(group: Group) -> str | None:
        return " ".join(str(other + 1) for other in group) if by_name else None

    for waiting, tied in cases:
        stands = choices.stands[choices.situation(waiting, tied)]
        for last in range(1, attempts) if tied else [attempts - 1]:
            for attempt in range(last):
                for best in range(len(names)) if tied else [len(names)]:
                    bits = int(stands[last, attempt, best])
                    kept = [name for roll, name in enumerate(names) if is_kept(bits, roll)]
                    yield {
                        "waiting": len(waiting),
                        "waiting_seats": who(waiting),
                        "tied": len(tied),
                        "tied_seats": who(tied),
                        "best": names[best] if tied else None,
                        "allowed": last + 1,
                        "attempt": attempt + 1,
                        "stand_on": " ".join(kept),
                    }
