"""Holding one statement against one figure, or against several of which it must be true."""

from collections.abc import Mapping

from oddslab.commands.claims.finding import Finding, Phrase, Quantity, Verdict, if_all
from oddslab.commands.claims.statements import Statement

_MOST_NAMED = 6


def judge(
    statement: Statement, found: Mapping[str, Quantity], rival: Quantity | None = None
) -> Finding:
    """With a `rival`, the statement is about how far each figure lies above that one."""
    tested = {name: value - rival if rival else value for name, value in found.items()}
    holds = {name: statement.holds(value) for name, value in tested.items()}
    verdict = if_all(holds.values())
    # Where not all can be named, those that decide the verdict come first.
    telling = sorted(found, key=lambda name: (False, None, True).index(holds[name]))
    words = _figures(found, telling[:_MOST_NAMED])
    words = Phrase("{}, against {}.", words, rival) if rival else Phrase("{}.", words)
    single = next(iter(found.values())) if len(set(found.values())) == 1 else None
    if verdict is not Verdict.UNDECIDED:
        return Finding(verdict, words, single)
    needed = max(statement.rounds_needed(tested[name]) for name in found if holds[name] is None)
    forecast = "If the estimate holds, about {} rounds will decide it."
    if statement.is_a_point:
        forecast = (
            "Simulation can refute an exact value but never confirm one. "
            "If the gap is real, about {} rounds should show it."
        )
    return Finding(verdict, Phrase("{} {}", words, Phrase(forecast, f"{needed:,}")), single, needed)


def _figures(found: Mapping[str, Quantity], named: list[str]) -> Phrase:
    first = next(iter(found.values()))
    if len(set(found.values())) == 1:
        return Phrase("{}" if len(found) == 1 else "{} for each", first)
    parts: list[object] = [Phrase("{} for {}", found[n], n) for n in found if n in named]
    if len(found) > len(named):
        parts.append(f"{len(found) - len(named)} more")
    return Phrase("{}", parts)
