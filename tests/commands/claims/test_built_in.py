import re

import pytest

import oddslab
from oddslab.base.progress import SILENT
from oddslab.commands.claims.built_in import CLAIMS
from oddslab.commands.claims.checking import check_claims
from oddslab.commands.claims.view import claim_rows
from oddslab.simulate.effort import read_effort
from tests.support import cli, csv_rows, setup_of

EXPECTED = {
    "under-over-edge": ("confirmed", "16.67% (1/6) for each"),
    "under-over-payouts-agree": ("confirmed", "5 for 1", "house edge of 0%"),
    "operator-cannot-lose": ("depends", "19.5", "3.7", "about 1 in 22,000,000", "0.25% after"),
    "strongest-edge": ("confirmed", "7.87% in Anchor", "0% in Cho-Han"),
    "peer-table": ("depends", "(1/12) for under", "(-1/6) for seven", "(1/2) for seven"),
    "anchor-example": ("confirmed", "400 on Leech", "-200 on Spanker"),
    "money-line-example": ("confirmed", "33.33%", "80%", "13.33%"),
    "poison-pot-example": ("confirmed", "400, 800 and 1,000"),
    "poison-ranking-example": ("confirmed", "4-5 beats 6-1"),
    "snake-eyes-two-out": ("depends", "puts 2 out", "put 3 out"),
    "unparalleled-luck": ("depends", "33.49%"),
    "darts-example": ("confirmed", "13 and 19", "a d2 and a d4"),
    "stand-on-95": ("refuted", "96 with 2", "52.4", "97 with 4", "30.8", "99 with 10", "15.7"),
    "thief-hold-thief": ("confirmed", "(1/18) with both", "(1/6) holding a 1"),
    "thief-hold-scumbag": ("depends", "(1/6) holding a 1", "0% holding a 2"),
    "thief-hold-low": ("depends", "17.65%", "19.61%", "33.33%", "23.53%", "20.59%"),
    "rotation-fifteen": ("confirmed", "15 totals", "15 laps"),
    "dice-one-five": ("depends", "29/16", "3/2"),
    "three-man-sides": ("depends", "moves no seat's mean"),
    "buzz-factor": ("confirmed", "3.5", "0.8056 gulps", "0.0556", "0.031"),
    "aces-last-die": ("depends", "91.4"),
}


@pytest.fixture(scope="module")
def rows():
    done = cli("claims", "--rounds", 10_000, "--format", "csv")
    assert done.exit_code == 0
    return {row["id"]: row for row in csv_rows(done.stdout)}


def test_every_claim_is_checked_and_the_first_is_the_famous_one(rows):
    assert list(rows) == list(EXPECTED)
    assert rows["under-over-edge"]["method"] == "exact and simulated (10,000 rounds)"
    assert all(row["source"] and row["stated"] and row["method"] for row in rows.values())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_verdict_and_its_figures(rows, name):
    verdict, *figures = EXPECTED[name]
    assert rows[name]["verdict"] == verdict
    assert [figure for figure in figures if figure not in rows[name]["found"]] == []


def test_every_verdict_has_a_reason_with_a_figure_in_it(rows):
    assert [name for name, row in rows.items() if not re.search(r"\d.*\.$", row["reason"])] == []
    assert "each wins 25%. One who stops at 97 instead wins 30.83%" in rows["stand-on-95"]["reason"]
    assert "With 5, 5 and 4, or with 1, 1 and 0, every bet is fair" in rows["peer-table"]["reason"]
    assert "With 2, 2 and 1, Seven's is 0.5 (1/2)" in rows["peer-table"]["reason"]
    assert "only a sample" in rows["strongest-edge"]["reason"]


@pytest.mark.parametrize(
    ("stated", "verdict", "reason"),
    [
        ("5/12", "refuted", "It comes to 16.67% (1/6) for seven, which is not the stated 5/12"),
        ("at least 10%", "confirmed", "and 41.67% (5/12) for over, which is at least 10%"),
        ("over 40%", "refuted", "It comes to 16.67% (1/6) for seven, which is not over 40%"),
    ],
)
def test_a_users_claim_gets_its_reason_from_the_figures_that_decide(
    tmp_path, stated, verdict, reason
):
    path = tmp_path / "claims.toml"
    path.write_text(f'[[claim]]\ngame = "under-over"\nmetric = "chance"\nstated = "{stated}"')
    row = csv_rows(cli("claims", path, "--rounds", 100, "--format", "csv").stdout)[0]
    assert row["verdict"] == verdict and reason in row["reason"]
    assert "Why: It comes to" in cli("claims", path, "--rounds", 100).stdout


@pytest.mark.parametrize(
    ("name", "game", "settings", "verdict"),
    [
        ("under-over-edge", "under-over", "seven=5", "refuted"),
        ("under-over-payouts-agree", "under-over", "seven=5", "refuted"),
        ("operator-cannot-lose", "under-over", "under=2 over=2 seven=6", "refuted"),
        ("operator-cannot-lose", "under-over", "under=0 over=0 seven=0", "confirmed"),
        ("operator-cannot-lose", "under-over", "under=0", "depends"),
        ("strongest-edge", "cho-han", "commission=0.5", "refuted"),
        ("peer-table", "under-over-peer", "sevens=0", "confirmed"),
        ("peer-table", "under-over-peer", "pairs=5 sevens=4", "confirmed"),
        ("peer-table", "under-over-peer", "pairs=2", "refuted"),
        ("anchor-example", "anchors-three", "double=3", "refuted"),
        ("money-line-example", "boxing", "a_line=+250", "refuted"),
        ("poison-pot-example", "poison", "purse=2000", "refuted"),
        ("poison-ranking-example", "poison", "reading=low-first", "refuted"),
    ],
)
def test_verdicts_follow_the_settings(name, game, settings, verdict):
    claims = [claim for claim in CLAIMS if claim.id == name]
    found = check_claims(claims, read_effort(1000, seed=1), SILENT, [setup_of(game, settings)])
    assert claim_rows(found)[0]["verdict"] == verdict
    assert ("It depends" in claim_rows(found)[0]["reason"]) == (verdict == "depends")


def test_a_setting_that_no_game_takes_is_refused():
    with pytest.raises(oddslab.InputError, match="Did you mean 'seven'"):
        oddslab.claims(sevn=5)
    with pytest.raises(oddslab.InputError, match="Under and Over Seven: seven must be"):
        oddslab.claims(seven=-1)
