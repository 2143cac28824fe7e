"""Checking a list of claims."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from oddslab.base.progress import Progress
from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.claim import Checked, Claim
from oddslab.commands.claims.finding import Verdict
from oddslab.model.game import Setup
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds


@dataclass(frozen=True)
class Verdicts:
    checked: Sequence[Checked]
    seed: int
    setups: Sequence[Setup] = ()
    """Games whose changed settings the claims followed."""
    runs: Sequence[Odds] = ()
    """All that was measured for them."""

    @property
    def counts(self) -> dict[Verdict, int]:
        counts = Counter(each.finding.verdict for each in self.checked)
        return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}


def check_claims(
    claims: Iterable[Claim], effort: Effort, progress: Progress, setups: Sequence[Setup] = ()
) -> Verdicts:
    checker = Checker(effort, progress, setups)
    checked = [Checked(claim, *checker.settle(claim.check)) for claim in claims]
    return Verdicts(checked, effort.seed, setups, checker.runs)
