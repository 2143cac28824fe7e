"""Writing new payouts into a game file, with its comments and layout kept."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from fractions import Fraction
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.numbers import write_number
from oddslab.base.toml_editing import Editor, value_at
from oddslab.base.words import quoted
from oddslab.gamefiles.design import LOSE, PLAYERS, PUSH, STAGE, Design, Line, Stage
from oddslab.gamefiles.expressions import Exact, Node
from oddslab.gamefiles.fields import MAX_SETTING, source
from oddslab.gamefiles.game import design_of, machine_of
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.rates import operand, rate_of
from oddslab.gamefiles.wording import only_asks_for
from oddslab.model.game import Setup

Paid = dict[Fraction, Fraction]
"""Every profit that a line pays now, and what that is to become."""
Changes = dict[Line, Paid]

_LONGEST_STAKE = 10**15
_RESULTS = {Fraction(0): PUSH, Fraction(-1): LOSE}
_ENDINGS = {"pays", "result"}


def with_payouts(setup: Setup, profits: Mapping[str, Sequence[Fraction]]) -> str:
    """The file's text, with the setup's settings and a profit for each of a bet's `PayLine`s.

    Bets that are left out keep their odds: a stage that they share with a changed bet is copied.
    """
    design = design_of(setup)
    editor, settings = Editor(design.file), _changed_settings(setup)
    changes = _changes(setup, profits)
    copies = _copies(design, changes)
    written: set[tuple[Stage, str | None]] = set()
    for bet in design.bets:
        for stage in design.onward(bet):
            copy = copies[bet].get(stage.name) if stage.kind == STAGE else None
            if (stage, copy) in written:
                continue
            written.add((stage, copy))
            lines = {}
            for line in stage.lines:
                fields = deepcopy(value_at(design.file.data, line.path))
                if line.next in copies[bet]:
                    fields["next"] = copies[bet][line.next]
                paid = changes[bet].get(line)
                if paid and (setting := _setting_that_pays(design, stage, line, paid)):
                    settings[setting[0]], paid = _setting(setting[1]), None
                lines[line] = _repaid(setup, line, fields, paid) if paid else [fields]
            if copy:
                listed = [fields for several in lines.values() for fields in several]
                original = value_at(design.file.data, stage.path)
                editor.put(("stages", copy), original | {"lines": listed})
            else:
                for line, several in lines.items():
                    _replace_line(editor, line, several)
    for name, value in settings.items():
        editor.put((design.kind if design.pot and name == PLAYERS else "settings", name), value)
    return editor.text()


def _changed_settings(setup: Setup) -> dict[str, Any]:
    design, changed = design_of(setup), dict[str, Any]()
    if design.pot and setup.seats != design.pot.players:
        changed[PLAYERS] = setup.seats
    for name, written in design.settings.items():
        values = setup[name] if design.pot else (setup[name],)
        # A list stays one, because its length may be all that says how many play.
        if isinstance(written, tuple) or len(set(values)) > 1:
            if tuple(values) != written:
                changed[name] = [*map(_setting, values)]
        elif values[0] != written:
            changed[name] = _setting(values[0])
    return changed


def _setting(value: Exact) -> int | float | str:
    text = write_number(value)
    return text if "/" in text else float(text) if "." in text else int(text)


def _changes(setup: Setup, profits: Mapping[str, Sequence[Fraction]]) -> dict[Stage, Changes]:
    tables = machine_of(setup).pay_tables
    by_bet = {}
    for opening, ways in zip(design_of(setup).bets, tables.ways, strict=True):
        changes: Changes = {}
        if opening.name in profits:
            for (line, old), new in zip(ways, profits[opening.name], strict=True):
                if line:
                    changes.setdefault(line, {})[Fraction(old or 0)] = _writable(new)
                elif new != old:
                    raise InputError(
                        f"No line of {quoted(opening.name)} covers its other throws, so they "
                        "cannot pay. Add a last line without a when."
                    )
        by_bet[opening] = {
            line: paid for line, paid in changes.items() if any(o != n for o, n in paid.items())
        }
    return by_bet


def _writable(profit: Fraction) -> Fraction:
    """Within the digits that a file may hold."""
    profit = Fraction(profit)
    return profit.limit_denominator(max(1, _LONGEST_STAKE // (1 + int(abs(profit)))))


def _copies(design: Design, changes: Mapping[Stage, Changes]) -> dict[Stage, dict[str, str]]:
    """For each bet, the stages it needs under another name, since its payouts there differ."""
    copies: dict[Stage, dict[str, str]] = {opening: {} for opening in design.bets}
    reached = {opening: set(design.onward(opening)) for opening in design.bets}
    taken = set(design.stages)
    for name, stage in design.stages.items():
        lines = [line for later in design.onward(stage) for line in later.lines]
        versions: dict[str, list[Stage]] = {}
        for opening in design.bets:
            if stage in reached[opening]:
                paid = [changes[opening].get(line) for line in lines]
                versions.setdefault(repr(paid) if any(paid) else "", []).append(opening)
        # The unchanged version, or else the first, keeps the name.
        for version in sorted(versions, key=bool)[1:]:
            copy = f"{name}_{versions[version][0].name}"
            while copy in taken:
                copy += "_"
            taken.add(copy)
            for opening in versions[version]:
                copies[opening][name] = copy
    return copies


def _replace_line(editor: Editor, line: Line, several: Sequence[Mapping[str, Any]]) -> None:
    """The last of them takes the line's place, and keeps its comments."""
    *earlier, last = several
    before = value_at(editor.file.data, line.path)
    if earlier:
        editor.insert_before(line.path, earlier)
    for key, value in last.items():
        if key in _ENDINGS and key not in before:
            (old,) = _ENDINGS - {key}
            editor.rename((*line.path, old), key)
            editor.put((*line.path, old), value)
        elif value != before.get(key):
            editor.put((*line.path, key), value)


def _repaid(setup: Setup, line: Line, fields: dict[str, Any], paid: Paid) -> list[dict[str, Any]]:
    """The lines that pay so: one for each profit, unless a formula only needs a new rate."""
    *earlier, (_, last) = paid.items()
    if not line.pays:
        return [_paying(fields, last, False)]
    if (rate := rate_of(setup, line, paid)) and (new := rate.that_gives(paid)) is not None:
        return [fields | {"pays": rate.payout(new)}]
    pays = line.pays
    to_one = pays.bottom == Node("number", 1)
    value = operand(pays.sides[0], pays.top) + ("" if to_one else f" / ({pays.sides[1]})")

    def case(old: Fraction) -> str:
        test = f"{value} == {old + pays.includes_stake}"
        if not line.when or (
            to_one and old + pays.includes_stake and only_asks_for(line, pays.top)
        ):
            return test
        when = source(fields["when"])
        return f"({when}) and {test}" if line.when.kind == "or" else f"{when} and {test}"

    rest = {key: given for key, given in fields.items() if key not in ("when", "label")}
    lines = [_paying({"when": case(old)} | rest, new, pays.includes_stake) for old, new in earlier]
    final = _paying(fields, last, pays.includes_stake)
    # Every option that holds is on offer, so the last needs its own condition too.
    return [*lines, final | ({"when": case([*paid][-1])} if line.option and earlier else {})]


def _setting_that_pays(
    design: Design, stage: Stage, line: Line, paid: Paid
) -> tuple[str, Exact] | None:
    """A setting that serves only this payout of one bet, and its value that gives this profit."""
    if not line.pays or len(paid) > 1:
        return None
    (profit,) = paid.values()
    names = [name for name in design.settings if Node("name", name.lower()) in line.pays.nodes]
    if len(names) != 1 or sum(stage in design.onward(bet) for bet in design.bets) > 1:
        return None
    name = Node("name", names[0].lower())
    # A setting that a roll, a strategy or another line reads would change more than this payout.
    if design.nodes.count(name) > 1:
        return None
    ratio = Node("product", ("/",), (line.pays.top, line.pays.bottom))
    wanted = profit + line.pays.includes_stake

    def pays(value: Exact) -> Exact | None:
        return constant(ratio, stage, {name.value: value})

    # Most such payouts are a straight line in the setting. The last test finds those that are not.
    first, second = pays(1), pays(2)
    if first is None or second is None or first == second:
        return None
    value = 1 + (wanted - first) / (second - first)
    return (names[0], value) if abs(value) <= MAX_SETTING and pays(value) == wanted else None


def _paying(fields: Mapping[str, Any], profit: Fraction, includes_stake: bool) -> dict[str, Any]:
    """The line's fields, with this profit in place of its own."""
    paid = profit + includes_stake
    odds = f"{paid.numerator} {'for' if includes_stake else 'to'} {paid.denominator}"
    new = ("result", _RESULTS[profit]) if profit in _RESULTS else ("pays", odds)
    return dict(new if key in _ENDINGS else (key, value) for key, value in fields.items())
