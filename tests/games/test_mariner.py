import pytest

from oddslab.base.errors import InputError
from tests.support import by_seat, scripted, setup_of

ADRIFT = [1] * 15


def crew(first, second):
    return [6, 5, 4, first, second]


def mariner(dice, settings="", strategy=None):
    return scripted("mariner", dice, f"players=2 {settings}", strategy)


def test_reids_examples_of_what_is_set_aside():
    story = mariner([6, 5, 1, 1, 1, 4, 6, 3] + [6, 4, 1, 1, 1, 5, 1, 1, 1, 1, 2, 3])
    assert story.lines[0] == "Seat 1 throws 6-5-1-1-1: the ship and the captain."
    assert story.lines[1] == "Seat 1 throws 4-6-3: the mate, with a crew of 9."
    assert story.lines[3] == "Seat 2 throws 6-4-1-1-1: the ship."
    assert by_seat(story, "qualify") == [1, 0]
    assert by_seat(story, "win") == [1, 0]


def test_the_last_throw_of_the_crew_stands():
    story = mariner(crew(3, 4) + [3, 3, 1, 1] + crew(1, 2))
    assert story.lines[-1] == "Seat 2 wins the pot with a crew of 3."


def test_a_tie_is_dealt_again_from_the_next_seat():
    story = mariner(crew(6, 6) * 2 + crew(4, 4) + ADRIFT)
    assert "A tie on 12 is a tie for everyone. Seat 2 begins anew." in story.lines
    assert by_seat(story, "net") == [-1, 1]
    assert story.values["deals", "table"] == 2


def test_a_tie_that_is_beaten_is_no_tie():
    dice = crew(4, 4) + crew(4, 4) + [4, 4, 4, 4] + crew(4, 5)
    assert by_seat(scripted("mariner", dice, "players=3"), "win") == [0, 0, 1]


def test_with_reante_a_deal_without_a_crew_swells_the_pot():
    story = mariner(ADRIFT * 3 + crew(1, 1), "reante=true ante=5")
    assert by_seat(story, "net") == [10, -10]
    assert by_seat(story, "win") == [1, 0]
    assert by_seat(story, "qualify") == [0, 0]


def test_with_split_crew_a_die_of_four_or_more_is_kept():
    story = mariner(crew(3, 3) + [4, 1, 6] + ADRIFT, "split_crew=true")
    assert story.lines[2:4] == ["Seat 1 keeps the 4 and throws a 6.", "Seat 1 stands on 10."]


@pytest.mark.parametrize(("split", "thrown", "final"), [("true", [5], 7), ("false", [5, 5], 10)])
def test_an_own_strategy_keeps_a_die_only_where_allowed(split, thrown, final):
    def keeper(crew, high, throws_left, best, tied, rivals, seat):
        return 2 * ((crew, high, throws_left, best, tied, rivals, seat) == (3, 2, 2, 0, 0, 1, 1))

    story = mariner(crew(1, 2) + thrown + ADRIFT, f"split_crew={split}", keeper)
    assert f"Seat 1 stands on {final}." in story.lines


def test_dice_that_can_never_make_a_crew_are_refused():
    with pytest.raises(InputError, match="never ends"):
        setup_of("mariner", loaded="table=1,1,1,0,1,1")
