"""Work on another thread reports to a supplied progress, and stops when that is cancelled."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import oddslab
from oddslab.base.progress import Cancelled, Progress, reporting_to
from tests.support import DATA

ENDLESS = {"rounds": 10**14, "seed": 1}
PATIENCE = 120


class Pausing(Progress):
    """Holds the work still once it has done `amount` of a stage, until the test has cancelled."""

    def __init__(self, stage, amount):
        super().__init__()
        self.stage, self.left, self.label = stage, amount, ""
        self.reached, self.resumed = threading.Event(), threading.Event()

    def on_begin(self, label, total):
        self.label = label
        self.on_advance(0)

    def on_advance(self, amount):
        if self.stage in self.label:
            self.left -= amount
            if self.left <= 1e-9:
                self.reached.set()
                self.resumed.wait(PATIENCE)


def on_a_thread(ask, progress):
    def work():
        with reporting_to(progress):
            return ask()

    return ThreadPoolExecutor(1).submit(work)


def cancelled(ask, stage, amount):
    """The partial answer, if there is one."""
    progress = Pausing(stage, amount)
    future = on_a_thread(ask, progress)
    reached = progress.reached.wait(PATIENCE)
    progress.cancel()
    progress.resumed.set()
    stop = future.exception(PATIENCE)
    assert reached and type(stop) is Cancelled, stop
    return stop.result


@pytest.mark.parametrize(
    ("command", "game", "options"),
    [
        ("run", "under-over", {}),
        ("night", "under-over", {}),
        ("drinks", "drinking-dice", {}),
        ("compare", "under-over", {"change": "seven=5"}),
        ("cheat", "under-over", {"loaded": "1=1,1,1,1,1,2"}),
    ],
)
def test_a_simulation_gives_the_rounds_so_far_and_saves_nothing(command, game, options, tmp_path):
    function = getattr(oddslab, command)
    answer = cancelled(lambda: function(game, out=tmp_path, **ENDLESS, **options), "Playing", 400)
    rows = pickle.loads(pickle.dumps(answer)).to_frame()
    assert rows.partial.all() and 400 <= rows.rounds[0] < 10**6
    assert not list(tmp_path.iterdir())


def test_a_sweep_keeps_its_finished_points_and_resumes(tmp_path):
    def ask():
        return oddslab.sweep("pig", vary="goal=10..15", method="exact", out=tmp_path)

    assert set(cancelled(ask, "Sweeping", 2).to_frame().goal) == {10, 11}
    assert "Resumed: 2 of 6" in repr(ask())


def test_a_tournament_ranks_the_entrants_that_have_played():
    holds = "hold-at:5,hold-at:8,hold-at:10"
    answer = cancelled(
        lambda: oddslab.tournament("pig", goal=20, strategy=holds, method="exact"), "tournament", 4
    )
    assert set(answer.to_frame().strategy) == {"hold-at:5", "hold-at:8"}


def test_a_sweep_on_an_executor_stops():
    with ThreadPoolExecutor(1) as executor:
        options = {"vary": "seven=3,4", "executor": executor, **ENDLESS}
        assert cancelled(lambda: oddslab.sweep("under-over", **options), "Sweeping", 0) is None


@pytest.mark.parametrize(
    ("ask", "stage", "amount"),
    [
        (lambda: oddslab.run("sixes", method="exact"), "Solving", 1),
        (lambda: oddslab.solve("pig", goal=20), "Solving", 0),
        (lambda: oddslab.balance("craps", edge="5%"), "Solving", 0),
        (lambda: oddslab.claims(DATA / "format-1" / "claims.toml", **ENDLESS), "Playing", 400),
    ],
)
def test_work_that_has_no_partial_answer_gives_none(ask, stage, amount):
    assert cancelled(ask, stage, amount) is None


@pytest.mark.parametrize(("stage", "amount"), [("Playing", 100), ("Drawing", 0)])
def test_a_report_writes_nothing(stage, amount, tmp_path):
    assert not cancelled(lambda: oddslab.report("cho-han", out=tmp_path, rounds=300), stage, amount)
    assert not list(tmp_path.iterdir())


def test_a_solver_that_never_reports_is_not_waited_for():
    begun, released, progress = threading.Event(), threading.Event(), Progress()

    def rules(dice, table, sheet):
        sheet.face = dice.roll(0, 6)

    def solve(setup, budget):
        begun.set()
        released.wait(2 * PATIENCE)
        return {("face", "table"): 3.5}

    game = oddslab.Game(id="die", rules=rules, metrics=[oddslab.Metric("face", "")], solve=solve)
    future = on_a_thread(lambda: oddslab.run(game, method="exact"), progress)
    try:
        assert begun.wait(PATIENCE)
        progress.cancel()
        assert type(future.exception(PATIENCE)) is Cancelled
    finally:
        released.set()


def test_cancelling_leaves_other_threads_and_later_calls_alone():
    progress = Progress()
    progress.cancel()

    def ask():
        return oddslab.run("under-over", rounds=500).rounds

    with reporting_to(progress):
        assert ThreadPoolExecutor(1).submit(ask).result() == 500
        with pytest.raises(Cancelled):
            ask()
    assert ask() == 500
