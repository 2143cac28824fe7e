"""Saying whether the precision or the cap on the rounds stopped a run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import ROUND_UP, Context

from oddslab.base.words import counted
from oddslab.render.view import Block, Text, Tone
from oddslab.simulate.odds import Odds
from oddslab.simulate.simulation import Stop


@dataclass(frozen=True)
class Stopped(Text):
    """The sentence, with the facts behind it for an answer to give to a program."""

    stop: Stop = field(kw_only=True)


def what_stopped(
    runs: Iterable[Odds], unit: str = "round", each: str = "run", judged: str = "{}"
) -> list[Block]:
    """Nothing unless a precision was asked for. `unit` is what was played, and `each` a run.

    `judged` words what the precision is for, around "chances and edges" or "means".
    """
    stopped = [(odds.stop, odds.rounds) for odds in runs if odds.stop]
    if not stopped:
        return []
    stop, rounds = max(stopped, key=lambda run: (run[0].capped, run[0].reached))
    figures = judged.format("chances and edges" if stop.of_chances else "means")
    asked = _margin(stop.asked, stop.of_chances)
    if not stop.capped:
        sentence = f"Stopped by the precision: {figures} are within the {asked} asked for."
        return [Stopped(sentence, Tone.SMALL, stop=stop)]
    share = f", in {sum(one.capped for one, _ in stopped):,} of {counted(len(stopped), each)}"
    # It is rounded up, so that it is still true, and cannot look like the precision that it missed.
    reached = float(Context(2, ROUND_UP).create_decimal(str(stop.reached)))
    sentence = (
        f"Stopped by the cap of {counted(rounds, unit)}{share * (len(stopped) > 1)}: {figures} "
        f"are within {_margin(reached, stop.of_chances)}, where {asked} was asked for."
    )
    return [Stopped(sentence, Tone.NOTE, stop=stop)]


def _margin(size: float, of_chances: bool) -> str:
    return f"±{size * (100 if of_chances else 1):,.9f}".rstrip("0").rstrip(".") + "%" * of_chances
