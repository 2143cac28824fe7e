"""What a claim is checked with. It measures and replays games, and notes the method used."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

import numpy as np

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.progress import Progress
from oddslab.base.words import counted, listing
from oddslab.catalog import find_game
from oddslab.commands.claims.finding import Finding, Phrase, Quantity, Verdict
from oddslab.commands.shared.variants import changed_settings, solve_or_play
from oddslab.model.game import Setup
from oddslab.model.setup import read_assignments, set_up
from oddslab.model.sheet import PlainRules
from oddslab.rolling.scripted import ScriptedDice
from oddslab.simulate.effort import Effort
from oddslab.simulate.narrated_round import NarratedRound, narrate_round
from oddslab.simulate.odds import Odds, measure

EXACT, REPLAYED = "exact", "replayed"


class Unsettled(Exception):
    """A claim cannot be put to the test under the settings given."""


class Checker:
    def __init__(self, effort: Effort, progress: Progress, setups: Iterable[Setup] = ()) -> None:
        """`setups` are built-in games whose changed settings the built-in claims should follow."""
        self._effort, self._progress = effort, progress
        self._changes = {setup.game.id: changed_settings(setup) for setup in setups}
        self._measured: dict[tuple[object, ...], Odds] = {}
        self._methods: set[str] = set()
        self._rounds = 0

    @property
    def seed(self) -> int:
        return self._effort.seed

    @property
    def runs(self) -> list[Odds]:
        return list(self._measured.values())

    def settle(self, check: Callable[["Checker"], Finding]) -> tuple[Finding, str, int]:
        """What the check finds, by which method, and from how many rounds."""
        self._progress.check()
        self._methods, self._rounds = set(), 0
        try:
            finding = check(self)
        except Unsettled as obstacle:
            found = Phrase("It cannot be checked under these settings. {}", str(obstacle))
            reason = Phrase("Your settings are not the case that it speaks of.")
            return Finding(Verdict.UNDECIDED, found, reason), "none", 0
        played = [f"simulated ({counted(self._rounds, 'round')})"] if self._rounds else []
        return finding, listing([*sorted(self._methods), *played]), self._rounds

    def setup(self, game: str, settings: str = "", strategy: Sequence[str] | None = None) -> Setup:
        chosen = {**self._changes.get(game, {}), **read_assignments(settings.split())}
        try:
            return set_up(find_game(game), chosen, strategy)
        except InputError as error:
            raise Unsettled(error) from None

    def is_changed(self, game: str) -> bool:
        """Whether the user has given this game settings of their own."""
        return bool(self._changes.get(game))

    def note_exact(self) -> None:
        """Records the method as exact. A claim that counts the throws for itself calls this."""
        self._methods.add(EXACT)

    def odds(self, setup: Setup, metric: str, witnessed: bool = False) -> Odds:
        """A metric that can be solved is not simulated as well, unless `witnessed` asks for it."""
        in_full = witnessed or self._effort.method != "both"
        texts = setup.settings_text, setup.strategy_text, str(setup.loading)
        key = (setup.game, *texts, in_full or metric)
        if key not in self._measured:
            self._measured[key] = (
                measure(setup, self._effort, self._progress)
                if in_full
                else solve_or_play(setup, self._effort, self._progress, metric)
            )
        odds = self._measured[key]
        solved = [figure.exact is not None for figure in odds.of_metric(metric)]
        if not all(solved) and not odds.rounds:
            raise CannotFinish(
                f"There is no exact value for {metric} in {setup.game.title}. Simulate it instead."
            )
        if any(solved):
            self.note_exact()
        self._rounds = max(self._rounds, odds.rounds)
        return odds

    def figures(self, setup: Setup, metric: str, witnessed: bool = False) -> Mapping[str, Quantity]:
        """The metric's figure for each subject."""
        figures = self.odds(setup, metric, witnessed).of_metric(metric)
        return {figure.subject: Quantity.of(figure) for figure in figures}

    def replay(self, setup: Setup, faces: Sequence[int] | None = None) -> NarratedRound:
        """One whole round through the game's own rules, on these faces or on random ones."""
        self._methods.add(REPLAYED)
        try:
            return narrate_round(setup, self.seed, faces)
        except InputError as error:
            raise Unsettled(error) from None

    def opening(self, setup: Setup, faces: Sequence[int]) -> list[str]:
        """The narration of a round, for as long as these faces last."""
        self._methods.add(REPLAYED)
        dice = ScriptedDice(faces, np.random.SFC64(0))
        with suppress(InputError):
            PlainRules(setup).play(dice)
        return dice.lines
