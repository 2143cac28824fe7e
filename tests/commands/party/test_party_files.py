"""Party files as people write and save them. A mistake gets its line and a fix."""

import codecs

import pytest

import oddslab
from oddslab.commands.party.plan import Style
from oddslab.commands.party.reading import MAX_TABLES, read_party

HEAD = '[characters]\nMira = { purse = "50gp", con = 2 }\nTor = { purse = 20 }\n'
UNDER_OVER, PIG, SIXES = (
    f'{HEAD}[[tables]]\ngame = "{g}"\n' for g in ("under-over", "pig", "sixes")
)


def crowd(count, settings=""):
    return "[characters]\n" + "".join(f"c{n} = {{ purse = 9{settings} }}\n" for n in range(count))


MISTAKES = [
    ("", None, "--like party"),
    ('roll = "2d6"', None, "This is a game file"),
    (f"format = 2\n{PIG}", 1, "Upgrade oddslab"),
    (f"{PIG}format = 1", 6, "Move it to the top"),
    (HEAD, None, "a line that says [[tables]]"),
    (f'{HEAD}[tables]\ngame = "pig"', 4, "in double brackets"),
    (f'{HEAD}[[table]]\ngame = "pig"', 4, "Did you mean 'tables'?"),
    (PIG.replace("[characters]", "[[characters]]"), 1, "a line that says [characters]"),
    (PIG.replace("Tor", "House"), 3, "Choose another"),
    (PIG.replace("Tor", "MIRA"), 3, "Choose another"),
    (PIG.replace("Tor", '" "'), 3, "1 to 60 letters"),
    (PIG.replace("{ purse = 20 }", "20"), 3, 'Write it as { purse = "50gp"'),
    (PIG.replace("purse = 20", "gold = 20"), 3, "Choose from purse, con or settings"),
    (PIG.replace("purse = 20", "con = 0"), 3, "takes a purse"),
    (PIG.replace("20", '"20 crowns"'), 3, "The coins are"),
    (PIG.replace("con = 2", "con = 2.5"), 2, "con must be"),
    (PIG.replace("con = 2", "settings = { goal = 5 }"), 2, "Move it to a table's settings"),
    (f"{HEAD}[[tables]]\nplays = 3", 4, 'as in game = "under-over"'),
    (PIG.replace("pig", "pigg"), 5, "Did you mean 'pig'?"),
    (PIG.replace("pig", "mine.toml"), 5, "Check the path"),
    (PIG.replace("pig", "buck") + "stake = 5", 6, "No money is staked"),
    (crowd(5) + '[[tables]]\ngame = "drinking-contest"', 8, "Change the table's settings"),
    (f'{PIG}who = ["Mira",\n"Torr"]', 7, "Did you mean 'Tor'?"),
    (f'{PIG}who = ["Mira", "mira"]', 6, "twice"),
    (f"{PIG}who = []", 6, "Without who, everyone does"),
    (f"{PIG}plays = 2\nsettings = {{ gaol = 5 }}", 7, "Did you mean 'goal'?"),
    (f"{PIG}settings.goal = -5\nplayers = 3", 6, "goal must be"),
    (f'{PIG}[tables.who]\nMira = {{}}\nTor = {{ strategy = "bold" }}', 8, "Choose from hold-at"),
    (f"{PIG}[tables.who]\nMira = {{}}\nTor = {{ stake = 3 }}", 8, "Give it once, beside game"),
    (f"{PIG}[tables.who]\nMira = {{ loaded = [1, 2] }}\nTor = {{}}", 7, "one weight for each face"),
    (f'{PIG}who.Mira.loaded = "2=1,1,1,1,1,2"', 6, "this character's own dice"),
    (f"{PIG}martingale = true\nplays = 3", 6, "leave out martingale"),
    (f'{PIG}strength = "ale"', 6, "Leave strength out"),
    (f'{UNDER_OVER}bet = "sevn"\nstake = 2', 6, "Did you mean 'seven'?"),
    (f'{UNDER_OVER}bet = "under,over"', 6, "Give each their own"),
    (f"{UNDER_OVER}stakes = 2", 6, "Did you mean 'stake'?"),
    (f"{UNDER_OVER}plays = 0\nstake = 2", 6, "plays must be"),
    (f"{UNDER_OVER}stop-loss = 2\nstop_loss = 3", 7, "twice"),
    (f"{UNDER_OVER}players = 1", 6, "Raise players"),
    (f"{UNDER_OVER}[tables.who]\nMira = {{ rotate = true }}\nTor = {{}}", 7, "the same for all"),
    *(
        (f"{PIG.replace('pig', 'drinking-contest')}[tables.who]\n{who}", line, "a stake of 0 must")
        for who, line in (("Mira.stake = 0\nTor = {}", 7), ("Mira = {}\nTor.stake = 0", 8))
    ),
    (f"{SIXES}stake = 5", 6, "Leave stake out"),
    (f'{SIXES}strength = "grog"\ndc = 9', 6, "spirits, or a number"),
    (f"{SIXES}plays = 1001", 6, "1,000"),
    (crowd(21), 22, "limit is 20 characters"),
    (crowd(5) + '[[tables]]\ngame = "pig"\nplayers = 4', 9, "Raise players"),
    (crowd(11, ", settings.dex = 1") + '[[tables]]\ngame = "killers"', 14, "split it in two"),
    (HEAD + '[[tables]]\ngame = "pig"\n' * (MAX_TABLES + 1), 44, "limit is 20 tables"),
    (
        f'{UNDER_OVER}stake = "50%"\nplays = 1e5\nsettings.under = 9',
        4,
        "too much to count",
    ),
]


@pytest.fixture
def read(tmp_path):
    def write_and_read(content):
        path = tmp_path / "tonight.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_party(path)

    return write_and_read


@pytest.mark.parametrize(("text", "line", "fix"), MISTAKES, ids=[fix for *_, fix in MISTAKES])
def test_a_mistake_has_its_line_and_a_fix(read, text, line, fix):
    with pytest.raises(oddslab.InputError) as caught:
        read(text)
    assert f"tonight.toml{f', line {line}' if line else ':'}" in str(caught.value)
    assert fix in str(caught.value)


TYPED = '[Characters]\nZoë = { Purse = "1,200 GP", con = "+2" }\n[[Tables]]\nGame = "Under Over"\n'
TYPED += 'Stop-Loss = "1gp 5sp"\nstake = 0.5\nwho = "ZOË"\n'


@pytest.mark.parametrize(
    "saved",
    [
        TYPED.encode("utf-8-sig"),
        TYPED.replace("\n", "\r\n").encode("cp1252"),
        codecs.BOM_UTF16_LE + TYPED.encode("utf-16-le"),
        TYPED.replace("ë", "e\N{COMBINING DIAERESIS}").replace(" = ", "\xa0=\xa0").encode(),
    ],
    ids=["bom", "windows", "utf-16", "pasted"],
)
def test_files_as_people_save_them(read, saved):
    party = read(saved)
    (zoe,), evening = party.characters, party.tables[0].evening
    assert (zoe.name, zoe.purse, zoe.con) == ("Zoë", 120_000, 2)
    assert (evening.stake, evening.stop_loss) == (50, 150)


def test_a_game_file_is_found_from_the_party_files_folder(read, tmp_path):
    oddslab.new(tmp_path / "games" / "mine.toml")
    for path in ("games/mine.toml", "games\\mine.toml"):
        assert read(f"{HEAD}[[tables]]\ngame = '{path}'").tables[0].name == "Lucky Seven"


def test_settings_go_from_table_to_character_to_entry(read):
    text = HEAD.replace("con = 2", "settings = { DEX = 3, luck = 1 }") + "Odo = { purse = 1 }\n"
    who = "who = { Tor = {}, Mira = {}, Odo = { settings.dex = 5 } }"
    party = read(f'{text}[[tables]]\ngame = "killers"\nsettings.dex = 1\n{who}')
    assert party.tables[0].places[0].setup["dex"] == (1, 3, 5, 1)
    assert ["uses their 'luck'" in remark for remark in party.remarks] == [True]


def test_an_onlookers_skills_are_not_the_racers(read):
    text = HEAD.replace("con = 2", "settings = { bonus = 3 }")
    table = read(f'{text}[[tables]]\ngame = "lizard-race"\nbet = "dasher"').tables[0]
    assert table.places[0].setup is table.setup


def test_a_table_grows_to_seat_the_party(read):
    assert read(crowd(7) + '[[tables]]\ngame = "pig"').tables[0].seats == 7


def test_an_empty_bet_is_for_the_pot(read):
    assert read(f'{PIG}bet = ""').tables[0].style is Style.SEATED
