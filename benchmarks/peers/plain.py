"""Plain Python, with the quickest die that the standard library offers."""

from random import random

from benchmarks.peers import Outcome


def under_over(rounds: int) -> Outcome:
    wins = [0, 0, 0]
    for _ in range(rounds):
        total = int(random() * 6) + int(random() * 6) + 2
        wins[0 if total < 7 else 1 if total == 7 else 2] += 1
    return wins, 0


def pig(rounds: int) -> Outcome:
    wins, turns = [0, 0], 0
    for _ in range(rounds):
        banked, seat = [0, 0], 1
        while banked[seat] < 100:
            seat, total = 1 - seat, 0
            turns += 1
            enough = min(20, 100 - banked[seat])
            while total < enough:
                face = int(random() * 6) + 1
                if face == 1:
                    break
                total += face
            else:
                banked[seat] += total
        wins[seat] += 1
    return wins, turns


def _crew(best: int, last: bool) -> int:
    found = crew = 0
    for _ in range(3):
        faces = [int(random() * 6) + 1 for _ in range(5 - found)]
        while found < 3 and 6 - found in faces:
            faces.remove(6 - found)
            found += 1
        if found == 3:
            crew = sum(faces)
            if crew == 12 or (crew > best and (last or crew >= 8)):
                break
    return crew


def mariner(rounds: int) -> Outcome:
    wins, deals = [0] * 4, 0
    for _ in range(rounds):
        first, winner = -1, None
        while winner is None:
            first, best = first + 1, 0
            deals += 1
            for place in range(4):
                crew = _crew(best, place == 3)
                if crew >= best:
                    winner, best = (first + place) % 4 if crew > best else None, crew
        wins[winner] += 1
    return wins, deals


def torret(rounds: int) -> Outcome:
    wins, throws = [0] * 4, 0
    for _ in range(rounds):
        held, spare, seat = [2] * 4, 7, 0
        while spare:
            left = (seat + 1) % 4
            if held[seat]:
                faces = int(random() * 6), int(random() * 6)
                throws += 1
                potted = min(faces.count(0), held[seat], spare)
                passed = min(faces.count(5), held[seat] - potted)
                spare -= potted
                held[seat] -= potted + passed
                held[left] += passed
            seat = left
        seat, safe = held.index(1), 0
        while safe < 3:
            throws += 1
            safe += 1
            if 5 in (int(random() * 6), int(random() * 6)):
                seat, safe = (seat + 1) % 4, 0
        wins[seat] += 1
    return wins, throws
