"""A claim, before and after it is checked."""

from collections.abc import Callable
from dataclasses import dataclass

from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.finding import Finding


@dataclass(frozen=True)
class Claim:
    id: str
    game: str
    source: str
    """Who said it."""
    says: str
    stated: str
    """The value or comparison that is checked."""
    check: Callable[[Checker], Finding]


@dataclass(frozen=True)
class Checked:
    claim: Claim
    finding: Finding
    method: str
    rounds: int
    """The most that any one simulation played: 0 if none was needed."""
