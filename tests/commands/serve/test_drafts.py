import os

import pytest

import oddslab
from oddslab.base.errors import InputError
from oddslab.commands.serve.drafts import DRAFTS, Drafts
from oddslab.commands.serve.folder import ChangedElsewhere, Folder
from oddslab.commands.serve.watching import WatchedDrafts, have_changed

GAME = """# Café rules.
roll = "2d6"

[bets]
seven = [{ when = "total == 7", pays = "4 to 1" }]
"""
FAIR, MEAN = GAME.replace("4 to", "5 to"), GAME.replace("4 to", "3 to")
PARTY = '[characters]\nMira = { purse = "50gp" }\n\n[[tables]]\ngame = "GAME"\n'


@pytest.fixture
def root(tmp_path):
    (root := tmp_path / "games").mkdir()
    (root / "mine.toml").write_text(GAME, "utf-8")
    (tmp_path / "outside.toml").write_text(GAME, "utf-8")
    return root


@pytest.fixture
def drafts(root):
    return Drafts(Folder(root))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def change(drafts, text, name="mine.toml"):
    return drafts.keep(name, text, drafts.open(name).version)


def test_only_game_and_party_files_are_listed_even_with_mistakes(root, drafts):
    (root / "inn").mkdir()
    (root / "inn/night.toml").write_text(PARTY)
    (root / "broken.toml").write_text('roll = "2d6\n[bets')
    (root / "pyproject.toml").write_text('[tool.dice]\nroll = "2d6"\n')
    (root / "database.toml").write_text('tables = ["users"]\n')
    (root / ".hidden.toml").write_text(GAME)
    (root / "link.toml").symlink_to(root.parent / "outside.toml")
    os.mkfifo(root / "pipe.toml")
    drafts.start("new.toml", "")
    assert [(one.name, one.kind, one.is_new) for one in drafts.documents()] == [
        ("broken.toml", "game", False),
        ("inn/night.toml", "party", False),
        ("mine.toml", "game", False),
        ("new.toml", "game", True),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "../outside.toml",
        "ROOT/../outside.toml",
        "link.toml",
        "step-1.toml",
        "up/outside.toml",
        "up/new.toml",
        "dangling.toml",
        "notes.toml",
        "notes.txt",
        f"{DRAFTS}/mine.toml",
        "~/outside.toml",
        "a\0.toml",
        "x" * 300 + ".toml",
    ],
)
def test_no_name_leads_out_of_the_folder(root, drafts, name):
    (root / "link.toml").symlink_to(root.parent / "outside.toml")
    (root / "dangling.toml").symlink_to(root.parent / "new.toml")
    (root / "loop").symlink_to("loop")
    (root / "step-1.toml").symlink_to("loop/../step-2.toml")
    (root / "step-2.toml").symlink_to("loop/../link.toml")
    (root / "up").symlink_to(root.parent)
    (root / "notes.txt").write_text(GAME)
    (root / "notes.toml").symlink_to(root / "notes.txt")
    (root / "night.toml").write_text(PARTY.replace("GAME", name.replace("\0", "")))
    name, seen = name.replace("ROOT", str(root)), change(drafts, FAIR).version
    for attempt in (
        lambda: drafts.open(name),
        lambda: drafts.game(name),
        lambda: drafts.party("night.toml"),
        lambda: drafts.keep(name, FAIR, ""),
        lambda: drafts.save("mine.toml", seen, name),
    ):
        with pytest.raises(InputError):
            attempt()
    assert names_in(root.parent) == ["games", "outside.toml"]
    assert (root.parent / "outside.toml").read_text("utf-8") == GAME


def test_a_name_below_a_file_takes_no_place_from_its_draft(drafts):
    with pytest.raises(InputError, match="is a file"):
        drafts.keep("mine.toml/new.toml", FAIR, "")
    assert change(drafts, FAIR).text == FAIR


def test_keeping_a_change_outdates_no_answer_that_foresaw_it(drafts):
    watched = WatchedDrafts(drafts.folder)
    foreseen = watched.foresee("mine.toml", FAIR)
    assert have_changed([watched]) == [False]
    assert change(drafts, FAIR) == foreseen
    assert have_changed([watched]) == [False]
    change(drafts, GAME)
    assert have_changed([watched]) == [True]


def test_a_bare_name_is_never_a_file_where_the_server_started(root, drafts, monkeypatch):
    monkeypatch.chdir(root.parent)
    (root.parent / "secret").write_text(GAME)
    (root / "night.toml").write_text(PARTY.replace("GAME", "secret"))
    with pytest.raises(InputError, match="There is no game 'secret'"):
        drafts.party("night.toml")
    assert [drafts.game(name).value.id for name in ("pig", "craps")] == ["pig", "craps"]


def test_drafts_are_not_kept_through_a_link(root, drafts):
    (root / DRAFTS).symlink_to(root.parent)
    with pytest.raises(InputError, match="There is a link"):
        drafts.keep("mine.toml", FAIR, "")
    assert not (root.parent / "mine.toml").exists()


@pytest.mark.parametrize("text", ['[project]\nname = "x"\n', '[[claims]]\ngame = "pig"\n'])
def test_other_toml_files_are_neither_shown_nor_replaced_nor_made(root, drafts, text):
    seen = change(drafts, FAIR).version
    for name in ("other.toml", "mine.toml"):
        (root / name).write_text(text)
        with pytest.raises(InputError, match="alone"):
            drafts.save("mine.toml", seen, name)
        assert (root / name).read_text() == text
    with pytest.raises(InputError, match="not a game file"):
        drafts.keep("other.toml", GAME, "")
    assert drafts.open("mine.toml").is_outdated
    assert drafts.save("mine.toml", seen, "kept.toml").text == FAIR
    with pytest.raises(InputError, match="stays a draft"):
        drafts.save("new.toml", drafts.start("new.toml", text).version)


def test_a_draft_outlives_the_server_and_saving_leaves_nothing_behind(root, drafts):
    change(drafts, FAIR)
    later = Drafts(Folder(root))
    draft = later.open("mine.toml")
    assert (draft.text, draft.saved, draft.is_draft, draft.is_outdated) == (FAIR, GAME, True, False)
    assert not later.save("mine.toml", draft.version).is_draft
    assert (root / "mine.toml").read_text("utf-8") == FAIR
    assert names_in(root) == ["mine.toml"]


def test_a_draft_ends_when_it_is_discarded_or_typed_back(root, drafts):
    drafts.discard("mine.toml", change(drafts, FAIR).version)
    assert drafts.open("mine.toml").text == GAME
    change(drafts, FAIR)
    assert not change(drafts, GAME).is_draft
    assert names_in(root) == ["mine.toml"]


@pytest.mark.parametrize("before_typing", [True, False])
def test_a_change_made_elsewhere_loses_neither_version(root, drafts, before_typing):
    seen = drafts.open("mine.toml").version
    if before_typing:
        (root / "mine.toml").write_text(MEAN, "utf-8")
    seen = drafts.keep("mine.toml", FAIR, seen).version
    (root / "mine.toml").write_text(MEAN, "utf-8")
    assert drafts.open("mine.toml").is_outdated
    with pytest.raises(ChangedElsewhere):
        drafts.save("mine.toml", seen)
    drafts.save("mine.toml", seen, "copy.toml")
    assert {path.name: path.read_text("utf-8") for path in root.iterdir()} == {
        "mine.toml": MEAN,
        "copy.toml": FAIR,
    }


def test_a_second_tab_goes_on_under_another_name(drafts):
    seen = drafts.open("mine.toml").version
    drafts.keep("mine.toml", FAIR, seen)
    assert drafts.keep("mine.toml", MEAN, seen).name == "mine-2.toml"
    for stale in (drafts.save, drafts.discard):
        with pytest.raises(ChangedElsewhere):
            stale("mine.toml", seen)
    assert [one.text for one in drafts.documents()] == [MEAN, FAIR]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_keeps_its_encoding_and_line_endings(root, drafts, encoding):
    (root / "mine.toml").write_text(GAME, encoding, newline="\r\n")
    assert drafts.open("mine.toml").text == GAME
    drafts.save("mine.toml", change(drafts, FAIR).version)
    assert (root / "mine.toml").read_bytes() == FAIR.replace("\n", "\r\n").encode(encoding)


def test_a_letter_that_the_encoding_lacks_is_not_lost(root, drafts):
    (root / "mine.toml").write_text(GAME, "cp1252")
    drafts.save("mine.toml", change(drafts, GAME + "# 骰子\n").version)
    assert (root / "mine.toml").read_text("utf-8") == GAME + "# 骰子\n"


def test_a_read_only_file_is_left_alone(root, drafts):
    (root / "mine.toml").chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        drafts.save("mine.toml", change(drafts, FAIR).version)


def test_answers_are_about_the_draft_and_say_so(root, drafts):
    (root / "inn").mkdir()
    (root / "inn/night.toml").write_text(PARTY.replace("GAME", "../mine.toml"))
    assert drafts.game("mine.toml").caveat == drafts.party("inn/night.toml").caveat == ""
    change(drafts, FAIR)
    opened = drafts.game("mine.toml")
    assert oddslab.run(opened.value, method="exact").figure("house_edge")["exact"] == 0
    assert "mine.toml. The command repeats it only once that is saved" in opened.caveat
    assert drafts.party("inn/night.toml").unsaved == ("mine.toml",)
