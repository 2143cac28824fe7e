"""The values that make up a position, under the file's own words for them."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np

from oddslab.cribs.columns import FLAG, NUMBER, Column, column_of, described
from oddslab.gamefiles.nouns import PRONOUNS, noun_for, spoken
from oddslab.gamefiles.program.steps import BEST_VARIABLE, HOLDERS_VARIABLE, Program
from oddslab.gamefiles.solving.policy import Positions
from oddslab.rolling.stack import Ints

DIE_VARIABLE, DECK_VARIABLE = "#held ", "#deck "

_NOTES = {
    BEST_VARIABLE: "the best score so far, or 0 if there is none",
    "#rethrows": "how many rethrows are left",
    "#opener": "the seat that began this deal",
}
_PHRASES = {
    r"\bleft\.": "the next player's ",
    r"\bright\.": "the previous player's ",
    r"(\w)\.(?=[a-z])": r"\1's ",
    r"count\((\d+)\)": r"count of \1s",
    r"count\(>= (\d+)\)": r"count of \1s and higher",
    r"count\(<= (\d+)\)": r"count of \1s and lower",
    r"die\((\d+)\)": r"die \1",
    r"(highest|lowest)\((\d+)\)": r"\1 \2 dice",
}


def columns_of(program: Program, at: Positions, rows: Ints) -> list[Column]:
    """All but the dice of a rethrow. The file's own values come first, and the obscurest last."""
    values = dict(zip(at.names, rows.T, strict=True))
    own: list[Column] = []
    obscure: list[Column] = []
    for name, tops in values.items():
        if name.endswith("/") or name.startswith(DIE_VARIABLE):
            continue
        label = program.labels.get(name, name.lstrip("#").strip())
        if name == HOLDERS_VARIABLE:
            note = "how many players have the best score so far"
            own.append(column_of("tied", _bits(tops).sum(axis=0), note=note))
            obscure.append(described("tied seats", [tops], _seats_in))
        elif words := _flag_words(name, label, at):
            obscure.append(column_of(words[0], tops != 0, FLAG, parts=words[1:]))
        elif f"{name}/" in values:
            own.append(described(label, [tops, values[f"{name}/"]], Fraction, NUMBER))
        elif name.startswith(DECK_VARIABLE):
            obscure.append(column_of(label, tops, is_comparable=False))
        elif name.startswith(f"#{at.choice.key} "):
            place, pick, end = name.removeprefix(f"#{at.choice.key} ").split()
            label = f"{'min' if end == 'from' else 'max'} {pick}"
            if sum(pick in option.picks for option in at.choice.options) > 1:
                label += f" for {at.choice.options[int(place)].name}"
            called = f"the {'least' if end == 'from' else 'most'} allowed for {spoken(label[4:])}"
            obscure.append(column_of(label, tops, is_comparable=False, called=called))
        else:
            own.append(column_of(label, tops, note=_NOTES.get(name, "")))
    return [replace(c, called=c.called or _in_words(c.label, at)) for c in own + obscure]


def _in_words(label: str, at: Positions) -> str:
    """A label is written as an expression would ask for the value, as in `left.banked`."""
    label = re.sub(r"(?:left\.){2,}", lambda m: f"player {m[0].count('.')} to the left's ", label)
    for code, words in _PHRASES.items():
        label = re.sub(code, words, label)

    def said(found: re.Match[str]) -> str:
        """A pronoun is said as the rules say it."""
        (owner, name), stage = found.groups(), at.choice.stage
        if name not in PRONOUNS or not (noun := noun_for(name, stage.own_names, stage.rolls)):
            return found[0]
        return owner + noun.removeprefix("player's ") if owner else f"the {noun}"

    return spoken(re.sub(r"('s |)\b(\w+)", said, label))


def _bits(masks: Ints) -> Ints:
    return np.array([masks >> bit & 1 for bit in range(int(masks.max()).bit_length() + 1)])


def _seats_in(mask: int) -> str:
    return " ".join(str(bit + 1) for bit in range(mask.bit_length()) if mask >> bit & 1)


def _flag_words(name: str, label: str, at: Positions) -> tuple[str, ...]:
    """For a variable that is yes or no: its label, and how to say no and yes."""
    if name == "#replaying":
        return "replaying", "this is the first deal", "a tie is being replayed"
    if name.partition("@")[0] == "#in":
        who = _in_words(label, at).removesuffix("in").removesuffix("'s ") or "this player"
        return label, f"{who} is out", f"{who} is still in"
    for place, option in enumerate(at.choice.options):
        if name == f"#{at.choice.key} {place} offered":
            word = spoken(option.name)
            return f"{option.name} on offer", f"{word} is not on offer", f"{word} is on offer"
    return ()
