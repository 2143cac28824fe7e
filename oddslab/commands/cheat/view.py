"""What loaded dice are worth, and how soon they are noticed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from oddslab.base.money import write_money
from oddslab.base.words import counted, listing
from oddslab.commands.cheat.earnings import EVENING, ONE_PLAY, Cheating
from oddslab.commands.cheat.stopping import (
    mean_of,
    risk_in_words,
    ruling,
    stopping_table,
    when_to_stop,
    with_margin,
)
from oddslab.commands.cheat.watching import FALSE_ALARM, MAX_WATCHED, SURENESS, Watch, is_fair
from oddslab.commands.night.findings import gain
from oddslab.exact.distribution import Number
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE
from oddslab.render.findings import known
from oddslab.render.numbers import number, rounded
from oddslab.render.odds_blocks import alarms, figure_table, remarks, small_print, whose_die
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
    setup, suspicion = odds.setup, cheating.suspicion
    whose = "; ".join(whose_die(setup, die) for die in watches)
    sentences = [f"Loaded: {whose}. Any other dice are fair."]
    if suspicion.check:
        sentences.append(ruling(suspicion.check, bool(suspicion.step)))
    sentences += _profits(odds, cheating, plays[0]) if plays else []
    sentences += [_catching(setup, die, found[1]) for die, found in watches.items()]
    blocks = [
        Heading(f"Cheating at {setup.game.heading}", 1),
        *alarms(odds),
        *(Text(sentence, Tone.LEAD) for sentence in sentences),
        *(_profit_tables(odds, cheating, plays) if plays else []),
        *(_watch_table(setup, die, found) for die, found in watches.items() if any(found)),
        *remarks(odds),
    ]
    if cheating.subjects:
        blocks.append(Text(_house_rules(cheating), Tone.SMALL))
    else:
        nothing = "No money is played for, so there is no profit to give."
        blocks.append(Text(f"{nothing} 'oddslab run' shows what the dice change.", Tone.NOTE))
    derived: dict[str, Callable[[Number], float]] = {"break_even": cheating.break_even}
    if suspicion.step:
        derived |= {"stop_after": cheating.best_stop, "profit_at_stop": cheating.at_best_stop}
    rows = result_rows(odds)
    rows += [_derived_row(odds, *metric, play) for metric in derived.items() for play in plays]
    if cheating.subjects:
        rows.append(result_row(odds, ("caught", TABLE), exact=cheating.caught()))
    if suspicion.check:
        rows.append(result_row(odds, ("risk", TABLE), exact=suspicion.first))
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
        _charts(odds, cheating, plays[0]) if plays else {},
    )


def _profits(odds: Odds, cheating: Cheating, play: Figure) -> list[str]:
    stake, evening = write_money(cheating.stake), odds.figures[EVENING.name, play.subject]
    where = "in seat" if cheating.for_pot else "on"
    best = ", the best for these dice," if len(cheating.subjects) > 1 else ""
    honest = known([odds.fair.figures[ONE_PLAY.name, play.subject]]) if odds.fair else []
    against = f", against {gain(honest[0])} with fair dice" if honest else ""
    sentences = [
        f"A stake of {stake} {where} {play.subject}{best} averages {gain(play)} a play{against}.",
        f"With {risk_in_words(cheating.suspicion)}, up to "
        f"{counted(cheating.plays, 'play')} average {gain(evening)}, and the cheat is caught on "
        f"{rounded(cheating.caught(), True, 1)} of evenings.",
    ]
    if honest and play.best + play.margin + honest[0].margin < honest[0].best:
        sentences.append("Fair dice would do better.")
    elif play.best > play.margin:
        limit = "about " * bool(play.margin) + rounded(cheating.break_even(play.best), True, 1)
        sentences.append(f"A use makes money while its chance of being caught is under {limit}.")
    if cheating.suspicion.step:
        sentences.append(when_to_stop(cheating, play))
        if honest and honest[0].best > honest[0].margin:
            sentences.append("That leaves out what could be won by playing on with fair dice.")
    return sentences


def _owned(setup: Setup, die: LoadedDie) -> str:
    sides = len(die.weights)
    if die.roll:
        return f"the d{sides} in the roll '{die.roll}'"
    is_shared = die.seat is None or setup.seats == 1
    return f"the table's d{sides}" if is_shared else f"seat {die.owner}'s d{sides}"


def _die_id(die: LoadedDie) -> str:
    return f"{die.owner}:d{len(die.weights)}"


def _faces(watch: Watch) -> str:
    few = len(watch.faces) <= _MOST_FACES
    return listing(f"{face}s" for face in watch.faces) if few else f"{len(watch.faces)} heavy faces"


def _catching(setup: Setup, die: LoadedDie, watch: Watch | None) -> str:
    if is_fair(die):
        return f"There is nothing to catch in {_owned(setup, die)}: its weights are all the same."
    if watch is None:
        return (
            f"Even {MAX_WATCHED:,} throws would not be enough to be sure of {_owned(setup, die)}."
        )
    return (
        f"A watcher who counts the {_faces(watch)} needs {counted(watch.throws, 'throw')} of "
        f"{_owned(setup, die)} to catch it {rounded(SURENESS[1], True)} of the time."
    )


def _profit_tables(odds: Odds, cheating: Cheating, plays: Sequence[Figure]) -> list[Block]:
    shown, best = plays[:_MOST_SUBJECTS], plays[0]
    cut = f" (the best {len(shown)} of {len(plays)})" * (len(shown) < len(plays))
    table = figure_table(odds, shown, "Bet", f"{ONE_PLAY.help}, gp{cut}")
    if cheating.for_pot:
        table = replace(table, headers=("Seat", *table.headers[1:]))
    if cheating.suspicion.step:
        return [table, stopping_table(cheating, best)]
    rows, widest = [], cheating.at_risk(_RISKS[0]).evening(best)[1]
    for risk in sorted({*_RISKS, cheating.suspicion.first}):
        risked = cheating.at_risk(risk)
        profit = with_margin(*risked.evening(best), widest)
        rows.append((rounded(risk, True), number(risked.caught(), True, 1), profit))
    headers = ("Risk on each use", "Caught tonight", "Mean profit, gp")
    return [
        table,
        Table(headers, rows, 0, f"An evening of up to {counted(cheating.plays, 'play')}"),
    ]


def _watch_table(setup: Setup, die: LoadedDie, found: Sequence[Watch | None]) -> Table:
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
    return Table(headers, rows, 0, f"Counting the {_faces(watches[0])} on {_owned(setup, die)}")


def _watch_rows(watches: Watches) -> Rows:
    return [
        {"die": _die_id(die), "sureness": sure, **vars(watch)}
        | {"faces": " ".join(map(str, watch.faces))}
        for die, found in watches.items()
        for sure, watch in zip(SURENESS, found, strict=True)
        if watch
    ]


def _derived_row(odds: Odds, metric: str, rising: Callable[[Number], float], play: Figure) -> Row:
    """For a figure that rises with the profit on a play, and so takes its interval from that."""
    exact = None if play.exact is None else float(rising(play.exact))
    row = result_row(odds, (metric, play.subject), exact=exact)
    if estimate := play.estimate:
        ends = {"estimate": estimate.mean, "low": estimate.low, "high": estimate.high}
        row |= {column: float(rising(a_play)) for column, a_play in ends.items()}
    return row


def _house_rules(cheating: Cheating) -> str:
    fine = f", pays a fine of {write_money(cheating.fine)}" * bool(cheating.fine)
    return (
        f"A cheat who is caught forfeits that stake{fine} and plays no more, but keeps earlier "
        f"winnings. The watcher accuses at most {rounded(FALSE_ALARM, True)} of fair dice."
    )


def _charts(odds: Odds, cheating: Cheating, play: Figure) -> dict[str, Chart]:
    plots = "oddslab.commands.cheat.plots"
    if cheating.suspicion.step:
        best = cheating.best_stop(mean_of(play))
        drawing = Drawing(plots, "draw_stop", odds.record, cheating, play, best)
        return {"stop": Chart(drawing, "The evening's profit against when the cheat stops")}
    fair = known([odds.fair.figures[EVENING.name, play.subject]] if odds.fair else [])
    drawing = Drawing(plots, "draw_risk", odds.record, cheating, play, fair)
    return {"risk": Chart(drawing, "The evening's profit against the chance of being caught")}
