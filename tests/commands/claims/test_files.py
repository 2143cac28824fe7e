from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddslab
from oddslab.base.toml import TomlFile, parse_toml
from oddslab.commands.claims.files import MAX_CLAIMS, claims_in
from tests.support import DATA, cli, csv_rows

FIXTURE = DATA / "format-1" / "claims.toml"
SEVEN = '[[claim]]\ngame = "under-over"\nmetric = "chance"\nsubject = "seven"\n'


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return tmp_path / "mine.toml"

    return write


def test_format_1_keeps_its_verdicts():
    frame = oddslab.claims(FIXTURE, method="exact").to_frame()
    assert len(frame) == 9
    assert list(frame.verdict) == [name.rpartition("-")[2] for name in frame.id]


def test_only_strict_fails_on_a_refuted_claim(file):
    wrong = file(SEVEN + 'stated = "1 in 5"')
    assert cli("claims", wrong, "--rounds", 1000).exit_code == 0
    assert cli("claims", wrong, "--rounds", 1000, "--strict").exit_code == 1
    right = file(SEVEN + 'stated = "1 in 6"')
    assert cli("claims", right, "--rounds", 1000, "--strict").exit_code == 0


def test_an_undecided_claim_is_decided_by_the_rounds_that_it_asks_for(file):
    path = file(SEVEN + 'stated = "17%"')

    def check(rounds):
        return oddslab.claims(path, method="simulate", rounds=rounds).to_frame().iloc[0]

    found = check(100_000)
    assert found.verdict == "undecided"
    # Each forecast rests on an estimate that is still moving, so it may take more than one.
    for _ in range(3):
        if found.verdict == "undecided":
            assert found.rounds_needed > found.rounds and f"{found.rounds_needed:,}" in found.found
            found = check(found.rounds_needed)
    assert found.verdict == "confirmed"


def test_a_percentage_without_its_sign_is_refused(file):
    with pytest.raises(oddslab.InputError, match=r"line 5.*write it with the sign"):
        oddslab.claims(file(SEVEN + "stated = 16.7"))


def test_a_handful_of_rounds_decides_nothing(file):
    path = file('[[claim]]\ngame = "pig"\nmetric = "turns"\nstated = "over 1000"')
    found = oddslab.claims(path, method="simulate", rounds=1).to_frame().iloc[0]
    assert (found.verdict, found.rounds_needed) == ("undecided", 30)


def test_a_bet_that_always_wins_is_decided_by_simulation(file, tmp_path):
    (tmp_path / "gift.toml").write_text('roll = "2d6"\n[bets]\ngift = [{ pays = "1 to 1" }]\n')
    path = file('[[claim]]\ngame = "gift.toml"\nmetric = "house_edge"\nstated = -1')
    assert oddslab.claims(path, method="simulate", rounds=100).to_frame().verdict[0] == "confirmed"


def test_a_game_file_is_found_beside_the_claims(file, tmp_path):
    (tmp_path / "lucky.toml").write_text(
        'roll = "2d6"\n[bets]\nseven = [{ when = "total == 7", pays = "4 to 1" }]\n'
    )
    path = file(SEVEN.replace("under-over", "lucky.toml") + 'stated = "1/6"')
    assert list(oddslab.claims(path, method="exact").to_frame().verdict) == ["confirmed"]


def test_a_users_words_stay_words(file):
    path = file(SEVEN + 'stated = "1/6"\nid = "[bold]{0}"\nsays = "=cmd() <script>\\n$x$"')
    row = csv_rows(cli("claims", path, "--method", "exact", "--format", "csv").stdout)[0]
    assert row["claim"] == "'=cmd() <script> $x$"
    assert "[bold]{0}" in cli("claims", path, "--method", "exact").stdout
    assert "<script>" not in oddslab.claims(path, method="exact")._repr_html_()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no claims"),
        ("format = 2", "Upgrade oddslab"),
        ("[[claims]]", "line 1: There is no key 'claims'.*Did you mean 'claim'"),
        ("[claim]", r"\[\[claim\]\]"),
        (SEVEN, "just one of stated, above, below or equals"),
        (SEVEN + "stated = 1\nabove = { subject = 'over' }", "just one of"),
        (SEVEN + 'stated = "often"', "line 5: Cannot read the stated value 'often'"),
        (SEVEN.replace("chance", "chanse") + "stated = 1", "line 3: .*Did you mean 'chance'"),
        (SEVEN.replace('"seven"', "7") + "stated = 1", "line 4: There is no subject '7'"),
        (SEVEN + "stated = 1\nsettings = { seven = -1 }", "seven must be from 0"),
        (SEVEN + "above = 3", "Say what differs"),
        (SEVEN.replace('subject = "seven"', "above = { metric = 'chance' }"), "Give its subject"),
        ("[[claim]]\nmetric = 'win'\nstated = 1", "has no game"),
        ((SEVEN + "stated = 1\nid = 'a'\n") * 2, "line 12: The id 'a' is used twice"),
        ("[[claim]]\n" * (MAX_CLAIMS + 1), "over the limit"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_gets_one_message(file, text, message):
    with pytest.raises(oddslab.InputError, match=message):
        oddslab.claims(file(text))


WORDS = ["pig", "under-over", "win", "chance", "seven", "1/6", "hold-at:5", "1=1,2", "x.toml", ""]
KEYS = ["id", "says", "source", "game", "settings", "strategy", "loaded", "metric", "subject"]
KEYS += ["stated", "above", "below", "equals", "players", "goal"]
SCALARS = st.sampled_from(WORDS) | st.text(max_size=8) | st.integers() | st.floats()
VALUES = st.recursive(
    SCALARS | st.booleans() | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2)
    ),
    max_leaves=4,
)
SEEDED = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@SEEDED
@given(
    st.sampled_from([{"stated": "1/2"}, {"above": {"subject": 2}}, {}]),
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2),
)
def test_only_input_errors_come_of_any_values(test, changes):
    entry = {"game": "pig", "metric": "win", **test, **changes}
    with suppress(oddslab.InputError):
        assert len(claims_in(TomlFile("any.toml", "", {"claim": [entry]}), Path())) == 1


@SEEDED
@given(st.integers(0, 1500), st.integers(0, 12), st.text('[]{}=",.\n#a1 ', max_size=4))
def test_only_input_errors_come_of_a_damaged_file(start, length, insert):
    text = FIXTURE.read_text()
    with suppress(oddslab.InputError):
        damaged = parse_toml(text[:start] + insert + text[start + length :], "any.toml")
        assert claims_in(damaged, Path())
