import pytest

from oddslab.base.errors import InputError
from oddslab.base.toml import parse_toml

SAMPLE = '''# a [comment]
about = """two
lines [ {"""
when = 1979-05-27 07:32:00.5
[bets]
"é.x" = [
  { when = "]", keep.a = 1.5 },  # {
  { pays = '' },
]
[[claim]]
id = 1
[[claim]]
id = 2
[claim.settings]
goal = [[1], [
  2]]
'''


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("when",), 4),
        (("bets", "é.x"), 6),
        (("bets", "é.x", 0, "keep", "a"), 7),
        (("bets", "é.x", 1, "missing"), 8),
        (("claim", 0, "id"), 11),
        (("claim", 1), 12),
        (("claim", 1, "settings", "goal", 1, 0), 16),
        (("missing",), None),
    ],
)
def test_every_value_has_its_line(path, line):
    assert parse_toml(SAMPLE, "a.toml").line_of(path) == line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1\nb = “x”", "line 2: Curly quotes"),
        ('b = "x”', "line 1: Curly quotes"),
        ('a = "Anchor’s" b', "line 1: This is not valid TOML"),
        ("a = 1\n\nroll = 2d6", "line 3: .*in quotes"),
        ("a = [\n{b = 1}\n{b = 2}]", "line 3: .*comma"),
        ("a = 1\na = 2\n", "line 2: .*twice"),
        ("a = {\n b = 1\n c = 2\n}", "line 3: .*comma between"),
        ("a = [\n{b = 1,\n{b = 2}]", "line 3: .*is closed"),
        ("a = " + "[" * 5000, "limit of 20"),
        ("a." * 5000 + "a = 1", "limit of 20"),
        ("a = " + "9" * 5000, "too many digits"),
    ],
    ids=range(11),
)
def test_bad_toml_names_the_line_and_the_fix(text, message):
    with pytest.raises(InputError, match=f"^a.toml.*{message}"):
        parse_toml(text, "a.toml")


def test_keys_with_accents_need_no_quotes():
    file = parse_toml('[étapes.dé]\ncafé = { über = "é = 1" }  # ça = va', "a.toml")
    assert file.data == {"étapes": {"dé": {"café": {"über": "é = 1"}}}}
    assert file.comment_on(("étapes", "dé", "café")) == "ça = va"


def test_braces_may_run_over_several_lines():
    file = parse_toml(
        'a = [{  # one\n  b = 1,\n\n  é = {\n c = "x"\n },\n}, {\n}]\nd = 2', "a.toml"
    )
    assert file.data == {"a": [{"b": 1, "é": {"c": "x"}}, {}], "d": 2}
    paths = [("a", 0), ("a", 0, "b"), ("a", 0, "é", "c"), ("a", 1), ("d",)]
    assert list(map(file.line_of, paths)) == [1, 2, 5, 7, 9]


def test_every_format_up_to_the_known_one_is_read():
    for text in ("", "format = 1", "format = 2"):
        parse_toml(text, "a.toml").check_format(2)
    for given, fix in (("3", "up to format 2. Upgrade"), ("0", "= 2"), ("true", "= 2")):
        with pytest.raises(InputError, match=f"line 1: .*{fix}"):
            parse_toml(f"format = {given}", "a.toml").check_format(2)
