"""The blocks and charts in which several commands show a game's figures."""

from collections.abc import Sequence

from oddslab.base.words import Aside, counted, listing
from oddslab.model.best_play import OPTIMAL
from oddslab.model.game import Setup
from oddslab.model.metrics import Metric
from oddslab.render.findings import known
from oddslab.render.numbers import decimals_for, exactly, number, to_decimals
from oddslab.render.stopping import what_stopped
from oddslab.render.view import Block, Chart, Drawing, Table, Text, Tone
from oddslab.rolling.loading import LoadedDie
from oddslab.simulate.odds import Figure, Odds

ODDS_PLOTS = "oddslab.render.odds_plots"
_MOST_WEIGHTS = 20


def alarms(odds: Odds) -> list[Block]:
    blocks: list[Block] = [
        Text(
            f"DO NOT TRUST THESE FIGURES. For {figure.metric.name} ({figure.subject}) the "
            f"simulation gives {figure.estimate.mean:.6g} but the solver {figure.best:.6g}, "
            "further apart than chance allows. One of them has a fault.",
            Tone.ALARM,
        )
        for figure in odds.disagreements[:3]
        if figure.estimate
    ]
    if odds.partial:
        played = counted(odds.rounds, "round")
        blocks.append(Text(f"PARTIAL: interrupted after {played}.", Tone.NOTE))
    return blocks


def remarks(odds: Odds) -> list[Block]:
    sentences = [only_seen(odds), *remarks_on_setup(odds.setup), odds.no_exact]
    return [Text(sentence, Tone.NOTE) for sentence in sentences if sentence]


def remarks_on_setup(setup: Setup) -> list[str]:
    """What a reader might wrongly assume of the strategy or the dice, and the game's warnings."""
    game, sentences = setup.game, [setup.remark] * bool(setup.remark)
    if setup.loading and any(plan.strategy is OPTIMAL for plan in setup.plans):
        sentences.append(
            "The strategy optimal plays as if the dice were fair. For a player who knows how they "
            f"are loaded, give {'that seat ' * (setup.seats > 1)}the strategy best-reply."
        )
    sentences += remarks_on_rolls(setup)
    warnings = game.warnings(setup) if game.warnings else ()
    return [*map(Aside, setup.doubts), *sentences, *warnings]


def remarks_on_rolls(setup: Setup) -> list[str]:
    """A seat's die is loaded in every roll, the house's too, but for one with a die of its own."""
    for die in setup.loading.dice:
        own = {other.roll for other in setup.loading.dice if len(other.weights) == len(die.weights)}
        rolls = [roll for roll in setup.game.rolls if roll not in own]
        if not die.roll and len(rolls) > 1:
            weights = str(die).partition("=")[2] if len(die.weights) <= _MOST_WEIGHTS else "..."
            return [
                f"Dice loaded with {die.owner}= are loaded in every roll that has them: "
                f"{listing(rolls)} alike. To load one roll alone, give its name, as in "
                f"{rolls[-1]}={weights}."
            ]
    return []


def whose_die(setup: Setup, die: LoadedDie) -> str:
    """Where one seat throws for everyone, its die is the house's as well."""
    sides, dice = len(die.weights), setup.loading.dice
    if die.roll:
        return f"the d{sides} in the roll '{die.roll}'" + ", whoever throws it" * (setup.seats > 1)
    if die.seat is not None and setup.seats > 1:
        return f"seat {die.owner}'s d{sides}"
    other = "other " * any(len(d.weights) == sides and d is not die for d in dice)
    return f"every {other}d{sides} in the game, whoever throws it"


def loading_in_words(setup: Setup) -> str:
    """As it was given, and whose dice that loads. Empty for fair dice."""
    whose = "; ".join(whose_die(setup, die) for die in setup.loading.dice)
    return whose and f"{setup.loading} ({whose})"


def only_seen(odds: Odds) -> str:
    """For a user's own game, which could hide a jackpot that no interval allows for."""
    setup = odds.setup
    is_open = any(bet.profit_of for bet in setup.bets)
    if (setup.game.trusted and not is_open) or all(
        f.exact is not None for f in odds.figures.values()
    ):
        return ""
    solved = {f.metric.name for f in odds.figures.values() if f.exact is not None}
    unbounded = [g.metric.name for g in setup.gauges if g.listed and not g.bounds]
    names = [name for name in dict.fromkeys(unbounded) if name not in solved]
    if not (names and odds.rounds):
        return ""
    return (
        f"An interval that rests on {listing(names, 'or')} covers only the values seen: a rare "
        "large one, such as a jackpot, could put the true mean far outside it. To allow for that, "
    ) + (
        "cap the kept values, so that every payout can be listed."
        if is_open
        else "give the Metric its low and high."
    )


def small_print(odds: Odds) -> list[Block]:
    played = f"{counted(odds.rounds, 'round')}, seed {odds.seed}." if odds.rounds else ""
    lines = (setup_line(odds.setup), played)
    return [*what_stopped([odds]), *(Text(line, Tone.SMALL) for line in lines if line)]


def setup_line(setup: Setup) -> str:
    parts = {
        "Settings": setup.settings_text,
        "Strategy": setup.strategy_text,
        "Loaded dice": loading_in_words(setup),
    }
    return " ".join(f"{label}: {text}." for label, text in parts.items() if text)


def caption_of(metric: Metric) -> str:
    """'Win: the seat's share of the pot', or the help alone where that has the name in it."""
    if metric.title.lower() in metric.help.lower().split() or not metric.help:
        return metric.help or metric.title
    return explained(metric)


def explained(metric: Metric) -> str:
    return f"{metric.title}: {metric.help[:1].lower()}{metric.help[1:]}"


def figure_table(odds: Odds, figures: Sequence[Figure], header: str, caption: str) -> Table:
    by_metric = len({figure.subject for figure in figures}) == 1 and header != "Bet"
    columns = {header: [f.metric.title if by_metric else f.subject for f in figures]}
    places = _decimals(figures)
    if odds.rounds:
        cells = [_estimate_cells(f, decimals) for f, decimals in zip(figures, places, strict=True)]
        columns["Simulated"], columns["95% interval"] = map(list, zip(*cells, strict=True))
    if any(figure.exact is not None for figure in figures):
        columns["Exact"] = [
            exactly(figure.exact, figure.metric.is_percentage, max(decimals, 2))
            for figure, decimals in zip(figures, places, strict=True)
        ]
    if odds.fair:
        fair = [odds.fair.figures[figure.gauge.key] for figure in figures]
        columns["Fair dice"] = [
            to_decimals(figure, decimals) if known([figure]) else "–"
            for figure, decimals in zip(fair, places, strict=True)
        ]
    return Table(list(columns), list(zip(*columns.values(), strict=True)), caption=caption)


def _decimals(figures: Sequence[Figure]) -> list[int]:
    """For each figure. They are the same down a column of one metric."""
    # Seats and side bets both have a `net`, in units of their own.
    columns = [(figure.metric.name, figure.metric.per_seat) for figure in figures]
    widest: dict[tuple[str, bool], float] = {}
    for column, figure in zip(columns, figures, strict=True):
        if figure.estimate:
            widest[column] = max(widest.get(column, 0), figure.estimate.margin)
    return [
        decimals_for(widest[column], figure.metric.is_percentage) if column in widest else 4
        for column, figure in zip(columns, figures, strict=True)
    ]


def _estimate_cells(figure: Figure, decimals: int) -> tuple[str, str]:
    estimate = figure.estimate
    assert estimate
    mean, low, high = (
        number(value, figure.metric.is_percentage, decimals)
        for value in (estimate.mean, estimate.low, estimate.high)
    )
    return mean, f"{low} to {high}"


def seats_chart(odds: Odds, metric: Metric, alt: str) -> Chart:
    figures = known(odds.of_metric(metric.name))
    fair = odds.fair.of_metric(metric.name) if odds.fair else []
    return Chart(Drawing(ODDS_PLOTS, "draw_seats", odds.record, figures, fair), alt)


def distribution_chart(odds: Odds, metric: str) -> Chart:
    gauges = [
        g for g in odds.record.gauges if g.metric.name == metric and odds.record.has_spread(g)
    ]
    # Seats and side bets both have a `net`, in units of their own.
    gauges = [gauge for gauge in gauges if gauge.metric.per_seat == gauges[0].metric.per_seat]
    drawing = Drawing(ODDS_PLOTS, "draw_distribution", odds.record, gauges)
    return Chart(drawing, f"The distribution of {metric}")
