"""A file's own names, as a person would say them."""

import re
from collections.abc import Collection

_FIRST_PERSON = {"i", "me", "my", "mine", "us", "ours"}
_SECOND_PERSON = {"you", "your", "yours"}
_THIRD_PERSON = {"he", "him", "his", "she", "her", "hers", "they", "them", "their", "theirs"}
PRONOUNS = _FIRST_PERSON | _SECOND_PERSON | _THIRD_PERSON
PEOPLE = {"player", "dealer", "banker", "house", "caster", "shooter", "opponent", "rival", "gm"}

_CODE = re.compile(r"[a-z]\d*|_.*|(if|is|has|can|n|num|tmp|temp|var|val|prev|cur)(_.*|\d*)")
_PLURALS = re.compile(r".*([^sui]s|men|feet|dice)")


def spoken(name: str) -> str:
    return name.replace("_", " ")


def is_plural(name: str) -> bool:
    return name not in PRONOUNS and bool(_PLURALS.fullmatch(name))


def noun_for(name: str, names: Collection[str]) -> str:
    """'point', or "dealer's total", to follow "the". It is "" if the name is only code.

    `names` are all the file's own, since no two of them may be said alike.
    """
    if name in PRONOUNS:
        ours = _FIRST_PERSON if _FIRST_PERSON & set(names) else _SECOND_PERSON
        side = ours if name in ours else PRONOUNS - ours
        if len(side & {name, *names}) > 1:
            return ""
        return "player's count" if name in ours else "opponent's count"
    if name in PEOPLE:
        return f"{name}'s total"
    if _CODE.fullmatch(name):
        return ""
    return spoken(name) + " total" * bool(re.fullmatch(r"\w{3,}[^e]ed", name))
