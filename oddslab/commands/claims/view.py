"""Claims and their verdicts, arranged for a reader."""

from collections.abc import Sequence

from oddslab.base.numbers import short_fraction
from oddslab.base.words import counted, listing
from oddslab.commands.claims.built_in.sources import IN_FULL
from oddslab.commands.claims.checking import Verdicts
from oddslab.commands.claims.claim import Checked
from oddslab.commands.claims.finding import Phrase, Quantity, Verdict
from oddslab.commands.shared.variants import changed_settings
from oddslab.render.numbers import alike, decimals_for, number, one_in, rounded
from oddslab.render.odds_blocks import alarms, remarks_on_setup
from oddslab.render.stopping import what_stopped
from oddslab.render.view import Block, Bullets, Heading, Rows, Table, Text, Tone, View
from oddslab.version import VERSION

_VERDICT_WORDS = {
    Verdict.CONFIRMED: ("is confirmed", "are confirmed"),
    Verdict.REFUTED: ("is refuted", "are refuted"),
    Verdict.DEPENDS: ("depends on the case", "depend on the case"),
    Verdict.UNDECIDED: ("is undecided", "are undecided"),
}
_LONGEST_DENOMINATOR = 20
_TOO_RARE_FOR_PERCENT = 1e-5


def claims_view(verdicts: Verdicts, notes: Sequence[str] = ()) -> View:
    blocks: list[Block] = [Heading("Claims", 1), *claim_alarms(verdicts)]
    blocks += [Text(verdict_sentence(verdicts), Tone.LEAD)]
    blocks += [Text(note, Tone.NOTE) for note in (*changes(verdicts), *notes)]
    if len(verdicts.checked) > 1:
        rows = [(each.claim.id, each.finding.verdict.value) for each in verdicts.checked]
        blocks.append(Table(("Claim", "Verdict"), rows, text_columns=2))
    for each in verdicts.checked:
        blocks += claim_blocks(each)
        for sentence in remarks_on_setup(each.claim.setup) if each.claim.setup else ():
            blocks += [note] if (note := Text(sentence, Tone.NOTE)) not in blocks else []
    return View("claims", [*blocks, *claim_small_print(verdicts)], claim_rows(verdicts))


def verdict_sentence(verdicts: Verdicts) -> str:
    parts = [f"{n} {_VERDICT_WORDS[verdict][n > 1]}" for verdict, n in verdicts.counts.items()]
    return f"Of {counted(len(verdicts.checked), 'claim')}, {listing(parts)}."


def claim_alarms(verdicts: Verdicts) -> list[Block]:
    return [alarm for odds in verdicts.runs for alarm in alarms(odds)]


def changes(verdicts: Verdicts) -> list[str]:
    changed = [
        f"{setup.game.id} ({' '.join(f'{name}={value}' for name, value in settings.items())})"
        for setup in verdicts.setups
        if (settings := changed_settings(setup))
    ]
    return [f"These verdicts follow your settings for {listing(changed)}."] if changed else []


def claim_small_print(verdicts: Verdicts) -> list[Block]:
    sources = {each.claim.source for each in verdicts.checked}
    lines = [f"{short}: {full}." for short, full in IN_FULL.items() if short in sources]
    if any(each.rounds for each in verdicts.checked):
        lines.append(f"Seed {verdicts.seed}.")
    return [*what_stopped(verdicts.runs), *(Text(line, Tone.SMALL) for line in lines)]


def claim_blocks(checked: Checked, level: int = 2) -> list[Block]:
    claim, finding, setup = checked.claim, checked.finding, checked.claim.setup
    return [
        Heading(f"{finding.verdict.capitalize()}: {claim.id} ({claim.game})", level),
        Bullets(
            [
                f"{claim.source or 'The claim'}: {claim.says}",
                f"Why: {spoken(finding.reason)}",
                f"Stated: {claim.stated}",
                f"Found: {spoken(finding.found)}",
                f"Method: {checked.method}",
                *([f"Strategy: {setup.strategy_text}"] if setup and setup.plans else []),
            ]
        ),
    ]


def claim_rows(verdicts: Verdicts) -> Rows:
    return [
        {
            "id": each.claim.id,
            "game": each.claim.game,
            "source": each.claim.source,
            "claim": each.claim.says,
            "stated": each.claim.stated,
            "found": _for_csv(each.finding.found),
            "verdict": each.finding.verdict.value,
            "method": each.method,
            "value": float(each.finding.value.value) if each.finding.value else None,
            "rounds_needed": each.finding.rounds_needed,
            "rounds": each.rounds or None,
            "seed": verdicts.seed if each.rounds else None,
            "version": VERSION,
            "reason": _for_csv(each.finding.reason),
        }
        for each in verdicts.checked
    ]


def _for_csv(phrase: Phrase) -> str:
    """Excel would garble a ± in CSV."""
    return spoken(phrase).replace("±", "+/-")


def spoken(value: object) -> str:
    match value:
        case Phrase():
            return value.words.format(*map(spoken, value.values))
        case list():
            return listing(map(spoken, value)) or "nothing"
        case Quantity():
            return _quantity(value)
    return str(value)


def _quantity(found: Quantity) -> str:
    value, percentage = found.value, found.percentage
    if found.rounds:
        decimals = decimals_for(found.margin, percentage)
        return " ± ".join(number(part, percentage, decimals) for part in (value, found.margin))
    if percentage and 1e-12 < value < _TOO_RARE_FOR_PERCENT:
        return one_in(1 / float(f"{1 / float(value):.2g}"))
    digits = alike([value], True)[0] if percentage else rounded(value, decimals=4)
    fraction = short_fraction(value)
    simple = fraction and 1 < int(fraction.partition("/")[2] or 1) <= _LONGEST_DENOMINATOR
    return f"{digits} ({fraction})" if simple else digits
