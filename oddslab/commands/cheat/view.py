"""What loaded dice are worth, and how soon they are noticed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from oddslab.base.money import write_money
from oddslab.base.words import counted, listing
from oddslab.commands.cheat.earnings import EVENING, ONE_PLAY, Cheating
from oddslab.commands.cheat.watching import FALSE_ALARM, MAX_WATCHED, SURENESS, Watch, is_fair
from oddslab.commands.night.findings import gain
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE
from oddslab.render.findings import known
from oddslab.render.numbers import decimals_for, number, rounded
from oddslab.render.odds_blocks import alarms, figure_table, remarks, small_print
from oddslab.render.odds_rows import result_row, result_rows
from oddslab.render.view import Block, Chart, Drawing, Heading, Row, Rows, Table, Text, Tone, View
from oddslab.rolling.loading import LoadedDie
from oddslab.simulate.odds import Figure, Odds

Watches = Mapping[LoadedDie, Sequence[Watch | None]]
"""For each die, the watch that gives each of SURENESS."""

_RISKS = tuple(Fraction(percent, 100) for percent in (0, 1, 2, 5, 10, 25))
_MOST_SUBJECTS, _MOST_FACES = 6, 6


def cheat_view(odds: Odds, cheating: Cheating, watches: Watches) -> View:
    plays = sorted(known(odds.of_metric(ONE_PLAY.name)), key=lambda figure: -figure.best)
    sentences = _profits(odds, cheating, plays[0]) if plays else []
    sentences += [_catching(die, found[1]) for die, found in watches.items()]
    blocks = [
        Heading(f"Cheating at {odds.setup.game.title}", 1),
        *alarms(odds),
        *(Text(sentence, Tone.LEAD) for sentence in sentences),
        Text(_whose(odds.setup)),
        *(_profit_tables(odds, cheating, plays) if plays else []),
        *(_watch_table(die, found) for die, found in watches.items() if any(found)),
        *remarks(odds),
    ]
    if cheating.subjects:
        blocks.append(Text(_house_rules(cheating), Tone.SMALL))
    else:
        nothing = "No money is played for, so there is no profit to give."
        blocks.append(Text(f"{nothing} 'oddslab run' shows what the dice change.", Tone.NOTE))
    rows = result_rows(odds) + [_break_even_row(odds, cheating, play) for play in plays]
    if cheating.subjects:
        rows.append(result_row(odds, ("caught", TABLE), exact=cheating.caught))
    rows += [
        result_row(
            odds,
            (f"throws_{sure * 100:.0f}", _die_id(die)),
            exact=float(watch.throws) if watch else None,
        )
        for die, found in watches.items()
        for sure, watch in zip(SURENESS, found, strict=True)
    ]
    return View(
        f"{odds.setup.game.id}-cheat",
        [*blocks, *small_print(odds)],
        [row | {"cheat": cheating.text if cheating.subjects else ""} for row in rows],
        {"watch": partial(_watch_rows, watches)},
        {"risk": _risk_chart(odds, cheating, plays[0])} if plays else {},
    )


def _profits(odds: Odds, cheating: Cheating, play: Figure) -> list[str]:
    stake, evening = write_money(cheating.stake), odds.figures[EVENING.name, play.subject]
    where = "in seat" if cheating.for_pot else "on"
    best = ", the best for these dice," if len(cheating.subjects) > 1 else ""
    honest = known([odds.fair.figures[ONE_PLAY.name, play.subject]]) if odds.fair else []
    against = f", against {gain(honest[0])} with fair dice" if honest else ""
    sentences = [
        f"A stake of {stake} {where} {play.subject}{best} averages {gain(play)} a play{against}.",
        f"With a {rounded(cheating.risk, True)} chance of being caught on each use, up to "
        f"{counted(cheating.plays, 'play')} average {gain(evening)}, and the cheat is caught on "
        f"{rounded(cheating.caught, True, 1)} of evenings.",
    ]
    if honest and play.best + play.margin + honest[0].margin < honest[0].best:
        sentences.append("Fair dice would do better.")
    elif play.best > play.margin:
        limit = "about " * bool(play.margin) + rounded(cheating.break_even(play.best), True, 1)
        sentences.append(f"A use makes money while that chance is under {limit}.")
    return sentences


def _whose(setup: Setup) -> str:
    sizes = [len(die.weights) for die in setup.loading.dice]

    def dice(die: LoadedDie) -> str:
        if die.roll or (die.seat is not None and setup.seats > 1):
            return _owned(die)
        other = "other " * (sizes.count(len(die.weights)) > 1)
        return f"every {other}d{len(die.weights)} in the game, whoever throws it"

    return f"Loaded: {'; '.join(map(dice, setup.loading.dice))}. Any other dice are fair."


def _owned(die: LoadedDie) -> str:
    if die.roll:
        return f"the d{len(die.weights)} in the roll '{die.roll}'"
    owner = "the table" if die.seat is None else f"seat {die.seat + 1}"
    return f"{owner}'s d{len(die.weights)}"


def _die_id(die: LoadedDie) -> str:
    return f"{die.owner}:d{len(die.weights)}"


def _faces(watch: Watch) -> str:
    few = len(watch.faces) <= _MOST_FACES
    return listing(f"{face}s" for face in watch.faces) if few else f"{len(watch.faces)} heavy faces"


def _catching(die: LoadedDie, watch: Watch | None) -> str:
    if is_fair(die):
        return f"There is nothing to catch in {_owned(die)}: its weights are all the same."
    if watch is None:
        return f"Even {MAX_WATCHED:,} throws would not be enough to be sure of {_owned(die)}."
    return (
        f"A watcher who counts the {_faces(watch)} needs {counted(watch.throws, 'throw')} of "
        f"{_owned(die)} to catch it {rounded(SURENESS[1], True)} of the time."
    )


def _profit_tables(odds: Odds, cheating: Cheating, plays: Sequence[Figure]) -> list[Block]:
    shown, best = plays[:_MOST_SUBJECTS], plays[0]
    cut = f" (the best {len(shown)} of {len(plays)})" * (len(shown) < len(plays))
    table = figure_table(odds, shown, "Bet", f"{ONE_PLAY.help}, gp{cut}")
    if cheating.for_pot:
        table = replace(table, headers=("Seat", *table.headers[1:]))
    rows = []
    for risk in sorted({*_RISKS, cheating.risk}):
        risked = replace(cheating, risk=risk)
        mean, margin = risked.evening(best)
        decimals = decimals_for(replace(cheating, risk=_RISKS[0]).evening(best)[1], False)
        profit = number(mean, False, decimals) + f" ± {number(margin, False, decimals)}" * (
            margin > 0
        )
        rows.append((rounded(risk, True), number(risked.caught, True, 1), profit))
    headers = ("Risk on each use", "Caught tonight", "Mean profit, gp")
    return [
        table,
        Table(headers, rows, 0, f"An evening of up to {counted(cheating.plays, 'play')}"),
    ]


def _watch_table(die: LoadedDie, found: Sequence[Watch | None]) -> Table:
    watches = [watch for watch in found if watch]
    rows = [
        (
            f"{watch.throws:,}",
            f"{watch.threshold:,}" + " or more" * (watch.threshold < watch.throws),
            number(watch.catches, True, 1),
            number(watch.false_alarm, True, 1),
        )
        for watch in dict.fromkeys(watches)
    ]
    headers = ("Throws of the die", "Cry foul at", "Catches it", "Accuses a fair die")
    return Table(headers, rows, 0, f"Counting the {_faces(watches[0])} on {_owned(die)}")


def _watch_rows(watches: Watches) -> Rows:
    return [
        {"die": _die_id(die), "sureness": sure, **vars(watch)}
        | {"faces": " ".join(map(str, watch.faces))}
        for die, found in watches.items()
        for sure, watch in zip(SURENESS, found, strict=True)
        if watch
    ]


def _break_even_row(odds: Odds, cheating: Cheating, play: Figure) -> Row:
    exact = None if play.exact is None else cheating.break_even(float(play.exact))
    row = result_row(odds, ("break_even", play.subject), exact=exact)
    if estimate := play.estimate:
        ends = {"estimate": estimate.mean, "low": estimate.low, "high": estimate.high}
        row |= {column: cheating.break_even(a_play) for column, a_play in ends.items()}
    return row


def _house_rules(cheating: Cheating) -> str:
    fine = f", pays a fine of {write_money(cheating.fine)}" * bool(cheating.fine)
    return (
        f"A cheat who is caught forfeits that stake{fine} and plays no more, but keeps earlier "
        f"winnings. The watcher accuses at most {rounded(FALSE_ALARM, True)} of fair dice."
    )


def _risk_chart(odds: Odds, cheating: Cheating, play: Figure) -> Chart:
    fair = known([odds.fair.figures[EVENING.name, play.subject]] if odds.fair else [])
    return Chart(
        Drawing("oddslab.commands.cheat.plots", "draw_risk", odds.record, cheating, play, fair),
        "The evening's profit against the chance of being caught",
    )
