"""Best play for a reader: what it is worth, how to do it, and what a simple rule keeps."""

from collections.abc import Iterator

from oddslab.base.words import counted, listing
from oddslab.commands.solve.solving import SolvedSeat, Trial
from oddslab.model.best_play import OPTIMAL
from oddslab.render.findings import ROUNDING
from oddslab.render.numbers import brief, decimals_for, number, with_margin
from oddslab.render.odds_blocks import setup_line
from oddslab.render.odds_rows import result_rows
from oddslab.render.view import (
    Block,
    Bullets,
    Chart,
    Deferred,
    Drawing,
    Heading,
    Row,
    Table,
    Text,
    Tone,
    View,
)
from oddslab.simulate.estimates import Z95
from oddslab.simulate.odds import Figure

_PLOTS = "oddslab.commands.solve.plots"


def solve_view(solution: SolvedSeat) -> View:
    setup = solution.usual.odds.setup
    blocks = [
        Heading(f"{setup.game.title}: how seat {solution.usual.seat + 1} should play", 1),
        *solve_blocks(solution),
        Text(setup_line(setup), Tone.SMALL),
    ]
    if rounds := max(trial.odds.rounds for trial in solution.trials):
        played = f"Each simulated figure is from {counted(rounds, 'fresh round')}"
        blocks.append(Text(f"{played}, with its 95% margin. Seed {solution.seed}.", Tone.SMALL))
    policy = solution.policy
    extra_csv = {"policy": Deferred(lambda: list(policy.rows()))} if policy else {}
    return View(
        f"{setup.game.id}-solve", blocks, list(_rows(solution)), extra_csv, _charts(solution)
    )


def solve_blocks(solution: SolvedSeat) -> list[Block]:
    blocks: list[Block] = [Text(sentence, Tone.LEAD) for sentence in _findings(solution)]
    if solution.obstacle:
        missing = "Some best play" if solution.policy else "Best play"
        blocks.append(Text(f"{missing} is not worked out here: {solution.obstacle}.", Tone.NOTE))
    if solution.policy:
        blocks += [Heading(_policy_title(solution), 3), Bullets(solution.policy.crib)]
    return [*blocks, _comparison(solution)]


def _policy_title(solution: SolvedSeat) -> str:
    optimal = solution.shown and solution.shown.plan.strategy == OPTIMAL
    return "Optimal play" if optimal else f"The best reply to {_opponents(solution)}"


def _opponents(solution: SolvedSeat) -> str:
    plans, seat = solution.usual.odds.setup.plans, solution.usual.seat
    return listing(dict.fromkeys(str(plan) for other, plan in enumerate(plans) if other != seat))


def _findings(solution: SolvedSeat) -> Iterator[str]:
    seat, metric = f"seat {solution.usual.seat + 1}", solution.metric
    says = metric.says or f"averages {{}} {metric.unit or metric.name}"
    if solution.all_optimal:
        figure = brief(solution.all_optimal.figure)
        how = "as is best with fair dice" if solution.usual.odds.setup.loading else "their best"
        yield f"If everyone plays {how}, {seat} {says.format(figure)}."
    usual = f"Against {_opponents(solution)}, {seat} {says.format(brief(solution.usual.figure))}"
    reply = (
        f", and {brief(best.figure)} with the best reply" if (best := solution.best_reply) else ""
    )
    yield f"{usual} with {solution.usual.plan}{reply}."
    rule = solution.simple[0]
    gain, se = solution.gain(rule)
    if gain <= Z95 * se + ROUNDING:
        clearly = " beyond the error" if any(trial.se for trial in solution.trials) else ""
        yield f"No simple rule that was tried does better{clearly}."
    elif kept := _kept(solution, rule):
        yield f"The best simple rule, {rule.plan}, keeps {kept} of that gain."
    else:
        yield f"The best simple rule found is {rule.plan}, with {brief(rule.figure)}."


def _comparison(solution: SolvedSeat) -> Table:
    percentage = solution.metric.is_percentage
    places = 2 if percentage else 3

    def shown(figure: Figure) -> str:
        if figure.estimate:
            return with_margin(figure.estimate, percentage)
        return number(figure.best, percentage, places)

    columns = {
        f"Seat {solution.usual.seat + 1} plays": [str(trial.plan) for trial in solution.trials],
        solution.metric.title: [shown(trial.figure) for trial in solution.trials],
        "Gain, in points" if percentage else "Gain": [
            _gain(*solution.gain(trial), percentage, places) for trial in solution.trials
        ],
    }
    if solution.kept(solution.usual):
        columns["Of the best gain"] = [_kept(solution, trial) for trial in solution.trials]
    if fair := [trial.fair_figure for trial in solution.trials if trial.fair_figure]:
        columns["Fair dice"] = [shown(figure) for figure in fair]
    rows = list(zip(*columns.values(), strict=True))
    return Table(list(columns), rows, caption=f"Against {_opponents(solution)}")


def _gain(gain: float, se: float, percentage: bool, places: int) -> str:
    scale = 100 if percentage else 1
    places = decimals_for(Z95 * se, percentage) if se else places
    sign = "+" if round(gain * scale, places) > 0 else ""
    margin = f" ± {number(Z95 * se * scale, decimals=places)}" if se else ""
    return sign + number(gain * scale, decimals=places) + margin


def _kept(solution: SolvedSeat, trial: Trial) -> str:
    if not (kept := solution.kept(trial)):
        return ""
    share, se = kept
    return number(share, True, 0) + (f" ± {number(max(Z95 * se, 0.01), True, 0)}" if se else "")


def _rows(solution: SolvedSeat) -> Iterator[Row]:
    for trial in solution.trials:
        gain, gain_se = solution.gain(trial)
        kept, kept_se = solution.kept(trial) or (None, None)
        gains: Row = {"gain": gain, "gain_se": gain_se, "kept": kept, "kept_se": kept_se}
        yield _row(trial) | gains
    if solution.all_optimal and solution.all_optimal is not solution.usual:
        yield _row(solution.all_optimal) | dict.fromkeys(("gain", "gain_se", "kept", "kept_se"))


def _row(trial: Trial) -> Row:
    key = trial.figure.gauge.key
    row = next(r for r in result_rows(trial.odds) if (r["metric"], r["subject"]) == key)
    return row | {"plays": str(trial.plan)}


def _charts(solution: SolvedSeat) -> dict[str, Chart]:
    title = solution.usual.odds.setup.game.title
    charts = {}
    if solution.policy and (grid := solution.policy.grid):
        heading = f"{title}: {_policy_title(solution).lower()}, seat {solution.usual.seat + 1}"
        size = 6.0, min(1.6 + 0.5 * len(grid.values), 4.6)
        charts["policy"] = Chart(Drawing(_PLOTS, "draw_policy", grid, heading), grid.label, size)
    if len(solution.trials) > 1:
        heading = f"{title}: seat {solution.usual.seat + 1} against {_opponents(solution)}"
        size = 6.0, 1.4 + 0.36 * len(solution.trials)
        alt = f"What each strategy gains over {solution.usual.plan}"
        charts["gains"] = Chart(_gains_drawing(solution, heading), alt, size)
    return charts


def _gains_drawing(solution: SolvedSeat, title: str) -> Drawing:
    metric, trials = solution.metric, solution.trials[1:]
    scale = 100 if metric.is_percentage else 1
    gains = [[scale * part for part in solution.gain(trial)] for trial in trials]
    unit = "percentage points" if metric.is_percentage else metric.unit or metric.name
    saved = "" if solution.aim.more_is_better else " saved"
    names, usual = [str(trial.plan) for trial in trials], str(solution.usual.plan)
    return Drawing(_PLOTS, "draw_gains", names, gains, usual, unit + saved, title)
