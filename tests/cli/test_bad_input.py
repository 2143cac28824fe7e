"""One message that names the cause and the fix, and the exit status 2."""

import pytest

import oddslab
from tests.support import cli


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("run pgi", "Did you mean 'pig'?"),
        ("rules toret", "Did you mean 'torret'?"),
        ("run pig --set gaol=50", "Did you mean 'goal'?"),
        ("play pig --strategy hodl-at:20", "Did you mean 'hold-at'?"),
        ("run pig --method exat", "Did you mean 'exact'?"),
        ("run pig --format cvs", "Did you mean 'csv'?"),
        ("run torret --strategy xyz", "Choose from richest or random"),
        ("run torret --players 3", "from 4 to 10"),
        ("run pig --strategy hold-at:0", "from 1 to 10,000"),
        ("run pig --set ante=0", "from 0.0001 to 1,000,000"),
        ("run torret --set inquisition=maybe", "true or false"),
        ("run pig --set goal", "NAME=VALUE"),
        ("run pig --players 3 --set players=4", "given twice"),
        ("run pig --players 3 --strategy hold-at:1,hold-at:2", "2 strategies for 3 players"),
        ("run under-over --strategy bold", "no choices"),
        ("run pig --loaded 3=1,1,1,1,1,2", "from 1 to 2"),
        ("run pig --loaded 1=1,2", "played with d6"),
    ],
)
def test_the_command_line_says_what_would_do(command, advice):
    done = cli(*command.split())
    assert (done.exit_code, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert advice in message


@pytest.mark.parametrize("command", ["rnu pig", "run", "run pig --round 5"])
def test_a_mistyped_command_exits_2(command):
    assert cli(*command.split()).exit_code == 2


def test_sound_input_that_cannot_be_answered_exits_1():
    done = cli("run", "torret", "--players", 10, "--set", "laymen=1000", "--method", "exact")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "Simulate it instead" in done.stderr


def test_python_raises_a_value_error_with_the_same_advice():
    with pytest.raises(ValueError, match="Did you mean 'goal'") as caught:
        oddslab.run("pig", gaol=50)
    assert isinstance(caught.value, oddslab.InputError)
    result = oddslab.run("pig", rounds=100, method="simulate")
    with pytest.raises(oddslab.InputError, match="Did you mean 'turns'"):
        result.distribution("turn")
    with pytest.raises(oddslab.InputError, match="Did you mean 'seats'"):
        result.plot(kind="seat")


def test_a_strategy_that_fails_in_play_is_bad_input():
    with pytest.raises(oddslab.InputError, match=r"failed in play: .*division by zero"):
        oddslab.run("torret", inquisition=True, strategy=lambda theirs: 1 // (theirs - 1), seed=1)


@pytest.mark.parametrize("name", ["Anchor's Three", "ANCHORS_THREE", "anchors three"])
def test_a_games_name_is_read_loosely(name):
    assert oddslab.run(name, method="exact").to_frame()["game"][0] == "anchors-three"


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("run pig --goal 50", "--set NAME=VALUE"),
        ("run pig --set goal 50", "no place for '50'"),
        ("drinks sixes --con 2 -1", "without spaces"),
        ("play under-over --dice 2d6", "list the faces"),
    ],
)
def test_a_sloppy_line_is_told_the_form(command, advice):
    done = cli(*command.split())
    assert done.exit_code == 2
    assert advice in done.stderr


def test_help_is_a_word_too():
    assert cli("help", "run").stdout == cli("run", "--help").stdout != ""


def test_a_list_given_in_parts_loses_none():
    assert "3-4" in cli("play", "under-over", "--dice", 3, "--dice", 4).stdout
