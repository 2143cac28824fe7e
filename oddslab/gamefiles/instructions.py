"""A stage's lines, as instructions to a player."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from oddslab.base.words import capitalised, listing
from oddslab.gamefiles.design import (
    AGAIN,
    BET,
    BUST,
    CONTEST,
    LOSE,
    OUT,
    PASS,
    PUSH,
    STAGE,
    TURNS,
    WIN,
    Line,
)
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.nouns import spoken
from oddslab.gamefiles.wording import ReadsAsCode, Wording, drinking

_SETTLED = "settle by the pay table"
_RESULTS = {
    LOSE: "the bet is lost",
    PUSH: _SETTLED,
    BUST: "you are bust",
    PASS: "your turn ends",
    AGAIN: "play on from the start of your turn",
    WIN: "you win the pot",
    OUT: "you are out of the game",
}
_IF_NO_LINE = {BET: LOSE, CONTEST: BUST, TURNS: PASS}


def instructions(wording: Wording, kind: str) -> Iterator[str]:
    """A sentence for each line, or for all the options. `kind` is the kind of game.

    No payout is stated, since a reader may change those in the pay table.
    """
    lines = [
        replace(line, when=None) if line.when and wording.truth(line.when) else line
        for line in wording.stage.lines
        if not line.when or wording.truth(line.when) is not False
    ]
    runs = [list(run) for _, run in groupby(lines, lambda line: bool(line.option) or line)]
    # A line after the options applies only if none is on offer, which takes too long to say.
    if any(run[0].option for run in runs[:-1]):
        raise ReadsAsCode
    for run in runs:
        line, lead = run[0], "" if run is runs[0] else "Otherwise, "
        if line.option:
            options = "; or ".join(_option(wording, option) for option in run)
            yield capitalised(f"{lead}choose {options}.")
        elif line.when:
            yield f"{_test(wording, line)}, {_action(wording, line)}."
        else:
            if lead and line.label and (line.pays or line.result == PUSH):
                lead = f"Otherwise ({line.label}), "
            yield capitalised(f"{lead}{_action(wording, line)}.")
        if not all(line.when or _may_be_empty(wording, line) for line in run):
            return
    lead = "" if not lines else "if no choice is open, " if lines[-1].option else "otherwise, "
    yield capitalised(f"{lead}{_RESULTS[_IF_NO_LINE[kind]]}.")


def _may_be_empty(wording: Wording, line: Line) -> bool:
    """Whether there can be no number to pick, so that the option is not on offer."""
    return not all(wording.truth(Node("compare", ("<=",), ends)) for ends in line.pick.values())


def spelled_out(wording: Wording, line: Line) -> str:
    """The condition behind a label, where that rests on more than the dice and can be said."""
    assert line.when
    if any(node.kind == "name" and not wording.stage.asks(node) for node in line.when.walk()):
        with suppress(ReadsAsCode):
            return replace(wording, is_strict=True).claim(line.when)
    return ""


def _test(wording: Wording, line: Line) -> str:
    if not line.label:
        return f"If {wording.condition(line)}"
    is_throws = not any(map(str.isalpha, line.label.replace(" or ", "")))
    detail = spelled_out(wording, line)
    return f"{'On' if is_throws else 'If'} {line.label}" + f" ({detail})" * bool(detail)


def _option(wording: Wording, line: Line) -> str:
    if len(line.pick) == 1:
        wording = replace(wording, called=dict.fromkeys(line.pick, "that number"))
    words = f"“{spoken(line.option)}”"
    picks = [
        f"{wording.name(name) if len(line.pick) > 1 else 'a number'} from {wording.amount(low)} "
        f"to {wording.amount(high)}"
        for name, (low, high) in line.pick.items()
    ]
    words += f" with {listing(picks)}" * bool(picks)
    if line.when:
        words += f", allowed only if {wording.claim(line.when)}"
    return f"{words} ({f'{line.label}: ' * bool(line.label)}{_action(wording, line)})"


def _action(wording: Wording, line: Line) -> str:
    parts = [drinking(who, wording.amount(node)) for who, node in line.drinks.items()]
    if not line.pays:
        parts += [f"count {wording.amount(n)} as {spoken(name)}" for name, n in line.tally.items()]
    changes = {**line.keep, **line.add}

    def is_read(name: str) -> bool:
        others = (node for other, node in changes.items() if other != name)
        return any(Node("name", name) in node.walk() for node in others)

    # Every change reads the old values, so those that others read are made last.
    for name in sorted(changes, key=is_read):
        parts.append(_change(wording, name, changes[name], name in line.add))
        old = f"what {wording.name(name)} stood at before"
        wording = replace(wording, called={**wording.called, name: old})
    parts.append(_ending(wording, line))
    return ", ".join(parts[:-1]) + ", and " * (len(parts) > 1) + parts[-1]


def _change(wording: Wording, name: str, node: Node, is_added: bool) -> str:
    if not is_added and node.value == ("+",) and node.parts[0] == Node("name", name):
        node, is_added = node.parts[1], True
    kept, number = wording.name(name), wording.constant(node)
    if not is_added:
        amount = wording.amount(node)
        return f"note {amount} as {kept}" if number is None else f"set {kept} to {amount}"
    if node.kind == "minus" or (number or 0) < 0:
        taken = Node("number", -number) if number else node.parts[0]
        return f"take {wording.amount(taken)} from {kept}"
    return f"add {wording.amount(node)} to {kept}"


def _ending(wording: Wording, line: Line) -> str:
    stage = wording.stage
    if line.pays:
        top, bottom = map(wording.constant, (line.pays.top, line.pays.bottom))
        wins = top and bottom and top / bottom > line.pays.includes_stake
        return "the bet wins" if wins else _SETTLED
    if line.score:
        return f"stop, scoring {wording.amount(line.score)}"
    if line.next is None:
        return _RESULTS[line.result]
    if stage.kind == STAGE and line.next == stage.name:
        return "repeat this step"
    return f"go to “{spoken(line.next)}”"
