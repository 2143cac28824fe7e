"""A precision together with a cap on the rounds."""

import json
import pickle

import pytest

import oddslab
from oddslab.commands.sweep import resuming
from tests.support import cli

ASK = {"method": "simulate", "seed": 1}


def words(answer):
    return " ".join(str(answer).split())


def test_the_cap_stops_a_run_which_says_how_far_it_got():
    capped = oddslab.run("under-over", precision=0.001, rounds=30_000, **ASK)
    plain = oddslab.run("under-over", rounds=30_000, **ASK)
    rows = capped.to_frame()
    assert rows.equals(plain.to_frame())
    assert (capped.stopped_by, plain.stopped_by, plain.precision) == ("rounds", None, None)
    assert capped.precision == pytest.approx(((rows["high"] - rows["low"]) / 2).max(), rel=0.05)
    sentence = "cap of 30,000 rounds: chances and edges are within ±2.2%, where ±0.1% was asked"
    assert sentence in words(capped)
    assert sentence in capped._repr_html_()
    assert pickle.loads(pickle.dumps(capped)).precision == capped.precision


def test_a_cap_that_is_not_reached_changes_nothing():
    free, capped = (oddslab.run("under-over", precision=0.01, rounds=n, **ASK) for n in (None, 1e9))
    assert capped.to_frame().equals(free.to_frame())
    assert capped.stopped_by == "precision"
    assert 0.005 < capped.precision <= 0.01
    assert "Stopped by the precision: chances and edges are within the ±1%" in words(capped)


def test_a_cap_before_the_first_look_is_what_stops_it():
    result = oddslab.run("under-over", precision=0.5, rounds=500, **ASK)
    assert (result.rounds, result.stopped_by) == (500, "rounds")
    assert result.precision < 0.5


def test_nothing_stops_an_exact_answer():
    assert oddslab.run("under-over", precision=0.1, rounds=5, method="exact").stopped_by is None


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("run under-over --format csv", "500 rounds:"),
        ("night under-over", "500 evenings:"),
        ("drinks threshold", "500 bouts:"),
        ("cheat under-over --loaded 1=1,1,1,1,1,2", "500 rounds:"),
        ("compare under-over --change seven=5", "500 rounds: the changes in chances and edges"),
        ("tournament pig --strategy hold-at:9,hold-at:20", "500 rounds, in 4 of 4 line-ups:"),
    ],
)
def test_every_command_says_that_the_cap_stopped_it(command, said):
    done = cli(*f"{command} --rounds 500 --precision 0.001 --method simulate".split())
    assert f"Stopped by the cap of {said}" in " ".join((done.stdout + done.stderr).split())


def test_a_sweep_counts_its_capped_points_even_when_it_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(resuming.SavedPoints, "discard", lambda *_: None)
    monkeypatch.setattr(oddslab.Answer, "save", lambda *_: [])
    options = {"vary": "seven=1,100", "precision": 0.02, "rounds": 50_000, "out": tmp_path, **ASK}
    first, again = (oddslab.sweep("under-over", **options) for _ in range(2))
    assert "Resumed: 2 of 2" in words(again)
    assert "cap of 50,000 rounds, in 1 of 2 points" in words(again)
    assert (again.stopped_by, again.precision) == ("rounds", first.precision)


def test_a_party_counts_evenings(tmp_path):
    oddslab.new(file := tmp_path / "night.toml", like="party")
    assert "cap of 500 evenings" in words(oddslab.party(file, precision=0.001, rounds=500))


def test_claims_and_a_report_say_it_too(tmp_path):
    claims = tmp_path / "claims.toml"
    keys = 'game = "under-over"', 'metric = "chance"', 'subject = "seven"', 'stated = "1 in 5"'
    claims.write_text("\n".join(["[[claim]]", 'says = "One time in five."', *keys]))
    assert oddslab.claims(claims, precision=0.001, rounds=500, **ASK).stopped_by == "rounds"
    report = oddslab.report("cho-han", out=tmp_path / "report", precision=0.001, rounds=500)
    assert report.stopped_by == "rounds"
    assert "Stopped by the cap" in (tmp_path / "report" / "index.html").read_text()
    assert '"rounds": 500' in json.dumps(
        json.loads((tmp_path / "report/manifest.json").read_text())
    )
