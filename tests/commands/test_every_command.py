"""What evenings, bouts, tournaments and sweeps must do as `run` does."""

import pytest

import oddslab
from oddslab.model.metrics import Kind
from oddslab.model.strategies import Strategy


def counts_seats_from_one(dice, table, sheet):
    sheet.net[2] = 1


SLIPPED = oddslab.Game(
    id="slipped",
    rules=counts_seats_from_one,
    seats=2,
    settings=[oddslab.Whole("goal", 1, "Unused", 1, 100)],
    strategies=[Strategy("bold", "Unused"), Strategy("shy", "Unused")],
    metrics=[oddslab.Metric("net", "Profit", Kind.MONEY, per_seat=True)],
)


@pytest.mark.parametrize(
    ("command", "options"),
    [("night", {}), ("drinks", {}), ("tournament", {}), ("sweep", {"vary": "goal=1..100"})],
)
def test_a_users_own_rules_are_rehearsed(command, options):
    with pytest.raises(oddslab.InputError, match="past the last seat"):
        getattr(oddslab, command)(SLIPPED, rounds=10, **options)
