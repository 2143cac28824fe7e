"""A line's `when` as plain choices, and back. What the choices cannot say stays as typed."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

TYPED = "typed"


class Choice(NamedTuple):
    words: str
    pattern: str
    """The expression, in which each {slot} is a field of a `Clause`."""

    @property
    def slots(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.pattern)


SUBJECTS = {
    "total": Choice("the total", "total"),
    "highest": Choice("the highest die", "highest"),
    "lowest": Choice("the lowest die", "lowest"),
    "count": Choice("how many dice show", "count({face})"),
    "count-from": Choice("how many show at least", "count(>= {face})"),
    "die": Choice("die number", "die({face})"),
    "alike": Choice("how many dice match", "alike"),
    "distinct": Choice("how many faces differ", "distinct"),
    "straight": Choice("the longest run", "straight"),
}
PATTERNS = {
    "doubles": Choice("doubles, or better", "alike >= 2"),
    "triples": Choice("triples, or better", "alike >= 3"),
    "same": Choice("all the dice match", "distinct == 1"),
    "different": Choice("no two dice match", "alike == 1"),
}
"""These need no test."""
TESTS = {
    "is": Choice("is", "{subject} == {value}"),
    "not": Choice("is not", "{subject} != {value}"),
    "least": Choice("is at least", "{subject} >= {value}"),
    "most": Choice("is at most", "{subject} <= {value}"),
    "over": Choice("is over", "{subject} > {value}"),
    "under": Choice("is under", "{subject} < {value}"),
    "between": Choice("is from", "{value} <= {subject} <= {high}"),
    "among": Choice("is one of", "{subject} in ({values})"),
    "outside": Choice("is none of", "{subject} not in ({values})"),
    "odd": Choice("is odd", "{subject} % 2 == 1"),
    "even": Choice("is even", "{subject} % 2 == 0"),
}

# A number or a name. It may be blank, so that a half-filled form is still a form when reloaded.
_ONE = r"-?[\w.]*+"
_SLOTS = dict.fromkeys(("face", "value", "high"), _ONE) | {"values": rf"{_ONE}(?: ?, ?{_ONE})*"}
_RANGE = re.compile(r"(?<![\w.-])(\d{1,9})(?:[-–]| [-–] | to )(\d{1,9})(?![\w.-])")
_LONGEST_RANGE = 100
_FOR_A_LIST = {"is": "among", "not": "outside"}


@dataclass(frozen=True)
class Clause:
    """One test. The fields that its choices do not use hold what to offer if they change."""

    subject: str = "total"
    """A key of SUBJECTS or PATTERNS, or else TYPED."""
    test: str = "is"
    roll: str = ""
    face: str = "1"
    value: str = "1"
    high: str = ""
    values: str = ""
    typed: str = ""

    @property
    def text(self) -> str:
        if self.subject == TYPED:
            return self.typed.strip()
        slots = {slot: getattr(self, slot).strip() for slot in _SLOTS}
        slots["values"] = ", ".join(_listed(self.values))
        return _pattern(self.roll, self.subject, self.test).format(**slots).strip()

    @property
    def is_unfinished(self) -> bool:
        """Whether a box that it shows is empty."""
        if self.subject == TYPED:
            return not self.text
        slots = Choice("", _pattern(self.roll, self.subject, self.test)).slots
        return not all(getattr(self, slot).strip() for slot in slots)


@dataclass(frozen=True)
class Condition:
    clauses: tuple[Clause, ...] = ()
    """With none, the line always holds."""
    joiner: str = "and"

    @property
    def text(self) -> str:
        texts = [clause.text for clause in self.clauses]
        if self.joiner == "and" and len(texts) > 1:
            texts = [f"({text})" if len(_split(text, "or")) > 1 else text for text in texts]
        return f" {self.joiner} ".join(texts)

    def with_roll(self, old: str, new: str) -> "Condition":
        clauses = (replace(one, roll=new) if one.roll == old else one for one in self.clauses)
        return replace(self, clauses=tuple(clauses))


def read_when(text: str, rolls: Collection[str], settings: Collection[str] = ()) -> Condition:
    """`rolls` are the names of the rolls, or "" for the only one. A setting hides a fact."""
    joiner = "or" if len(_split(text, "or")) > 1 else "and"
    hidden = {name.lower() for name in settings}
    return Condition(tuple(_clause(part, rolls, hidden) for part in _split(text, joiner)), joiner)


def chosen(fields: Mapping[str, str]) -> Clause:
    """From a form's controls, which are named as the fields are."""
    clause = Clause(**{name: fields[name] for name in vars(Clause()) if name in fields})
    is_known = clause.subject in (*SUBJECTS, *PATTERNS) and clause.test in TESTS
    return _as_meant(clause) if is_known else replace(clause, subject=TYPED)


def _as_meant(clause: Clause) -> Clause:
    """People type 7 or 11, 10-12 and 15+ after "is". As an expression, 10-12 would be -2."""
    typed = clause.value.strip()
    if typed.lower().startswith("the "):
        return replace(clause, value=typed[len("the ") :])
    if clause.test == "is" and re.fullmatch(r"\d+ ?\+", typed):
        return replace(clause, test="least", value=typed.rstrip("+ "))
    if ends := _RANGE.fullmatch(typed):
        low, high = sorted(ends.groups(), key=int)
        if clause.test in ("is", "between"):
            return replace(clause, test="between", value=low, high=high)
        if clause.test not in _FOR_A_LIST:
            # "At least 10-12" has no meaning. Written so, it is reported as a mistake.
            return replace(clause, value=f"{low} to {high}")
    items, is_thousands = _listed(typed), re.fullmatch(r"\d{1,3},\d{3}", typed)
    if clause.test in _FOR_A_LIST and items[1:] and "".join(items).isdecimal() and not is_thousands:
        return replace(clause, test=_FOR_A_LIST[clause.test], values=typed)
    return clause


def _listed(typed: str) -> list[str]:
    """The items of a list such as "2, 3 or 10-12"."""

    def written_out(found: re.Match[str]) -> str:
        low, high = sorted(map(int, found.groups()))
        return " ".join(map(str, range(low, high + 1))) if high - low < _LONGEST_RANGE else found[0]

    items = re.split(r"[\s,;&]+|(?<=\d)/(?=\d)", _RANGE.sub(written_out, typed))
    return [item for item in items if item.lower() not in ("", "or", "and")]


def _split(text: str, word: str) -> list[str]:
    """At that word, where it stands outside all brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"[][()]|\b{word}\b", text, re.I):
        depth += (found[0] in "([") - (found[0] in ")]")
        if not depth and found[0].isalpha():
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]


def _pattern(roll: str, subject: str, test: str) -> str:
    roll = re.sub(r"[{}]", "", roll)
    if subject in PATTERNS:
        return f"{roll}." * bool(roll) + PATTERNS[subject].pattern
    fact = f"{roll}." * bool(roll) + SUBJECTS[subject].pattern
    return TESTS[test].pattern.replace("{subject}", roll if roll and subject == "total" else fact)


def _clause(text: str, rolls: Collection[str], hidden: Collection[str]) -> Clause:
    plain = " ".join(text.split())
    for roll, subject, test in _candidates(rolls, hidden, plain.lower()):
        if found := re.fullmatch(_as_regex(_pattern(roll, subject, test)), plain, re.I):
            slots = found.groupdict()
            first = slots.get("value", slots.get("values", "1").partition(",")[0])
            offered = {"value": first, "high": first, "values": first} | slots
            return Clause(subject, test, roll, typed=plain, **offered)
    return Clause(TYPED, roll=next(iter(rolls), ""), typed=plain)


def _candidates(
    rolls: Collection[str], hidden: Collection[str], text: str
) -> Iterator[tuple[str, str, str]]:
    for roll in (roll for roll in rolls if roll.lower() in text):
        yield from ((roll, pattern, "is") for pattern in PATTERNS)
        for subject, choice in SUBJECTS.items():
            if roll or choice.pattern not in hidden:
                yield from ((roll, subject, test) for test in TESTS)


@lru_cache(1024)
def _as_regex(pattern: str) -> str:
    """It allows a space round every sign, or none."""
    tokens = re.findall(r"\{\w+\}|[\w.]+|[=!<>]=|\S", pattern)
    parts = [
        f"(?P<{token[1:-1]}>{_SLOTS[token[1:-1]]})"
        if token[0] == "{"
        else rf"\b{re.escape(token)}\b"
        if token[0].isalnum()
        else re.escape(token)
        for token in tokens
    ]
    return " ?".join(parts)
