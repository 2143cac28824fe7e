"""Words for answers that share an Axes: how they differ, and a title that fits them all."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from oddslab.render.view import Heading, View

Traits = Sequence[Mapping[str, str]]
"""What could tell an answer from another, in tiers. The most telling come first."""

_WORDING = {
    **dict.fromkeys(("game", "bet", "strategy", "line", "fair_by"), "{}"),
    "subject": "subject {}",
    "loaded": "loaded {}",
    "target": "target {:.2%}",
}
_ASSIGNMENTS = ("settings", "evening", "bout", "cheat")
_CHANGEABLE = ("game", "settings", "strategy", "loaded")
"""A comparison has each of these again, for its second case."""
_MOST_LISTED = 4


def traits_of(view: View, kind: str) -> Traits:
    """They are read from the columns that name a run, so every command has them."""
    found: dict[str, dict[str, None]] = {}
    for column in (*_WORDING, *_ASSIGNMENTS, "rounds", "seed"):
        for cell in dict.fromkeys(row[column] for row in view.rows if column in row):
            for key, words in _worded(column, cell).items():
                found.setdefault(key, {})[words] = None
    for column in _CHANGEABLE:
        if view.rows and f"second_{column}" in view.rows[0]:
            first, second = (_worded(column, view.rows[0][c + column]) for c in ("", "second_"))
            changes = {key: words for key, words in second.items() if words != first.get(key)}
            found |= {f"second {k}": {f"changed to {words}": None} for k, words in changes.items()}
    listed = {key: ", ".join(list(words)[:_MOST_LISTED]) for key, words in found.items()}
    effort: dict[str, str] = {key: listed.pop(key) for key in ("rounds", "seed") if key in listed}
    fixed = {key: words for key, words in listed.items() if len(found[key]) == 1}
    heading = next((block.text for block in view.blocks if isinstance(block, Heading)), "")
    if "line" in listed:
        fixed = {"line": listed["line"]} | fixed
    return [fixed | {"plot": kind}, {"heading": heading}, listed, effort]


def _worded(column: str, cell: Any) -> dict[str, str]:
    if column in _ASSIGNMENTS:
        # A party's rows have the same setting once for each table.
        pairs, times = {}, Counter[str]()
        for name, value in re.findall(r"(\S+?)=([^\s;]*)", cell or ""):
            times[name] += 1
            pairs[f"{column} {name} {times[name]}"] = f"{name}={value}"
        return pairs
    if column == "rounds":
        return {column: f"{cell:,} rounds" if cell else "exact"}
    if cell in (None, ""):
        return {column: "fair dice"} if column == "loaded" else {}
    return {column: _WORDING.get(column, f"{column} {{}}").format(cell)}


def names_for(answers: Sequence[Traits]) -> list[str]:
    """Each is named by what differs, going no further down the tiers than it takes."""
    parts: list[list[str]] = [[] for _ in answers]
    for tier in zip(*answers, strict=False):
        for key in dict.fromkeys(key for traits in tier for key in traits):
            known = [(tuple(own), traits.get(key)) for own, traits in zip(parts, tier, strict=True)]
            # What only some have, such as a knack, counts unless they are told apart already.
            differs = len({words for _, words in known} - {None}) > 1
            if differs or len(set(known)) > len({own for own, _ in known}):
                for own, (_, words) in zip(parts, known, strict=True):
                    own += [words] if words and words not in own else []
        names = [", ".join(own) or "without" for own in parts]
        if len(set(names)) == len(names):
            return names
    return [", ".join([*own, f"answer {place}"]) for place, own in enumerate(parts, 1)]


def merged(texts: Sequence[str]) -> str:
    """One title or label for all, as in 'Pig / Thief: who wins'."""
    distinct = list(dict.fromkeys(filter(None, texts)))
    if len(distinct) < 2:
        return "".join(distinct)
    if all(":" in text for text in distinct):
        heads, tails = zip(*(text.split(":", 1) for text in distinct), strict=True)
        return f"{merged(heads)}: {merged([tail.strip() for tail in tails])}"
    words = [text.split() for text in distinct]
    start = _common([own[:-1] for own in words])
    end = _common([own[len(start) + 1 :][::-1] for own in words])[::-1]
    middles = " / ".join(" ".join(own[len(start) : len(own) - len(end)]) for own in words)
    return " ".join([*start, middles, *end])


def _common(lists: Sequence[list[str]]) -> list[str]:
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*lists, strict=False))
    return [words[0] for words in alike]
