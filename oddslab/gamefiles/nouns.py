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


def noun_for(name: str, kept: Collection[str], rolls: Collection[str] = ()) -> str:
    """'point', or "dealer's total", to follow "the". It is "" if the name is only code.

    `kept` are the names that last all game, and `rolls` those of one stage. "Yours" is the
    player's unless it stands beside "mine", and no two names may be said alike.
    """
    if name in PRONOUNS:

        def is_players(pronoun: str) -> bool:
            beside = {*kept} if pronoun in kept else {*kept, *rolls}
            return pronoun in _FIRST_PERSON or (
                pronoun in _SECOND_PERSON and not beside & _FIRST_PERSON
            )

        others = PRONOUNS & {*kept, *rolls} - {name}
        if is_players(name) in map(is_players, others):
            return ""
        return "player's count" if is_players(name) else "opponent's count"
    if name in PEOPLE:
        return f"{name}'s total"
    if _CODE.fullmatch(name):
        return ""
    return spoken(name) + " total" * bool(re.fullmatch(r"\w{3,}[^e]ed", name))
