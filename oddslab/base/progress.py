"""How long work says how far it has come, without knowing who is watching."""


class Progress:
    """Shows nothing. `render.progress_bar` has the kinds that do."""

    def begin(self, label: str, total: float | None = None) -> None:
        """Starts a stage of the work; `total` is None where its length is unknown."""

    def advance(self, amount: float = 1) -> None:
        """Adds to the part of the current stage that is done."""


SILENT = Progress()
