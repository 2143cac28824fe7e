"""What does a roll give?"""

from oddslab.base.files import PathLike
from oddslab.commands.dice.view import dice_view
from oddslab.commands.shared.answer import Answer
from oddslab.exact.pools import total_ways
from oddslab.rolling.notation import read_roll


def dice(notation: str, *, out: PathLike | None = None) -> Answer:
    """The exact chance of each total of a roll, and of at least that total.

    >>> dice("4d6kh3").to_frame()
    """
    roll = read_roll(notation)
    ways = total_ways(roll)
    answer = Answer(lambda: dice_view(roll, ways))
    if out is not None:
        answer.save(out)
    return answer
