"""How does the party's evening go?"""

from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.files import PathLike
from oddslab.commands.party.measuring import measure_party
from oddslab.commands.party.reading import read_party
from oddslab.commands.party.view import party_view
from oddslab.commands.shared.result import Result, deliver, working
from oddslab.simulate.effort import Count, read_effort
from oddslab.simulate.sessions.sizes import DEFAULT_SESSIONS


def party(
    file: PathLike,
    *,
    rounds: Count | None = None,
    precision: float | str | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    executor: Executor | None = None,
    out: PathLike | None = None,
) -> Result:
    """Plays whole evenings of a party file, whose named characters go from table to table.

    `rounds` counts evenings (100,000 by default). Each row's subject is a character's name,
    "party", "house" or "regulars". `new` writes a file to start from.

    >>> new("tonight.toml", like="party")
    >>> party("tonight.toml", rounds=10_000, seed=1).to_frame()
    """
    plan = read_party(file)
    effort = read_effort(rounds, precision, "simulate", seed, threads, executor, DEFAULT_SESSIONS)
    with working(out) as progress:
        measured = measure_party(plan, replace(effort, keep_partial=True), progress)
    return deliver(Result(party_view(measured), measured.odds.record), out, measured.odds.partial)
