"""Is the rulebook right?"""

import os

from oddslab.base.errors import InputError
from oddslab.base.files import PathLike
from oddslab.catalog import all_games
from oddslab.commands.claims.built_in import CLAIMS
from oddslab.commands.claims.checking import check_claims
from oddslab.commands.claims.files import read_claims
from oddslab.commands.claims.view import claims_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, merged_settings
from oddslab.commands.shared.result import deliver, working
from oddslab.commands.shared.several_games import set_up_each
from oddslab.simulate.effort import Count, read_effort

FIXED_SEED = 1


def claims(
    file: PathLike | None = None,
    *,
    settings: SettingsInput = None,
    rounds: Count | None = None,
    precision: float | str | None = None,
    method: str = "both",
    seed: int | str | None = None,
    threads: int | str | None = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Answer:
    """Checks what the two rulebooks claim, or else the claims in a TOML file of your own.

    Other keywords are settings, which the rulebooks' claims then follow.

    >>> claims(seven=5).to_frame()
    """
    changes = merged_settings(settings, named_settings)
    if file is not None and changes:
        raise InputError(
            "A claims file gives each claim its own settings. "
            "Put them there, as in settings = { players = 3 }."
        )
    if not isinstance(file, str | os.PathLike | None):
        raise InputError("file must be the path of a claims file.")
    listed = CLAIMS if file is None else read_claims(file)
    setups, notes = set_up_each(all_games(), changes) if changes else ([], [])
    effort = read_effort(rounds, precision, method, seed, threads, default_seed=FIXED_SEED)
    with working(out) as progress:
        found = check_claims(listed, effort, progress, setups)
    return deliver(Answer(claims_view(found, notes), effort.seed), out)
