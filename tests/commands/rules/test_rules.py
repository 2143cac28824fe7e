"""`rules` puts a game into words."""

from tests.support import cli


def test_a_pay_table_shows_the_losses_that_overrule_a_win():
    shown = cli("rules", "giants-and-halflings").stdout
    assert shown.index("loses") < shown.index("1 to 1")
