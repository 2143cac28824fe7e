"""Best play for a reader: what it is worth, how to do it, and what a simple rule keeps."""

from collections.abc import Iterator, Sequence

from oddslab.base.file_names import distinct_stems
from oddslab.base.words import Aside, capitalised, counted
from oddslab.commands.solve.solving import SolvedSeat, Trial
from oddslab.model.best_play import BEST_REPLY, OPTIMAL, Grid, Policy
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
    Rows,
    Table,
    Text,
    Tone,
    View,
)
from oddslab.simulate.estimates import Z95
from oddslab.simulate.odds import Figure

_PLOTS = "oddslab.commands.solve.plots"


def solve_view(solutions: Sequence[SolvedSeat]) -> View:
    """Of one seat, or of each bet that has choices."""
    first, are_several = solutions[0], len(solutions) > 1
    setup = first.usual.odds.setup
    whose = "to play each bet" if are_several else f"to play the bet {first.aim.bet}"
    if not first.aim.bet:
        whose = "to play" if first.is_alone else f"seat {first.usual.seat + 1} should play"
    blocks: list[Block] = [Heading(f"{setup.game.title}: how {whose}", 1)]
    charts: dict[str, Chart] = {}
    for solution, stem in zip(solutions, bet_stems(solutions), strict=True):
        blocks += [Heading(f"The bet {solution.aim.bet}", 2)] * are_several
        blocks += solve_blocks(solution)
        charts |= {name + stem: chart for name, chart in _charts(solution).items()}
    blocks.append(Text(setup_line(setup), Tone.SMALL))
    if rounds := max(trial.odds.rounds for solution in solutions for trial in solution.trials):
        played = f"Each simulated figure is from {counted(rounds, 'fresh round')}"
        blocks.append(Text(f"{played}, with its 95% margin. Seed {first.seed}.", Tone.SMALL))
    policies = [solution.policy for solution in solutions if solution.policy]
    extra_csv = {"policy": Deferred(lambda: _policy_rows(policies))} if policies else {}
    rows = [row for solution in solutions for row in _rows(solution)]
    view = View(f"{setup.game.id}-solve", blocks, rows, extra_csv, charts)
    return view.noting([*map(Aside, setup.doubts)])


def bet_stems(solutions: Sequence[SolvedSeat]) -> list[str]:
    """What to add to the names of each one's files, to tell them from the others'."""
    stems = distinct_stems(solution.aim.bet for solution in solutions)
    return [f"-{stems[solution.aim.bet]}" * (len(solutions) > 1) for solution in solutions]


def _policy_rows(policies: Sequence[Policy]) -> Rows:
    """Bets may be decided by different values. All get every column, with the move last."""
    rows = [row for policy in policies for row in policy.rows()]
    if len(policies) == 1:
        return rows
    blank = dict.fromkeys(name for row in rows for name in row if name != "move")
    return [blank | row for row in rows]


def solve_blocks(solution: SolvedSeat) -> list[Block]:
    blocks = worth_blocks(solution)
    if solution.policy:
        blocks += [Heading(policy_title(solution), 3), Bullets(solution.policy.crib)]
    return [*blocks, *comparison_blocks(solution, with_codes=True)]


def worth_blocks(solution: SolvedSeat) -> list[Block]:
    findings = _lone_findings(solution) if solution.is_alone else _findings(solution)
    blocks: list[Block] = [Text(sentence, Tone.LEAD) for sentence in findings]
    if solution.obstacle:
        missing = "Some best play" if solution.policy else "Best play"
        blocks.append(Text(f"{missing} is not worked out here: {solution.obstacle}.", Tone.NOTE))
    return blocks


def comparison_blocks(solution: SolvedSeat, with_codes: bool) -> list[Block]:
    """How to follow the best simple rule, and what each way of playing is worth. The codes are
    what a command takes."""
    blocks: list[Block] = []
    setup = solution.usual.odds.setup
    if solution.simple and not setup.game.step:
        rule = solution.simple[0].plan
        advice = setup.game.advice(setup, rule)
        blocks += [Heading(f"A simple rule: {rule.words}", 3), Text(f"{advice}.")]
    if len(solution.trials) > 1 or solution.usual is not solution.all_optimal:
        blocks.append(_comparison(solution, with_codes))
    if not solution.is_alone and any(t.plan.strategy == BEST_REPLY for t in solution.trials):
        meaning = (
            "Best play is best when everyone uses it. The best reply also makes the most of how "
            "these opponents really play."
        )
        blocks.append(Text(meaning, Tone.SMALL))
    return blocks


def policy_title(solution: SolvedSeat) -> str:
    optimal = solution.shown and solution.shown.plan.strategy == OPTIMAL
    if solution.is_alone and not optimal:
        return "Best play with these dice"
    return "Best play" if optimal else f"The best reply to {_opponents(solution)}"


def _opponents(solution: SolvedSeat) -> str:
    plans, seat = solution.usual.odds.setup.plans, solution.usual.seat
    ways = {plan.words for other, plan in enumerate(plans) if other != seat}
    return ways.pop() if len(ways) == 1 else "their own ways"


def _lone_findings(solution: SolvedSeat) -> Iterator[str]:
    best, optimal, ways = solution.best, solution.all_optimal, {}
    if best:
        dice = "" if best is optimal else " for these dice"
        ways[f"best play{dice}"] = best
    if optimal and optimal is not best:
        ways["the play that is best for fair dice"] = optimal
    if not solution.aim.bet:
        if not any(solution.usual is trial for trial in ways.values()):
            ways[solution.usual.plan.words] = solution.usual
        for way, trial in ways.items():
            yield f"With {way}, the player {solution.aim.says.replace('{}', brief(trial.figure))}."
        return
    if solution.simple:
        which = "best strategy" if len(solution.simple) > 1 else "strategy"
        ways[f"the file's {which}, {solution.simple[0].plan.words}"] = solution.simple[0]
    for place, (way, trial) in enumerate(ways.items()):
        edge = "it is" if place else f"the bet {solution.aim.bet} has a house edge of"
        yield f"With {way}, {edge} {brief(trial.figure)}."


def _findings(solution: SolvedSeat) -> Iterator[str]:
    seat, says = f"seat {solution.usual.seat + 1}", solution.aim.says
    if solution.all_optimal:
        figure = brief(solution.all_optimal.figure)
        how = "as is best with fair dice" if solution.usual.odds.setup.loading else "their best"
        yield f"If everyone plays {how}, {seat} {says.format(figure)}."
    others, own = _opponents(solution), solution.usual.plan.words
    usual = f"If the others stick to {others}, {seat} {says.format(brief(solution.usual.figure))}"
    reply = (
        f", and {brief(best.figure)} with the best reply" if (best := solution.best_reply) else ""
    )
    if solution.usual is not solution.all_optimal or best:
        yield f"{usual} {'by doing the same' if own == others else f'with {own}'}{reply}."
    # A game file may have no strategy of its own, or none but the one that was just spoken of.
    # A game in steps has only random, which is a yardstick and no advice.
    game = solution.usual.odds.setup.game
    if game.step or (game.usual_plan and all(rule is solution.usual for rule in solution.simple)):
        return
    rule = solution.simple[0]
    if solution.usual is solution.all_optimal and not best:
        figure = brief(rule.figure)
        yield f"With the best simple rule, {rule.plan.words}, it {says.format(figure)}."
        return
    gain, se = solution.gain(rule)
    if gain <= Z95 * se + ROUNDING:
        clearly = " beyond the error" if any(trial.se for trial in solution.trials) else ""
        yield f"No simple rule that was tried does better{clearly}."
    elif kept := _kept(solution, rule):
        yield f"The best simple rule, {rule.plan.words}, keeps {kept} of that gain."
    else:
        yield f"The best simple rule found is {rule.plan.words}, with {brief(rule.figure)}."


def _comparison(solution: SolvedSeat, with_codes: bool) -> Table:
    percentage = solution.metric.is_percentage
    places = 2 if percentage else 3

    def shown(figure: Figure) -> str:
        if figure.estimate:
            return with_margin(figure.estimate, percentage)
        return number(figure.best, percentage, places)

    is_alone = solution.is_alone
    who = "Way to play" if is_alone else f"Seat {solution.usual.seat + 1}'s way to play"
    columns = {
        who: [capitalised(trial.plan.words) for trial in solution.trials],
        **({"--strategy": [str(trial.plan) for trial in solution.trials]} if with_codes else {}),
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
    caption = f"The player's gain over {solution.usual.plan.words}"
    caption = caption if is_alone else f"If the others stick to {_opponents(solution)}"
    return Table(list(columns), rows, 1 + with_codes, caption)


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
    if solution.all_optimal and not any(solution.all_optimal is t for t in solution.trials):
        yield _row(solution.all_optimal) | dict.fromkeys(("gain", "gain_se", "kept", "kept_se"))


def _row(trial: Trial) -> Row:
    key = trial.figure.gauge.key
    row = next(r for r in result_rows(trial.odds) if (r["metric"], r["subject"]) == key)
    return row | {"plays": str(trial.plan)}


def _charts(solution: SolvedSeat) -> dict[str, Chart]:
    title = solution.usual.odds.setup.game.title
    bet = solution.aim.bet
    who = f"the bet {bet}" if bet else f"seat {solution.usual.seat + 1}"
    charts = {}
    for name, grid in solution.policy.grids.items() if solution.policy else ():
        play = policy_title(solution)
        heading = f"{title}, {f'{who} {grid.where}'.strip()}: {play[0].lower()}{play[1:]}"
        charts[name] = policy_chart(grid, heading)
    if len(solution.trials) > 1:
        heading = f"{title}: {who}" + (
            "" if solution.is_alone else f" against {_opponents(solution)}"
        )
        size = 6.0, 1.8 + 0.42 * len(solution.trials)
        alt = f"What each strategy gains over {solution.usual.plan.words}"
        charts["gains"] = Chart(_gains_drawing(solution, heading), alt, size)
    return charts


def policy_chart(grid: Grid, title: str) -> Chart:
    rows = len(grid.values)
    height = min(2.0 + 0.4 * rows, 5.6 if 16 < rows <= 28 else 4.6)
    return Chart(Drawing(_PLOTS, "draw_policy", grid, title), title, (6.0, height))


def _gains_drawing(solution: SolvedSeat, title: str) -> Drawing:
    metric, trials = solution.metric, solution.trials[1:]
    scale = 100 if metric.is_percentage else 1
    gains = [[scale * part for part in solution.gain(trial)] for trial in trials]
    unit = "percentage points" if metric.is_percentage else metric.unit or metric.name
    saved = "" if solution.aim.more_is_better else " saved"
    unit += " of house edge" * bool(solution.aim.bet)
    names, usual = [trial.plan.words for trial in trials], solution.usual.plan.words
    return Drawing(_PLOTS, "draw_gains", names, gains, usual, unit + saved, title)
