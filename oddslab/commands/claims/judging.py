"""Holding one statement against one figure, or against several of which it must be true."""

from collections.abc import Mapping

from oddslab.commands.claims.finding import Finding, Phrase, Quantity, Verdict, if_all
from oddslab.commands.claims.statements import Statement

_MOST_NAMED = 6
_COMPARED = {
    Verdict.CONFIRMED: "is",
    Verdict.REFUTED: "is not",
    Verdict.UNDECIDED: "these rounds cannot show to be, or not to be,",
}


def judge(
    statement: Statement, stated: str, found: Mapping[str, Quantity], rival: Quantity | None = None
) -> Finding:
    """`stated` is the statement in words. With a `rival`, it is about how far each figure lies
    above that one."""
    tested = {name: value - rival if rival else value for name, value in found.items()}
    holds = {name: statement.holds(value) for name, value in tested.items()}
    verdict = if_all(holds.values())
    # Where not all can be named, those that decide the verdict come first.
    telling = sorted(found, key=lambda name: (False, None, True).index(holds[name]))
    words = _figures(found, telling[:_MOST_NAMED])
    words = Phrase("{}, against {}.", words, rival) if rival else Phrase("{}.", words)
    single = next(iter(found.values())) if len(set(found.values())) == 1 else None
    deciding = {name: found[name] for name in found if holds[name] == holds[telling[0]]}
    reason = Phrase(
        "It comes to {}, which {} {}{}.",
        _figures(deciding, [*deciding][:_MOST_NAMED], len(deciding) == len(found)),
        _COMPARED[verdict],
        f"the stated {stated}" if not rival and not stated[:1].isalpha() else stated,
        Phrase(" ({})", rival) if rival else "",
    )
    if verdict is not Verdict.UNDECIDED:
        return Finding(verdict, words, reason, single)
    needed = max(statement.rounds_needed(tested[name]) for name in found if holds[name] is None)
    forecast = "If the estimate holds, about {} rounds will decide it."
    if statement.is_a_point:
        forecast = (
            "Simulation can refute an exact value but never confirm one. "
            "If the gap is real, about {} rounds should show it."
        )
    words = Phrase("{} {}", words, Phrase(forecast, f"{needed:,}"))
    return Finding(verdict, words, reason, single, needed)


def _figures(found: Mapping[str, Quantity], named: list[str], is_all: bool = True) -> Phrase:
    first = next(iter(found.values()))
    if is_all and len(set(found.values())) == 1:
        return Phrase("{}" if len(found) == 1 else "{} for each", first)
    parts: list[object] = [Phrase("{} for {}", found[n], n) for n in found if n in named]
    if len(found) > len(named):
        parts.append(f"{len(found) - len(named)} more")
    return Phrase("{}", parts)
