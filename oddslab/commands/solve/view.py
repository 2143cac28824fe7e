"""Best play for a reader: what it is worth, how to do it, and what a simple rule keeps."""

from collections.abc import Iterator

from oddslab.base.words import counted, listing
from oddslab.commands.solve.advice import Advice, Trial
from oddslab.model.best_play import OPTIMAL
from oddslab.render.findings import ROUNDING
from oddslab.render.numbers import brief, decimals_for, number, with_margin
from oddslab.render.odds_rows import result_rows
from oddslab.render.odds_view import setup_line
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


def advice_view(advice: Advice) -> View:
    setup = advice.usual.odds.setup
    blocks = [
        Heading(f"{setup.game.title}: how seat {advice.usual.seat + 1} should play", 1),
        *advice_blocks(advice),
        Text(setup_line(setup), Tone.SMALL),
    ]
    if rounds := max(trial.odds.rounds for trial in advice.trials):
        played = f"Each simulated figure is from {counted(rounds, 'fresh round')}"
        blocks.append(Text(f"{played}, with its 95% margin. Seed {advice.seed}.", Tone.SMALL))
    policy = advice.policy
    extra_csv = {"policy": Deferred(lambda: list(policy.rows()))} if policy else {}
    return View(f"{setup.game.id}-solve", blocks, list(_rows(advice)), extra_csv, _charts(advice))


def advice_blocks(advice: Advice) -> list[Block]:
    blocks: list[Block] = [Text(sentence, Tone.LEAD) for sentence in _findings(advice)]
    if advice.obstacle:
        missing = "Some best play" if advice.policy else "Best play"
        blocks.append(Text(f"{missing} is not worked out here: {advice.obstacle}.", Tone.NOTE))
    if advice.policy:
        blocks += [Heading(_policy_title(advice), 3), Bullets(advice.policy.crib)]
    return [*blocks, _comparison(advice)]


def _policy_title(advice: Advice) -> str:
    optimal = advice.shown and advice.shown.plan.strategy == OPTIMAL
    return "Optimal play" if optimal else f"The best reply to {_opponents(advice)}"


def _opponents(advice: Advice) -> str:
    plans, seat = advice.usual.odds.setup.plans, advice.usual.seat
    return listing(dict.fromkeys(str(plan) for other, plan in enumerate(plans) if other != seat))


def _findings(advice: Advice) -> Iterator[str]:
    seat, metric = f"seat {advice.usual.seat + 1}", advice.metric
    says = metric.says or f"averages {{}} {metric.unit or metric.name}"
    if advice.all_optimal:
        figure = brief(advice.all_optimal.figure)
        how = "as is best with fair dice" if advice.usual.odds.setup.loading else "their best"
        yield f"If everyone plays {how}, {seat} {says.format(figure)}."
    usual = f"Against {_opponents(advice)}, {seat} {says.format(brief(advice.usual.figure))}"
    reply = f", and {brief(best.figure)} with the best reply" if (best := advice.best_reply) else ""
    yield f"{usual} with {advice.usual.plan}{reply}."
    rule = advice.simple[0]
    gain, se = advice.gain(rule)
    if gain <= Z95 * se + ROUNDING:
        clearly = " beyond the error" if any(trial.se for trial in advice.trials) else ""
        yield f"No simple rule that was tried does better{clearly}."
    elif kept := _kept(advice, rule):
        yield f"The best simple rule, {rule.plan}, keeps {kept} of that gain."
    else:
        yield f"The best simple rule found is {rule.plan}, with {brief(rule.figure)}."


def _comparison(advice: Advice) -> Table:
    percentage = advice.metric.is_percentage
    places = 2 if percentage else 3

    def shown(figure: Figure) -> str:
        if figure.estimate:
            return with_margin(figure.estimate, percentage)
        return number(figure.best, percentage, places)

    columns = {
        f"Seat {advice.usual.seat + 1} plays": [str(trial.plan) for trial in advice.trials],
        advice.metric.title: [shown(trial.figure) for trial in advice.trials],
        "Gain, in points" if percentage else "Gain": [
            _gain(*advice.gain(trial), percentage, places) for trial in advice.trials
        ],
    }
    if advice.kept(advice.usual):
        columns["Of the best gain"] = [_kept(advice, trial) for trial in advice.trials]
    if fair := [trial.fair_figure for trial in advice.trials if trial.fair_figure]:
        columns["Fair dice"] = [shown(figure) for figure in fair]
    rows = list(zip(*columns.values(), strict=True))
    return Table(list(columns), rows, caption=f"Against {_opponents(advice)}")


def _gain(gain: float, se: float, percentage: bool, places: int) -> str:
    scale = 100 if percentage else 1
    places = decimals_for(Z95 * se, percentage) if se else places
    sign = "+" if round(gain * scale, places) > 0 else ""
    margin = f" ± {number(Z95 * se * scale, decimals=places)}" if se else ""
    return sign + number(gain * scale, decimals=places) + margin


def _kept(advice: Advice, trial: Trial) -> str:
    if not (kept := advice.kept(trial)):
        return ""
    share, se = kept
    return number(share, True, 0) + (f" ± {number(max(Z95 * se, 0.01), True, 0)}" if se else "")


def _rows(advice: Advice) -> Iterator[Row]:
    for trial in advice.trials:
        gain, gain_se = advice.gain(trial)
        kept, kept_se = advice.kept(trial) or (None, None)
        gains: Row = {"gain": gain, "gain_se": gain_se, "kept": kept, "kept_se": kept_se}
        yield _row(trial) | gains
    if advice.all_optimal and advice.all_optimal is not advice.usual:
        yield _row(advice.all_optimal) | dict.fromkeys(("gain", "gain_se", "kept", "kept_se"))


def _row(trial: Trial) -> Row:
    key = trial.figure.gauge.key
    row = next(r for r in result_rows(trial.odds) if (r["metric"], r["subject"]) == key)
    return row | {"plays": str(trial.plan)}


def _charts(advice: Advice) -> dict[str, Chart]:
    title = advice.usual.odds.setup.game.title
    charts = {}
    if advice.policy and (grid := advice.policy.grid):
        heading = f"{title}: {_policy_title(advice).lower()}, seat {advice.usual.seat + 1}"
        size = 6.0, min(1.6 + 0.5 * len(grid.values), 4.6)
        charts["policy"] = Chart(Drawing(_PLOTS, "draw_policy", grid, heading), grid.label, size)
    if len(advice.trials) > 1:
        heading = f"{title}: seat {advice.usual.seat + 1} against {_opponents(advice)}"
        size = 6.0, 1.4 + 0.36 * len(advice.trials)
        alt = f"What each strategy gains over {advice.usual.plan}"
        charts["gains"] = Chart(_gains_drawing(advice, heading), alt, size)
    return charts


def _gains_drawing(advice: Advice, title: str) -> Drawing:
    metric, trials = advice.metric, advice.trials[1:]
    scale = 100 if metric.is_percentage else 1
    gains = [[scale * part for part in advice.gain(trial)] for trial in trials]
    unit = "percentage points" if metric.is_percentage else metric.unit or metric.name
    saved = "" if advice.aim.more_is_better else " saved"
    names, usual = [str(trial.plan) for trial in trials], str(advice.usual.plan)
    return Drawing(_PLOTS, "draw_gains", names, gains, usual, unit + saved, title)
