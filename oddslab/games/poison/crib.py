"""Best play for a hand of Poison, in words, rows and a chart."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from oddslab.base.words import listing
from oddslab.cribs.cost import APPROXIMATE, cost_in_words
from oddslab.exact.laps import Bools
from oddslab.games.poison.best_play import MAX_PLAYERS_FOR_A_REPLY, choices_by_seat, situations
from oddslab.games.poison.exact import first_hand_wins
from oddslab.games.poison.hand import DAGGERS, Choices, Group, as_bits, is_kept, ladder
from oddslab.games.shared.policies import is_all_optimal, remembered, spans
from oddslab.model.best_play import BEST_REPLY, Axis, Grid, Policy
from oddslab.model.game import Setup
from oddslab.rolling.stack import Ints


def simple_rules(setup: Setup) -> list[str]:
    """Daggers alone, and the Wits. Past three players, the duller half is not worth a trial."""
    wits = [roll for roll in ladder(setup["reading"]) if roll > DAGGERS]
    return [
        f"stand-on:{wit}" for wit in (11, *(wits if setup.seats <= 3 else wits[: len(wits) // 2]))
    ]


class _Limits(NamedTuple):
    """The worst roll to stand on when ahead. The columns are the players still to throw."""

    leads: Ints
    """By attempt, for the leader of a hand, who always has somebody to come."""
    follows: Ints
    """By each of `_throws`, against one player's roll, whichever that is."""
    exceptions: Bools
    """Where, in `follows`, a worse roll will do to beat a strong one."""
    ties: Ints
    """The worst roll on which a tie with one player is kept, on whichever throw."""


def policy(setup: Setup, seat: int) -> Policy:
    seats, attempts = setup.seats, setup["attempts"]
    names = [_name(roll) for roll in ladder(setup["reading"])]
    if attempts == 1:
        return Policy(["With one attempt each there is nothing to choose."], list)
    leads, follows, exceptions, ties = _limits(setup, seat)
    throws = [f"throw {attempt + 1} of {last + 1}" for last, attempt in _throws(setup)]

    def limits(rolls: Sequence[int], when: Sequence[str]) -> str:
        words = [*(f"{name} or better" for name in names[:-1]), "anything"]
        return listing(f"{words[roll]} on {at}" for roll, at in zip(rolls, when, strict=True))

    crib = [
        "When you throw first, stand with "
        f"{limits(leads[:, -1].tolist(), [f'throw {n}' for n in range(1, attempts)])}."
    ]
    by_place = groupby(reversed(range(seats - 1)), lambda n: (follows[:, n].tolist(), ties[n]))
    for (rolls, tie), alike in by_place:
        waiting = spans(alike, range(seats))
        place = "When you throw last" if waiting == "0" else f"With {waiting} still to throw"
        ahead = "as soon as you are ahead"
        if set(rolls) != {len(names) - 1}:
            ahead = f"when ahead with {limits(rolls, throws)}"
        crib.append(f"{place}, stand {ahead}. Settle for a tie on {names[tie]} or better.")
    crib.append(_cost_at_an_even_table(setup) if is_all_optimal(setup) else _cost(setup, seat))

    values = np.full((len(leads) + len(throws), seats), np.nan)
    values[: len(leads), 1:], values[len(leads) :, :-1] = leads, follows
    marked = np.zeros(values.shape, bool)
    marked[len(leads) :, :-1] = exceptions
    rows = [f"First, throw {attempt}" for attempt in range(1, attempts)]
    grid = Grid(
        Axis("Players still to throw after you", range(seats)),
        Axis("", [*rows, *map(str.capitalize, throws)][::-1]),
        values[::-1],
        "When ahead, stand on this or better",
        dict(enumerate([*names[:-1], "any"])),
        exceptions=marked[::-1],
    )
    return Policy(crib, lambda: _rows(setup, seat, choices_by_seat(setup)[seat]), grid)


def _throws(setup: Setup) -> list[tuple[int, int]]:
    """The last attempt allowed and the attempt just made, wherever a follower has a choice."""
    return [(last, attempt) for last in range(1, setup["attempts"]) for attempt in range(last)]


def _limits(setup: Setup, seat: int) -> _Limits:
    choices, seats = choices_by_seat(setup)[seat], setup.seats
    rolls, others = (
        len(ladder(setup["reading"])),
        tuple((seat + n) % seats for n in range(1, seats)),
    )
    leading = [
        choices.stands[choices.situation(others[:n], ()), -1, :-1, -1] for n in range(1, seats)
    ]
    leads = np.array([[_worst_kept(bits, rolls) for bits in stands] for stands in leading]).T
    following = [
        choices.stands[choices.situation(others[:n], others[-1:])] for n in range(seats - 1)
    ]
    cells = np.array([[_sure_lead(s[throw]) for s in following] for throw in _throws(setup)])
    level = [
        np.bitwise_and.reduce([s[throw][:-1] for throw in _throws(setup)]) >> np.arange(rolls) & 1
        for s in following
    ]
    ties = np.array([_worst_kept(int(as_bits(kept)), rolls) for kept in level])
    return _Limits(leads, cells[..., 0], cells[..., 1] > 0, ties)


def _cost(setup: Setup, seat: int) -> str:
    left_out = "weaker ties, play-offs, and how strong the roll to beat is"
    if setup.seats > MAX_PLAYERS_FOR_A_REPLY:
        return (
            f"{APPROXIMATE}: it leaves out {left_out}. What that costs is worked out "
            f"for at most {MAX_PLAYERS_FOR_A_REPLY} players."
        )
    leads, follows, _, ties = _limits(setup, seat)
    best, seats, attempts = choices_by_seat(setup), setup.seats, setup["attempts"]
    roll = np.arange(len(ladder(setup["reading"])))
    to_beat = np.arange(len(roll) + 1)[:, None]
    is_ahead, is_good_tie = roll < to_beat, (roll == to_beat) & (roll <= ties[:, None, None])
    stands = np.zeros((seats, attempts, attempts, len(roll) + 1), np.int64)
    for (last, attempt), limits in zip(_throws(setup), follows, strict=True):
        stands[:-1, last, attempt] = as_bits(
            is_ahead & (roll <= limits[:, None, None]) | is_good_tie
        )
    stands[:, -1, :-1, -1] = as_bits(roll <= leads[:, -1, None])
    said = Choices(np.ones(seats, np.int64), np.zeros(seats, np.int64), stands)
    rough = first_hand_wins(setup, [*best[:seat], said, *best[seat + 1 :]])[seat]
    most = 1 / seats if is_all_optimal(setup) else first_hand_wins(setup, best)[seat]
    says = "this seat takes {} of hands against the same opponents"
    return cost_in_words(says, rough, most, leaves_out=left_out)


@remembered
def _cost_at_an_even_table(setup: Setup) -> str:
    """It is the same in every seat, and slow to work out."""
    return _cost(setup, 0)


def _name(roll: int) -> str:
    return "Poison" if roll == 0 else f"{roll}-{roll}" if roll <= DAGGERS else str(roll)


def _worst_kept(bits: int, rolls: int) -> int:
    """The roll down to which every one is kept."""
    return next((roll for roll in range(rolls) if not is_kept(bits, roll)), rolls) - 1


def _sure_lead(by_best: Ints) -> tuple[int, bool]:
    """The roll down to which every one that is ahead is kept, whatever the best before it; and
    whether a worse one is sometimes kept as well."""
    rolls = len(by_best) - 1
    limits = ((_worst_kept(by_best[best], rolls), best) for best in range(1, rolls))
    sure = min((worst for worst, best in limits if worst < best - 1), default=rolls - 1)
    worse = ((best, roll) for best in range(rolls) for roll in range(sure + 1, best))
    return sure, any(is_kept(by_best[best], roll) for best, roll in worse)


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
