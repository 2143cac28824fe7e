"""Samples are cut up and spliced with awkward words. Only InputError may come out."""

import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oddslab import InputError
from tests.fuzz.targets import SAMPLES

AWKWARD = [
    *"01.,_²٣½İé“−%!=\\#\"'()[]{}",
    *("-1", "0.0", "1e99", "1e-99", "1e400", "nan", "inf", "1/0", "0x10", "total", "best", "to"),
    *("..", "left", "from", "seat", "turns", "won(", "sum(", "optimal", "again", "face", ">="),
    *("true", "[]", "{}", "[[]]", "[{}]", "''", "1979-05-27", "07:32:00"),
    *(" ", "\n", "\t", "\0", "\N{NO-BREAK SPACE}", "9" * 19, "9" * 5000, "(" * 100),
]
PIECE = re.compile(r"\w+|\s+|.", re.S)
VALUE_OR_PIECE = re.compile(r'"[^"\n]*"|\w+|\s+|.', re.S)


@st.composite
def spoilt(draw, samples):
    cutter = draw(st.sampled_from([PIECE, VALUE_OR_PIECE]))
    pieces = cutter.findall(draw(st.sampled_from(samples)))
    words = st.sampled_from(AWKWARD) | st.sampled_from(sorted(set(pieces))) | st.text(max_size=3)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(pieces)))
        pieces[start : start + draw(st.integers(0, 2))] = draw(st.lists(words, max_size=2))
    return "".join(pieces)


targets = pytest.mark.parametrize("target", SAMPLES, ids=lambda target: target.__name__)


@targets
def test_the_samples_are_sound(target):
    for sample in SAMPLES[target]:
        target(sample)


@targets
@settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(data=st.data())
def test_only_input_errors_come_out(target, data):
    with suppress(InputError):
        target(data.draw(spoilt(SAMPLES[target])))
