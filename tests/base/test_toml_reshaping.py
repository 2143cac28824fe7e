import random
import re
from copy import deepcopy

import pytest

from oddslab.base.toml import parse_toml
from oddslab.base.toml_reshaping import rewritten

LISTED = """# Top.
roll = "2d6"  # Dice.

[bets]  # Bets.
café = [{ when = "a", pays = "1 to 1" }]  # One.
double = [
  # Above.
  { when = "b", pays = "2 to 1" },  # Beside.
  { when = "c", pays = "3 to 1" }
]
"""
SECTIONS = """[characters]
Mira = { purse = "50gp", settings = {} }
Tor.purse = "5gp"  # Dotted.
Tor.con = 1

# First.
[[tables]]
game = "pig"

[tables.who]
Mira = {
  stake = 1,  # In a brace.
  bet = "x",
}

[[tables]]  # Second.
game = "sixes"
who = ["Mira", "Tor"]"""
BY_HEADERS = 'bets.low = []\n\n[[stages.a.lines]]\nwhen = "a"\n[[stages.b.lines]]\nwhen = "b"\n'


def changed(text, change):
    change(data := parse_toml(text, "").data)
    return rewritten(text, data)


def test_what_is_added_follows_the_layout():
    def add(data):
        data["bets"]["café"].append({"result": "push"})
        data["bets"]["double"].append({"result": "lose"})
        data["bets"]["last"] = [{"pays": "evens"}]

    assert changed(LISTED, add).endswith(
        """"café" = [
  { when = "a", pays = "1 to 1" },
  { result = "push" },
]  # One.
double = [
  # Above.
  { when = "b", pays = "2 to 1" },  # Beside.
  { when = "c", pays = "3 to 1" },
  { result = "lose" },
]
last = [{ pays = "evens" }]
"""
    )


def test_comments_move_with_their_entry():
    assert changed(LISTED, lambda data: data["bets"]["double"].reverse()).endswith(
        """\ncafé = [{ when = "a", pays = "1 to 1" }]  # One.
double = [
  { when = "c", pays = "3 to 1" },
  # Above.
  { when = "b", pays = "2 to 1" }  # Beside.
]
"""
    )


def test_renaming_and_removing_touch_nothing_else():
    def rename(data):
        data["characters"] = {
            key.replace("Tor", "Sir T"): own for key, own in data["characters"].items()
        }

    assert changed(SECTIONS, rename) == SECTIONS.replace("Tor.", '"Sir T".')
    without = re.sub("café.*\n", "", LISTED)
    assert changed(LISTED, lambda data: data["bets"].pop("café")) == without


def holders(value):
    if isinstance(value, dict | list):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from holders(part)


@pytest.mark.parametrize("text", [LISTED, SECTIONS, BY_HEADERS, ""])
def test_any_run_of_changes_gives_the_data_asked_for(text):
    values = [1, True, 'a "b"\\\n# c', [], {}, [1], {"k": {"j": 2}}, [{"k": 1}, {"k": 2}]]
    for seed in range(60):
        chance, now = random.Random(seed), text
        for step in range(5):
            data = parse_toml(now, "").data
            holder = chance.choice([*holders(data)])
            keys = [*holder] if isinstance(holder, dict) else range(len(holder))
            key, kind = chance.choice(keys or [None]), chance.randrange(4)
            value = deepcopy(chance.choice(values))
            if isinstance(holder, list) and holder and isinstance(holder[0], dict):
                value = {"k": value}
            if key is None or kind == 0:
                if isinstance(holder, dict):
                    holder[f"new {step}"] = value
                else:
                    holder.insert(chance.randint(0, len(holder)), value)
            elif kind == 1:
                del holder[key]
            elif kind == 2:
                holder[key] = value
            elif isinstance(holder, list):
                holder.reverse()
            now = rewritten(now, data)
            assert parse_toml(now, "").data == data
