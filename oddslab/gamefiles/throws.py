"""What a stage throws or draws, in English."""

from contextlib import suppress
from itertools import groupby

from oddslab.base.errors import InputError
from oddslab.base.words import counted, listing
from oddslab.gamefiles.design import Cards
from oddslab.gamefiles.nouns import spoken
from oddslab.gamefiles.wording import Wording
from oddslab.rolling.notation import write_roll
from oddslab.rolling.rolls import ENDLESS, Formula, Pool, Roll, Span, terms_of, with_values

_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)


def dice_in(wording: Wording) -> str:
    """'throw 2d6', or 'draw a card from the shoe'. It is "" if the stage has no roll."""
    stage, groups = wording.stage, []
    for is_drawn, rolls in groupby(stage.rolls.items(), lambda pair: isinstance(pair[1], Cards)):
        named = (_named(wording, name, _roll(wording, roll)) for name, roll in rolls)
        groups.append(f"{'draw' if is_drawn else 'throw'} {listing(named)}")
    times = {1: "once", 2: "up to twice"}.get(stage.rethrows, f"up to {stage.rethrows} times")
    return listing(groups) + f", and if you wish throw any of them again, {times}" * bool(
        stage.rethrows
    )


def _named(wording: Wording, name: str, dice: str) -> str:
    if not name:
        return dice
    return f"{dice}{',' * (',' in dice)} for {wording.owner(name)}"


def _roll(wording: Wording, roll: Roll | Cards) -> str:
    formulas = {f: wording.constant(node) for f, node in wording.stage.formulas.items()}
    known = {formula: value for formula, value in formulas.items() if isinstance(value, int)}
    if isinstance(roll, Cards):
        count = known.get(roll.count, roll.count) if isinstance(roll.count, Formula) else roll.count
        return f"{_so_many(wording, count, 'card')} from the {spoken(roll.deck)}"
    with suppress(InputError):
        roll = with_values(roll, known)
    words = ""
    for sign, part in terms_of(roll):
        joint = "," * ("," in words or "as many" in words) + (" plus " if sign > 0 else " minus ")
        words += joint + _part(wording, part)
    match terms_of(roll):
        case ((1, Pool(1, range() as faces) as die), (-1, int(less))) if die == Pool(1, faces):
            if len(faces) not in _USUAL_DICE:
                return f"a die numbered from {1 - less} to {len(faces) - less}"
    return words.removeprefix(" plus ").strip()


def _part(wording: Wording, part: Roll) -> str:
    if isinstance(part, int):
        return str(part)
    if isinstance(part, Formula):
        return wording.term(wording.stage.formulas[part])
    if not isinstance(part, Pool) or not isinstance(part.count, int | Formula):
        return wording.as_code(write_roll(part))
    if isinstance(part.faces, range):
        die = f"d{len(part.faces)}"
        is_several = isinstance(part.count, int) and part.count != 1
        dice = f"{part.count}{die}" if is_several else _so_many(wording, part.count, die)
    elif isinstance(part.faces, Formula):
        sides = wording.term(wording.stage.formulas[part.faces])
        dice = f"{_so_many(wording, part.count, 'die', 'dice')} with as many sides as {sides}"
    else:
        dice = f"{_so_many(wording, part.count, 'die', 'dice')} marked {listing(part.faces)}"
    return ", ".join([dice, *_handling(part)])


def _so_many(wording: Wording, count: int | Formula, one: str, many: str = "") -> str:
    if isinstance(count, Formula):
        return f"as many {many or one + 's'} as {wording.amount(wording.stage.formulas[count])}"
    return f"a {one}" if count == 1 else counted(count, one, many)


def _handling(pool: Pool) -> list[str]:
    """What is done to the dice, in the order in which it is done."""
    first, last = ("lowest", "highest") if pool.lowest_first else ("highest", "lowest")
    steps = []
    if pool.rerolled:
        often = "as often as it shows" if pool.rerolls_always else "once"
        steps.append(f"throwing any {listing(map(_faces, pool.rerolled), 'or')} again {often}")
    if pool.explodes:
        steps.append("throwing a die again and adding on whenever it shows its highest face")
    if pool.least is not None:
        steps.append(f"counting anything under {pool.least} as {pool.least}")
    if pool.stop is not None:
        cut = f"keeping the {first}" if pool.stop >= 0 else f"dropping the {last}"
        steps.append(cut + f" {abs(pool.stop)}" * (abs(pool.stop) != 1))
    if pool.start:
        steps.append(f"dropping the {first}" + f" {pool.start}" * (pool.start > 1))
    if pool.successes:
        steps.append(f"scoring 1 for each {_faces(pool.successes)}")
    return steps


def _faces(span: Span) -> str:
    low, high = span
    return str(low) if low == high else f"{high} or less" if low == -ENDLESS else f"{low} or more"
