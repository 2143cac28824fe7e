"""Claims about the betting games."""

from dataclasses import replace
from fractions import Fraction
from math import comb, exp, log

from oddslab.base.numbers import write_number
from oddslab.commands.claims.built_in.sources import HANDBOOK, REID
from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.claim import Claim
from oddslab.commands.claims.finding import Finding, Phrase, Quantity, case_by_case, if_all
from oddslab.commands.claims.judging import judge
from oddslab.commands.claims.statements import ZERO, read_statement
from oddslab.model.game import Setup

_SIXTH = "16 2/3%"
_AS_GOOD_AS_NEVER = read_statement("under 1 in 1,000,000")


def _profit(setup: Setup, bet: str) -> Fraction:
    return max(line.profit for each in setup.bets if each.name == bet for line in each.lines)


def _keeps_a_sixth(checker: Checker) -> Finding:
    setup = checker.setup("under-over")
    edges = checker.odds(setup, "house_edge", witnessed=True).of_metric("house_edge")
    judged = judge(read_statement(_SIXTH), {edge.subject: Quantity.of(edge) for edge in edges})
    witnesses = [
        Phrase("{} for {}", Quantity.of(replace(edge, exact=None)), edge.subject)
        for edge in edges
        if edge.estimate and edge.exact is not None
    ]
    words = "The house edge is {}" + " The simulation gives {}." * bool(witnesses)
    return replace(judged, found=Phrase(words, judged.found, witnesses))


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
    return Finding(if_all([paid == 4, paid + 1 == 5]), found)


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
    wins = checker.figures(setup, "chance")["under"]
    risks = [_bank_behind(bets, wins, _profit(setup, "under")) for bets in (10, 100, 1000)]
    found = Phrase(
        "The chance that the bank is behind is {} after 10 bets on Under, {} after 100 and {} "
        "after 1,000. Less than one in a million counts as none.",
        *risks,
    )
    return Finding(case_by_case(map(_AS_GOOD_AS_NEVER.holds, risks)), found)


def _strongest_edge(checker: Checker) -> Finding:
    setups = [checker.setup(game) for game in ("under-over", "anchors-three", "cho-han")]
    own, *others = edges = [
        max(checker.figures(setup, "house_edge").values(), key=lambda edge: edge.value)
        for setup in setups
    ]
    named = [Phrase("{} in {}", e, s.game.title) for e, s in zip(edges, setups, strict=True)]
    at_least = read_statement("at least 0")
    found = Phrase(
        "Among the banked dice games, the highest house edge is {}. A bookmaker may take more.",
        named,
    )
    return Finding(if_all(at_least.holds(own - other) for other in others), found, own)


def _peers_meet_as_equals(checker: Checker) -> Finding:
    profits = checker.figures(checker.setup("under-over-peer"), "net")
    judged = judge(ZERO, profits)
    found = Phrase("On a stake of 1, a round's mean profit is {}", judged.found)
    return replace(judged, found=found)


def _anchor_example(checker: Checker) -> Finding:
    values = checker.replay(checker.setup("anchors-three"), [2, 2, 6]).values
    profits = [200 * values["net", bet] for bet in ("leech", "spanker")]
    found = Phrase("The profit is {} on Leech and {} on Spanker.", *map(write_number, profits))
    return Finding(if_all([profits == [400, -200]]), found)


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
    return Finding(if_all([100 * underdog == 200, 400 * favourite == 100]), found)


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
