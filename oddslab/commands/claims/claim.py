"""A claim, before and after it is checked."""

from collections.abc import Callable
from dataclasses import dataclass

from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.finding import Finding
from oddslab.model.game import Setup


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
    setup: Setup | None = None
    """For a user's own claim. The rulebooks' claims name their strategies in what they find."""


@dataclass(frozen=True)
class Checked:
    claim: Claim
    finding: Finding
    method: str
    rounds: int
    """The most that any one simulation played: 0 if none was needed."""
