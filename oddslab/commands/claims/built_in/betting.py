"""Claims about the betting games."""

from dataclasses import replace
from fractions import Fraction
from math import comb, exp, log

from oddslab.base.numbers import write_number
from oddslab.base.words import listing
from oddslab.commands.claims.built_in.sources import HANDBOOK, REID
from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.claim import Claim
from oddslab.commands.claims.finding import Finding, Phrase, Quantity, case_by_case, either, if_all
from oddslab.commands.claims.judging import judge
from oddslab.commands.claims.statements import ZERO, read_statement
from oddslab.model.game import Setup

_SIXTH = "16 2/3%"
_AS_GOOD_AS_NEVER = read_statement("under 1 in 1,000,000")
_SPELLS = (10, 100, 1000)
_PEER_TABLES = ("pairs=1 sevens=1", "pairs=2 sevens=1", "pairs=5 sevens=4", "pairs=1 sevens=0")


def _profit(setup: Setup, bet: str) -> Fraction:
    return max(line.profit for each in setup.bets if each.name == bet for line in each.lines)


def _keeps_a_sixth(checker: Checker) -> Finding:
    setup = checker.setup("under-over")
    edges = checker.odds(setup, "house_edge", witnessed=True).of_metric("house_edge")
    found = {edge.subject: Quantity.of(edge) for edge in edges}
    judged = judge(read_statement(_SIXTH), _SIXTH, found)
    witnesses = [
        Phrase("{} for {}", Quantity.of(replace(edge, exact=None)), edge.subject)
        for edge in edges
        if edge.estimate and edge.exact is not None
    ]
    words = "The house edge is {}" + " The simulation gives {}." * bool(witnesses)
    reason = Phrase("The house edge is the share of the stakes that it keeps. {}", judged.reason)
    return replace(judged, found=Phrase(words, judged.found, witnesses), reason=reason)


def _payouts_agree(checker: Checker) -> Finding:
    paid = checker.replay(checker.setup("under-over"), [3, 4]).values["net", "seven"]
    misread = checker.figures(checker.setup("under-over", "seven=5"), "house_edge")["seven"]
    found = Phrase(
        "A stake of 1 on Seven wins {} and comes back too, which is {} for 1. "
        "Misread as 5 to 1, the bet would have a house edge of {}.",
        write_number(paid),
        write_number(paid + 1),
        misread,
    )
    reason = Phrase(
        "'For 1' counts the returned stake and 'to 1' does not. Seven pays {} to 1, or {} for 1.",
        write_number(paid),
        write_number(paid + 1),
    )
    return Finding(if_all([paid == 4, paid + 1 == 5]), found, reason)


def _bank_behind(bets: int, wins: Quantity, profit: Fraction) -> Quantity:
    """The binomial chance that the player has won more than lost."""

    def tail(chance: float) -> float:
        chance = min(max(chance, 1e-12), 1 - 1e-12)
        return sum(
            exp(log(comb(bets, won)) + won * log(chance) + (bets - won) * log(1 - chance))
            for won in range(bets + 1)
            if won * profit > bets - won
        )

    behind = tail(float(wins.value))
    margin = max(abs(tail(float(wins.value) + way * wins.margin) - behind) for way in (-1, 1))
    return Quantity(behind, True, margin, wins.rounds)


def _operator_cannot_lose(checker: Checker) -> Finding:
    setup = checker.setup("under-over")
    risks = {
        bet: [_bank_behind(bets, wins, _profit(setup, bet)) for bets in _SPELLS]
        for bet, wins in checker.figures(setup, "chance").items()
    }
    alike: dict[tuple[Quantity, ...], list[str]] = {}
    for bet, own in risks.items():
        alike.setdefault(tuple(own), []).append(bet.capitalize())
    parts = [
        Phrase(
            "On {}, it is {} after 10 bets, {} after 100 and {} after 1,000.",
            listing(bets, "or"),
            *own,
        )
        for own, bets in alike.items()
    ]
    found = Phrase(
        "This is the chance that the bank is behind. "
        + "{} " * len(parts)
        + "Under one in a million counts as none.",
        *parts,
    )
    every = [
        (risk, Phrase("{} after {} bets on {}", risk, f"{bets:,}", bet.capitalize()))
        for bet, own in risks.items()
        for bets, risk in zip(_SPELLS, own, strict=True)
    ]
    verdict = case_by_case(_AS_GOOD_AS_NEVER.holds(risk) for risk, _ in every)
    worst, best = (pick(every, key=lambda case: case[0].value)[1] for pick in (max, min))
    words = either(
        verdict,
        "In the cases tried, the bank's chance of being behind is at most {0}.",
        "In the cases tried, the bank's chance of being behind is never less than {1}.",
        "It depends on how long play lasts, and on the square. The bank's chance of being behind "
        "is {0}, but {1}.",
    )
    return Finding(verdict, found, Phrase(words, worst, best))


def _strongest_edge(checker: Checker) -> Finding:
    setups = [checker.setup(game) for game in ("under-over", "anchors-three", "cho-han")]
    own, *others = edges = [
        max(checker.figures(setup, "house_edge").values(), key=lambda edge: edge.value)
        for setup in setups
    ]
    named = [Phrase("{} in {}", e, s.game.title) for e, s in zip(edges, setups, strict=True)]
    at_least = read_statement("at least 0")
    found = Phrase("Among the banked dice games, the highest house edge is {}.", named)
    reason = Phrase(
        "Of the games whose odds the rulebooks fix, this keeps {}, against {}. Boxing does not "
        "count, since its edge rests on the fighters, and ours are only a sample.",
        own,
        named[max((1, 2), key=lambda place: edges[place].value)],
    )
    return Finding(if_all(at_least.holds(own - other) for other in others), found, reason, own)


def _peers_meet_as_equals(checker: Checker) -> Finding:
    """The Handbook leaves the number of backers open. Whoever sets it has asked about one table."""
    game = "under-over-peer"
    cases, tables, fair, unfair = [], [], [], []
    for settings in ("",) if checker.is_changed(game) else _PEER_TABLES:
        setup = checker.setup(game, settings)
        profits = checker.figures(setup, "net")
        backers = listing([setup["pairs"], setup["pairs"], setup["sevens"]])
        judged = judge(ZERO, "0", profits)
        tables.append(Phrase("With {}: {}", backers, judged.found))
        cases.append(judged.verdict.holds)
        if cases[-1]:
            fair.append(backers)
        elif cases[-1] is False:
            bet = "seven" if "seven" in profits else "under"
            words = "With {}, {}'s is {}."
            unfair.append(Phrase(words, backers, bet.capitalize(), profits[bet]))
    found = Phrase(
        "These are the mean profits on a stake of 1, by how many back Under, Over and Seven."
        + " {}" * len(tables),
        *tables,
    )
    verdict, failures = case_by_case(cases), Phrase(" ".join(["{}"] * len(unfair)), *unfair)
    words = either(
        verdict,
        "With {0} backing Under, Over and Seven, every bet has a mean profit of 0.",
        "A fair bet has a mean profit of 0, and that hangs on how many back Under, Over and "
        "Seven. {1}",
        "It depends on how many back Under, Over and Seven. With {0}, every bet is fair: its mean "
        "profit on a stake of 1 is 0. {1}",
    )
    return Finding(verdict, found, Phrase(words, ", or with ".join(fair), failures))


def _anchor_example(checker: Checker) -> Finding:
    values = checker.replay(checker.setup("anchors-three"), [2, 2, 6]).values
    profits = [200 * values["net", bet] for bet in ("leech", "spanker")]
    found = Phrase("The profit is {} on Leech and {} on Spanker.", *map(write_number, profits))
    reason = Phrase(
        "Leech shows twice and Spanker not at all, which makes {} and {}, against the "
        "Handbook's 400 and -200.",
        *map(write_number, profits),
    )
    return Finding(if_all([profits == [400, -200]]), found, reason)


def _money_line_example(checker: Checker) -> Finding:
    setup = checker.setup("boxing")
    checker.note_exact()
    underdog, favourite = _profit(setup, "a"), _profit(setup, "b")
    implied = [Quantity(1 / (1 + profit), True) for profit in (underdog, favourite)]
    overround = implied[0] + implied[1] - Quantity(Fraction(1))
    found = Phrase(
        "100 on A wins {}, and 400 on B wins {}. The lines imply chances of {} and {}, "
        "so the bookmaker's overround is {}.",
        write_number(100 * underdog),
        write_number(400 * favourite),
        *implied,
        overround,
    )
    reason = Phrase(
        "Those stakes win {} and {}, against the Handbook's 200 and 100. That is arithmetic, so "
        "it does not rest on our sample bout.",
        write_number(100 * underdog),
        write_number(400 * favourite),
    )
    return Finding(if_all([100 * underdog == 200, 400 * favourite == 100]), found, reason)


CLAIMS = (
    Claim(
        "under-over-edge",
        "under-over",
        REID,
        "The bank keeps a sixth of the stakes, whichever of the three squares you back.",
        _SIXTH,
        _keeps_a_sixth,
    ),
    Claim(
        "under-over-payouts-agree",
        "under-over",
        "Both rulebooks",
        "Reid pays Seven at 5 for 1 and the Handbook at 4 to 1, and they mean the same bet.",
        "5 for 1 is 4 to 1",
        _payouts_agree,
    ),
    Claim(
        "operator-cannot-lose",
        "under-over",
        REID,
        "Whoever runs the game has no chance of losing.",
        "no chance",
        _operator_cannot_lose,
    ),
    Claim(
        "strongest-edge",
        "under-over",
        REID,
        "No game gives the house more than this one.",
        "the highest house edge",
        _strongest_edge,
    ),
    Claim(
        "peer-table",
        "under-over-peer",
        HANDBOOK,
        "The payouts for a table without a bank let the players meet on equal terms.",
        "a mean profit of 0 on every bet",
        _peers_meet_as_equals,
    ),
    Claim(
        "anchor-example",
        "anchors-three",
        HANDBOOK,
        "With 200 each on Leech and Spanker, a throw of 2-2-6 wins 400 and loses 200.",
        "+400 and -200",
        _anchor_example,
    ),
    Claim(
        "money-line-example",
        "boxing",
        HANDBOOK,
        "At +200 a stake of 100 wins 200, and at -400 a stake of 400 wins 100.",
        "200 and 100",
        _money_line_example,
    ),
)
