import numpy as np
import pytest

from oddslab.exact.laps import LEADS, _merged


@pytest.mark.parametrize("columns", [3, 12])
def test_only_equal_rows_are_merged_however_wide_they_are(columns):
    # Each column takes 256 values, so in 64 bits the first of twelve would be lost.
    row = np.full(columns, LEADS + 255, np.int16)
    other = np.array([LEADS, *row[1:]], np.int16)
    rows, chances = _merged([(np.array([row, other, row]), np.array([0.5, 0.375, 0.125]))])
    assert rows.tolist() == [other.tolist(), row.tolist()]
    assert chances.tolist() == [0.375, 0.625]
