import pytest

import oddslab

HOSTILE = r"<script>alert(1)</script> =cmd() $x$ [bold] | ../ {0}"


@pytest.fixture(scope="session")
def hostile_game(tmp_path_factory):
    """A game file in which every name tries to be more than text."""
    path = tmp_path_factory.mktemp("games") / "odd #1 (50%) & co.toml"
    path.write_text(
        f'name = "{HOSTILE}\\nnext"\nabout = "{HOSTILE}"\nroll = "2d6"\n[bets]\n'
        f'"=<b>$x$|" = [{{ when = "total == 2", result = "lose" }}, '
        '{ when = "total < 7", pays = "3 to 2" }]\n',
        encoding="utf-8",
    )
    return path


@pytest.fixture(scope="session")
def site(tmp_path_factory, hostile_game):
    """One small report with every kind of section."""
    place = tmp_path_factory.mktemp("report")
    games = ["under-over", "anchors-three", "pig", "drinking-dice", hostile_game]
    oddslab.report(games, out=place, rounds=4000, goal=30)
    return place
