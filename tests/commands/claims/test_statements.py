from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddslab import InputError
from oddslab.commands.claims.finding import Quantity
from oddslab.commands.claims.statements import read_statement

SIXTH, ANCHOR = Fraction(1, 6), Fraction(17, 216)


@pytest.mark.parametrize(
    ("text", "true_of", "false_of"),
    [
        ("16 2/3%", SIXTH, 0.16667),
        ("16⅔ percent", SIXTH, 0.16667),
        ("1/6", 1 / 6, 0.16667),
        ("1 in 6", SIXTH, 0.17),
        ("5 in 12", Fraction(5, 12), 0.42),
        ("16.7%", SIXTH, 0.1676),
        ("16.70%", 0.16704, SIXTH),
        ("17%", SIXTH, 0.176),
        (0.167, SIXTH, 0.166),
        ("1 in 12.7", ANCHOR, 1 / 12.8),
        ("about 1 in 13", ANCHOR, 1 / 12.4),
        ("about 28", 28.4, 28.6),
        (0, 1e-12, 0.001),
        ("exactly 50%", 0.5, 0.501),
        ("> 50%", 0.5001, Fraction(1, 2)),
        ("more than 1/2", 0.5001, 0.5 + 1e-13),
        ("at least 50%", Fraction(1, 2), 0.4999),
        ("at most -0.5", -0.5, -0.49),
        ("under 1 in 1,000,000", 5e-8, 2e-6),
        ("5e-8", 5.4e-8, 5.6e-8),
        ("1,000.5", 1000.52, 1000.6),
    ],
)
def test_a_statement_is_judged_at_its_own_precision(text, true_of, false_of):
    statement = read_statement(text)
    assert statement.holds(Quantity(true_of)) is True
    assert statement.holds(Quantity(false_of)) is False


def simulated(value, rounds):
    return Quantity(value, True, 1.96 * (value * (1 - value) / rounds) ** 0.5, rounds)


def test_the_rounds_needed_would_decide_it():
    statement, found = read_statement("53%"), simulated(0.5335, 10_000)
    assert statement.holds(found) is None
    needed = statement.rounds_needed(found)
    assert statement.holds(simulated(0.5335, needed)) is True
    assert statement.holds(simulated(0.5335, needed // 4)) is None


def test_simulation_refutes_an_exact_value_but_never_confirms_one():
    assert read_statement("1/2").holds(simulated(0.5, 10**14)) is None
    assert read_statement("1/2").holds(simulated(0.51, 10**6)) is False


@pytest.mark.parametrize("text", ["", "likely", "1 in 0", "1/0", "nan", "1e400", "> ", True, [1]])
def test_nonsense_is_refused_with_examples(text):
    with pytest.raises(InputError, match="Write it like"):
        read_statement(text)


PIECES = [*"0123456789.,/%-+e_ ><=~k⅔٣", " in ", "about ", "at least ", "exactly ", "9" * 60]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text() | st.floats())
def test_only_input_errors_come_out(text):
    with suppress(InputError):
        statement = read_statement(text)
        assert statement.holds(Quantity(0.5)) in (True, False)
        assert statement.rounds_needed(simulated(0.5, 1000)) >= 0
