"""Many games of Mariner at once, a deal at a time.

Every turn throws all five dice three times, in every lane. Dice that were set aside are overwritten
with their 6, 5 or 4, and a lane whose player has stood ignores the later throws.
"""

import numpy as np

from oddslab.exact.rethrows import STAND
from oddslab.games.mariner.deals import BOTH, KEEP_HIGH
from oddslab.games.mariner.rules import FULL_CREW, NOBODY, Table
from oddslab.games.shared.vector import of_seat, to_the_left
from oddslab.model.game import Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes


def higher_of_crew(faces: tuple[Lanes, ...]) -> Lanes:
    """The highest face that shows more often than the ship, captain and mate account for."""
    high: Lanes = 0
    for face in range(1, 7):
        showing: Lanes = 0
        for shown in faces:
            showing += shown == face
        high = np.where(showing > (face >= 4), face, high)
    return high


def take_turns(
    dice: LaneDice, table: Table, seat: Lanes, place: int, best: Lanes, tied: Mask
) -> Lanes:
    """Returns each lane's crew, or 0."""
    least = of_seat(table.stand_on, seat) if place < table.players - 1 else 0
    enough = np.minimum(FULL_CREW, np.maximum(best + 1, least))
    aside: Lanes = all_lanes(0)
    crew = kept = all_lanes(0)
    throwing: Mask = True
    for throw in range(3):
        a, b, c, d, e = dice.triple(seat, 6) + dice.pair(seat, 6)
        a, b, c = np.where(aside > 0, 6, a), np.where(aside > 1, 5, b), np.where(aside > 2, 4, c)
        d = np.where(kept > 0, kept, d) if table.split_crew else d
        found: Mask = True
        aside = 0
        for face in (6, 5, 4):
            found &= (a == face) | (b == face) | (c == face) | (d == face) | (e == face)
            aside += found
        # The ship, captain and mate make 15, so the rest of the total is the crew.
        crew = np.where(found & throwing, a + b + c + d + e - 15, crew)
        stands = crew >= enough
        if throw < 2 and (table.split_crew or table.solved.any()):
            high = higher_of_crew((a, b, c, d, e))
            keeps_high = table.split_crew & (high >= 4)
            move = np.where(stands, STAND, np.where(keeps_high, KEEP_HIGH, BOTH))
            if table.solved.any():
                # A hand is its crew's two dice read as digits, as in the plain rules.
                solved = table.moves[seat, place, throw, tied, best, 10 * high + crew - high]
                move = np.where(of_seat(table.solved, seat) != 0, solved, move)
            stands, keeps_one = found & (move == STAND), found & (move != BOTH)
            kept = np.where(keeps_one, np.where(move == KEEP_HIGH, high, crew - high), 0)
        throwing &= ~stands
    return crew


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    seats = table.players
    first = all_lanes(0)
    while rounds.go_on():
        seat = first = np.where(rounds.fresh(), 0, to_the_left(first, seats))
        leader: Lanes = NOBODY
        best: Lanes = 0
        for place in range(seats):
            crew = take_turns(dice, table, seat, place, best, (best > 0) & (leader == NOBODY))
            # In a first deal, each seat plays in its own place.
            sheet.qualify[place] |= rounds.fresh() & (crew > 0)
            leader = np.where(crew > best, seat, np.where(crew == best, NOBODY, leader))
            best = np.maximum(best, crew)
            seat = to_the_left(seat, seats)
        sheet.deals += 1
        antes: Lanes = sheet.deals if table.reante else 1
        for anyone in range(seats):
            sheet.antes[anyone] = np.where(leader == anyone, antes * (seats - 1), 0 - antes)
        rounds.end(leader != NOBODY)
