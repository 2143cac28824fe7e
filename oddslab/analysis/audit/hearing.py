"""Checking a list of claims."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from oddslab.analysis.audit.bench import Bench
from oddslab.analysis.audit.claim import Checked, Claim, Verdict
from oddslab.base.progress import Progress
from oddslab.engine.odds import Odds
from oddslab.engine.options import Effort
from oddslab.engine.setup import Setup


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
    return Audit([bench.check(claim) for claim in claims], effort.seed, tables, bench.suspect)
