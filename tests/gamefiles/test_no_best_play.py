"""Games in which there is no best play, or the search does not find it."""

import pytest

import oddslab
from tests.gamefiles.files import game

WAITING = """roll = "d6"
[turns]
players = 2
lines = [{ option = "wait", result = "pass" }, { option = "risk", next = "risk" }]
[stages.risk]
roll = "d6"
lines = [{ when = "total >= NEEDED", result = "win" }, { result = "out" }]
[strategies]
bold = [{ take = "risk" }]
"""


def test_a_stalemate_is_no_best_play():
    given = game(WAITING.replace("NEEDED", "6"))
    with pytest.raises(oddslab.InputError, match="never to let the round end"):
        oddslab.run(given, strategy="optimal", method="exact")
    assert set(oddslab.run(given, method="exact").to_frame().strategy) == {"bold"}


def test_being_able_to_wait_is_no_stalemate_if_nobody_would():
    rows = oddslab.run(game(WAITING.replace("NEEDED", "3")), method="exact").to_frame()
    assert (rows.strategy[0], rows.fraction[0]) == ("optimal", "2/3")


LONG_SHOT = """roll = "d6"
[bets]
b = [{ next = "try" }]
[stages.try]
roll = "3d1000"
lines = [
  { when = "total == 3", pays = "1 to 1" },
  { option = "again", next = "try" },
  { option = "quit", result = "push" },
]
"""


def test_a_search_that_does_not_settle_gives_no_figure():
    # Trying for ever wins, but after a million sweeps that seems worth a thousandth of the stake.
    with pytest.raises(oddslab.InputError, match="does not settle on one way to play"):
        oddslab.run(game(LONG_SHOT), strategy="optimal", method="exact")
