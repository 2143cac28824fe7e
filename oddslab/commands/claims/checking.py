"""Checking a list of claims."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from oddslab.base.progress import Progress
from oddslab.commands.claims.bench import Bench
from oddslab.commands.claims.claim import Checked, Claim
from oddslab.commands.claims.finding import Verdict
from oddslab.model.game import Setup
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds


@dataclass(frozen=True)
class Audit:
    checked: Sequence[Checked]
    seed: int
    tables: Sequence[Setup] = ()
    """Games whose changed settings the claims followed."""
    suspect: Sequence[Odds] = ()
    """Those in which the simulation and the solver disagree."""

    @property
    def tally(self) -> dict[Verdict, int]:
        counts = Counter(each.finding.verdict for each in self.checked)
        return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}


def audit(
    claims: Iterable[Claim], effort: Effort, progress: Progress, tables: Sequence[Setup] = ()
) -> Audit:
    bench = Bench(effort, progress, tables)
    checked = [Checked(claim, *bench.settle(claim.check)) for claim in claims]
    return Audit(checked, effort.seed, tables, bench.suspect)
