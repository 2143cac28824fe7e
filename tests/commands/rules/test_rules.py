"""`rules` puts a game into words."""

import oddslab
from tests.support import cli


def test_a_pay_table_shows_the_losses_that_overrule_a_win():
    shown = cli("rules", "giants-and-halflings").stdout
    assert shown.index("loses") < shown.index("1 to 1")


def test_a_label_does_not_hide_the_name_of_its_option(tmp_path):
    (path := tmp_path / "dare.toml").write_text(
        'roll = "d6"\n[bets]\nb = [{ option = "dare", pays = "total to 9", label = "bold" }, '
        '{ option = "fold", result = "push" }]'
    )
    assert "“dare” (bold: " in str(oddslab.rules(path))


def test_a_game_that_all_tie_is_told_by_its_drinks(tmp_path):
    text = (
        'roll = "d4"\n[turns]\nuntil = "turns == 1"\nscore = "0"\n'
        'lines = [{ drinks = { self = "1", others = "1" }, result = "pass" }]'
    )
    (path := tmp_path / "toast.toml").write_text(text)
    rules = " ".join(str(oddslab.rules(path)).split())
    assert "Nobody wins or loses any money." in rules
    assert "highest 0" not in rules
    odds = " ".join(str(oddslab.run(path, method="exact")).split())
    assert odds.startswith("toast Every seat averages 1 drink. One game averages 1 turn. ")

    path.write_text(text.replace("[{", '[{ when = "total == 1", result = "out" }, {'))
    assert "still in then split the pot." in " ".join(str(oddslab.rules(path)).split())
    assert "Seat 2 wins 27.08% of the time" in str(oddslab.run(path, method="exact"))
