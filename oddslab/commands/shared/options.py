"""How a command declares its command line, and the options that several commands share.

These are plain data, from which `cli/app.py` builds the program. An option's value stays text, and
goes to the keyword of the same name in the command's function, which checks it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Argument:
    """`metavar` is as the help shows it: [FILE] may be left out, and LINE... may be several."""

    metavar: str
    help: str
    joined_by: str = ""
    """If set, the words typed are joined with this into one text."""
    may_be_negative: bool = False
    """True if a word such as -400 is a value here, and not an option."""


@dataclass(frozen=True)
class Option:
    flag: str
    metavar: str
    """Empty for a switch, which takes no value."""
    help: str
    repeats: bool = False
    required: bool = False
    joined_by: str = ""
    """If set, the values of a repeated option are joined with this into one text."""
    gives_way: bool = False
    """True if a game's setting of the same name takes the keyword. See `keywords_left`."""

    @property
    def keyword(self) -> str:
        return self.flag.removeprefix("--").replace("-", "_")

    def saying(self, text: str) -> "Option":
        """The same option with other help, for a command in which it has another default."""
        return replace(self, help=text)


@dataclass(frozen=True)
class Typed:
    """The value of an option that gives way. On the command line it cannot be a setting."""

    value: object


@dataclass(frozen=True, kw_only=True)
class Command:
    order: int
    """Its place in the program's help."""
    help: Sequence[str]
    """Paragraphs. The first is the question that the command answers."""
    example: str
    argument: Argument | None = None
    second_argument: Argument | None = None
    options: Sequence[Option] = ()
    writes_out: bool = False
    """True if the function must be given --out. Otherwise the answer is saved after printing."""
    resumes: bool = False
    """True if running it again with the same --out goes on from where it was stopped."""
    streams: bool = False
    """True if its rows may be too many to hold. The function `streamed` is then called instead."""
    fails_strict: Callable[[Mapping[str, Any]], bool] | None = None
    """Whether a row of the answer makes --strict end with a failure."""


GAME = Argument("GAME", "An id from 'oddslab list', or a game file.")
SET = Option("--set", "NAME=VALUE", "A setting; repeatable. By seat: dex=0,2,4.", repeats=True)
PLAYERS = Option("--players", "N", "Short for --set players=N.")
STRATEGY = Option("--strategy", "S", "Once for all seats, or once for each in order.", repeats=True)
LOADED = Option(
    "--loaded",
    "SEAT=W1,W2,...",
    "Weights for a seat's dice, or a named roll's; table= loads everyone's.",
    repeats=True,
)
ROUNDS = Option("--rounds", "N", "How many rounds, as 1e7 or 10M. Default: 1,000,000.")
PRECISION = Option(
    "--precision", "E", "Play until chances and edges are within E; --rounds is then a cap."
)
METHOD = Option(
    "--method", "both|simulate|exact", "Default: both, solving only where that is quick."
)
SEED = Option("--seed", "N", "Repeats a run. Default: a fresh one, shown.")
THREADS = Option("--threads", "N", "Default: every core.")
SCHEDULER = Option("--scheduler", "ADDRESS", "Play the rounds on this Dask cluster.")
FORMAT = Option("--format", "table|csv|json", "What goes to standard output. Default: table.")
OUT = Option("--out", "DIR", "Also write the CSV files and plots there.")

SETUP = (SET, PLAYERS, STRATEGY, LOADED)
EFFORT = (PRECISION, METHOD, SEED, THREADS, SCHEDULER)
"""These follow ROUNDS, which is left out because some commands count evenings or bouts."""
OUTPUT = (FORMAT, OUT)
