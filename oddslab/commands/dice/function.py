"""What does a roll give?"""

from oddslab.base.files import PathLike
from oddslab.commands.dice.view import dice_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.result import deliver
from oddslab.exact.pools import total_ways
from oddslab.rolling.notation import read_with_remarks


def dice(notation: str, *, out: PathLike | None = None) -> Answer:
    """The exact chance of each total of a roll, and of at least that total.

    >>> dice("4d6kh3").to_frame()
    """
    roll, remarks = read_with_remarks(notation)
    return deliver(Answer(dice_view(roll, total_ways(roll), remarks)), out)
