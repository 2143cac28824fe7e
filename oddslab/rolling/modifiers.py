"""Reading what follows a die: rerolls, explosions, a least face, keeping, and successes."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from oddslab.base.errors import InputError
from oddslab.base.words import counted, quoted
from oddslab.rolling.rolls import ENDLESS, MAX_DICE, MAX_NUMBER, Formula, Group, Pool, Roll, Span
from oddslab.rolling.scanner import Scanner

ADVANTAGE = re.compile(r"(?:with)?(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)")
COMPARISON = re.compile(r"(<=|>=|<|>|==?)(-?\d+)")

_TEST = rf"(?:{COMPARISON.pattern}|(\d+))"
_REROLL = re.compile(rf"(ro|rr){_TEST}?")
_SUCCESSES = re.compile(rf"(cs){_TEST}")
_EXPLODE = re.compile(r"!!?")
_LEAST = re.compile(r"min?(-?\d+)")
_CUT = re.compile(
    r"(,?(?:keep|drop)(?:the)?(?:highest|lowest|best|worst)|k[hl]?|d[hl]|(?:d|p[hl])(?=\d))(\d*)"
)
_MINUS_END = re.compile(r"-([hl])(\d*)")
_BARE_REROLL = re.compile(r"r(?![a-z])|r(?=[kd])")
_NEGATIVE = re.compile(r"-\d+")
_LATER_THROWS = "For that, use a game file with a stage for the later throws."

# The order in which a pool does things, however they are written.
_REROLLING, _EXPLODING, _RAISING, _CUTTING, _COUNTING = range(5)

Cut = tuple[bool, bool, int]
"""Whether it keeps (or drops), whether those are the highest (or lowest), and how many."""


def read_modifiers(scanner: Scanner, pool: Pool, start: int, names: Collection[str]) -> Pool:
    """`pool` is the bare dice, whose text began at `start`."""
    cuts: list[Cut] = []
    written: list[tuple[int, str]] = []
    first = scanner.place
    while scanner.place < len(scanner.text):
        place = scanner.place
        if cut := _take_cut(scanner, names):
            step = _CUTTING
            cuts.append(cut)
        elif found := scanner.take(_REROLL):
            step, pool = _REROLLING, _rerolling(scanner, pool, found)
        elif scanner.take(_EXPLODE):
            if pool.explodes or scanner.sees(COMPARISON):
                raise InputError(
                    "a die explodes only on its highest face, and takes one !, as in 3d6!. "
                    "To count the dice that reach a number, write 3d6!!cs>=5."
                )
            step, pool = _EXPLODING, replace(pool, explodes=True)
        elif pool.least is None and (found := scanner.take(_LEAST)):
            step, pool = _RAISING, replace(pool, least=_number(found[1]))
        elif pool.successes is None and (found := scanner.take(_SUCCESSES)):
            step, pool = _COUNTING, replace(pool, successes=_span(scanner, found))
        elif found := scanner.take(ADVANTAGE):
            if pool.count != 1 or cuts:
                raise InputError(
                    "advantage is for one die, as in d20adv. For the better of two dice write "
                    "2d20kh1, and for the better of two rolls {2d6, 2d6}kh1."
                )
            pool = replace(pool, count=2)
            cuts.append((True, bool(found[1]), 1))
            continue
        else:
            break
        written.append((step, scanner.text[place : scanner.place]))
    _refuse_the_disputed(scanner, pool)
    if cuts:
        pool = _cut(pool, cuts)
    if len(written) > 1:
        _remark_on_order(scanner, pool, start, first, written)
    return pool


def read_group(scanner: Scanner, parts: Sequence[Roll], names: Collection[str]) -> Group:
    """What follows the braces says which of `parts` are kept."""
    cut = _take_cut(scanner, names)
    if len(parts) < 2 or _take_cut(scanner, names):
        raise InputError(
            "braces hold two or more rolls with commas between them, and keep or drop once, "
            "as in {d4, d8, d12}kh2."
        )
    start, stop = _window(len(parts), [cut] if cut else [])
    return Group(tuple(parts), stop - start, lowest_first=start > 0)


def _number(digits: str) -> int:
    if abs(int(digits)) > MAX_NUMBER:
        raise InputError(f"the limit on a face is {MAX_NUMBER:,}. Use a smaller one.")
    return int(digits)


def _span(scanner: Scanner, found: re.Match[str]) -> Span:
    word, sign, compared, plain = found.groups()
    face = _number(compared or plain or "1")
    if sign in ("<", ">"):
        scanner.remarks.append(
            f"{found[0]} leaves out {face} itself, as in arithmetic. Roll20 includes the number: "
            f"for that, write {scanner.rewritten(*found.span(), f'{word}{sign}={face}')}."
        )
    return _compared(sign or "=", face)


def _compared(sign: str, face: int) -> Span:
    low = -ENDLESS if sign[0] == "<" else face + (sign == ">")
    return low, ENDLESS if sign[0] == ">" else face - (sign == "<")


def _rerolling(scanner: Scanner, pool: Pool, found: re.Match[str]) -> Pool:
    word, always = found[1], found[1] == "rr"
    if pool.rerolled and always != pool.rerolls_always:
        raise InputError("dice are rerolled either once (ro) or every time (rr). Use one of them.")
    low, high = span = _span(scanner, found)
    if not isinstance(pool.faces, Formula):
        after = scanner.sees(_NEGATIVE)
        if found[0] == word and after and int(after[0]) in pool.faces:
            raise InputError(
                f"{word}{after[0]} could be a face or a subtraction. To reroll that face, write "
                f"{scanner.rewritten(found.start(), after.end(), f'{word}={after[0]}')}."
            )
        if not any(low <= face <= high for face in pool.faces):
            raise InputError(f"{word} needs a face of the die to reroll, as in 2d6{word}1.")
    return replace(pool, rerolled=tuple(sorted({*pool.rerolled, span})), rerolls_always=always)


def _take_cut(scanner: Scanner, names: Collection[str]) -> Cut | None:
    if found := scanner.take(_CUT):
        word = found[1].lstrip(",")
        if word == "d" and scanner.follows_space(found.start()):
            scanner.remarks.append(
                f"After other dice, {found[0]} drops the lowest {found[2]}. To add a die, write "
                f"{scanner.rewritten(*found.span(), f'+ {found[0]}')}."
            )
        highest = word == "k" or word.endswith(("h", "highest", "best"))
        return word[0] == "k", highest, int(found[2] or 1)
    if found := scanner.sees(_MINUS_END):
        word = scanner.word(scanner.place + 1)
        if word not in names and re.fullmatch(r"[hl]\d*(x\d*)?", word):
            scanner.place = found.end()
            return False, found[1] == "h", int(found[2] or 1)
    return None


def _window(count: int, cuts: Sequence[Cut]) -> Span:
    """The slice that is left of `count` dice, the highest first, after each cut in turn."""
    start, stop = 0, count
    for keeps, highest, number in cuts:
        dropped = stop - start - number if keeps else number
        if not 0 <= dropped < stop - start:
            raise InputError(
                f"it has {counted(stop - start, 'die', 'dice')} to choose from, so it must keep "
                f"at least 1 and at most {stop - start:,}. Change the number that it "
                f"{'keeps' if keeps else 'drops'}."
            )
        start, stop = (start, stop - dropped) if keeps == highest else (start + dropped, stop)
    return start, stop


def _cut(pool: Pool, cuts: Sequence[Cut]) -> Pool:
    if isinstance(pool.count, int):
        start, stop = _window(pool.count, cuts)
        if stop < pool.count:
            return replace(pool, start=start, stop=stop)
        return replace(pool, lowest_first=True, stop=stop - start) if start else pool
    _window(MAX_DICE, cuts)
    if any(keeps for keeps, _, _ in cuts):
        if len(cuts) > 1:
            raise InputError(
                "where the number of dice varies, they can keep once, as in (d4)d6kh2, "
                "or drop from either end, as in (d4)d6dh1dl1."
            )
        [(_, highest, number)] = cuts
        return replace(pool, lowest_first=not highest, stop=number)
    high, low = (sum(n for _, highest, n in cuts if highest == end) for end in (True, False))
    if low:
        return replace(pool, start=high, stop=-low)
    return replace(pool, lowest_first=True, stop=-high) if high else pool


def _refuse_the_disputed(scanner: Scanner, pool: Pool) -> None:
    if scanner.sees(_BARE_REROLL):
        before, rest = scanner.between(0, scanner.place), scanner.between(scanner.place)
        once, always = (
            quoted(before + re.sub(r"(?<![a-z_])r(?![a-ce-jl-z_])", word, rest))
            for word in ("ro", "rr")
        )
        raise InputError(
            f"some tools take r to reroll once, and others until another face shows. Write {once} "
            f"for the first, or {always} for the second."
        )
    if pool.successes is None and (found := scanner.sees(COMPARISON)):
        sign, face = found[1].replace("==", "="), int(found[2])
        spellings = [(sign, face)]
        if sign in ("<", ">"):
            spellings = [(f"{sign}=", face + (1 if sign == ">" else -1)), (f"{sign}=", face)]
        words = {">=": " or more", "<=": " or less", "=": ""}
        offers = "; ".join(
            f"for how many dice show {n}{words[s]}, "
            f"write {scanner.rewritten(*found.span(), f'cs{s}{n}')}"
            for s, n in spellings
        )
        raise InputError(
            f"tools disagree on what {found[0]} means. Say which: {offers}; for the chance of "
            f"each total, write {scanner.rewritten(*found.span(), '')}."
        )


def _remark_on_order(
    scanner: Scanner,
    pool: Pool,
    start: int,
    first_modifier: int,
    written: Sequence[tuple[int, str]],
) -> None:
    typed = quoted(scanner.between(start, scanner.place))
    bare = scanner.between(start, first_modifier)
    steps = [step for step, _ in written if step != _CUTTING or pool.drops]
    # Raising low dice does not change their order, so it can come before keeping or after.
    if any(
        first > second and (first, second) != (_CUTTING, _RAISING)
        for place, first in enumerate(steps)
        for second in steps[place + 1 :]
    ):
        in_order = "".join(text for _, text in sorted(written, key=lambda pair: pair[0]))
        scanner.remarks.append(
            f"{typed} is read as {quoted(bare + in_order)}: rerolls come first, then explosions, "
            f"and keeping after those. Other tools work in the order written. {_LATER_THROWS}"
        )
    elif (_EXPLODING, "!") in written and max(steps) > _EXPLODING:
        added = "".join("!!" if step == _EXPLODING else text for step, text in written)
        scanner.remarks.append(
            f"In {typed} an explosion adds to the die that made it, as in {quoted(bare + added)}. "
            f"In other tools each explosion is a new die. {_LATER_THROWS}"
        )
