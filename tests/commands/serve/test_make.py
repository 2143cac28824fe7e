"""Making a game, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsing import PHONE, settled

GAME = """# Ours.
name = "Doubles"
roll = "2d6"  # Two dice.

[bets]
double = [
  { when = "count(6) == 2", pays = "10 to 1" },  # The prize.
  { when = "highest - lowest == 0", pays = "4 to 1" },
]
"""
PAYS = '[id="form.bets.0.lines.0.pays"]'


def done(page):
    page.locator("#making[aria-busy=true]").wait_for(state="detached")
    settled(page)


def focused(page):
    return page.evaluate("document.activeElement.id")


@pytest.fixture
def file(request, bench, page):
    """A saved game, open on the page."""
    path = bench.folder / f"{request.node.originalname[5:45]}.toml"
    path.write_text(GAME)
    page.goto(f"/make?file={path.name}")
    done(page)
    return path


def test_from_an_idea_to_a_saved_balanced_game_and_its_card(bench, page):
    """The form is worked with the keyboard alone."""
    keys = page.keyboard

    def tab_to(name):
        for _ in range(40):
            if focused(page) == name:
                return
            keys.press("Tab")
        pytest.fail(f"Tab does not reach {name}")

    def fill(place, text):
        tab_to(f"form.{place}")
        keys.type(text)

    def press(place):
        tab_to(f"form.{place}")
        keys.press("Enter")
        done(page)

    page.goto("/make")
    keys.type("Dragon's <b>Eye\n")
    page.wait_for_url("**/make?file=dragon-s-b-eye.toml")
    done(page)
    fill("rolls.0", "3d6")
    fill("bets.0.name", "eye")
    fill("bets.0.lines.0.clauses.0.test", "is at l")
    fill("bets.0.lines.0.clauses.0.value", "15")
    press("bets.0.lines.0.clauses.add")
    assert focused(page) == "form.bets.0.lines.0.clauses.1.subject"
    keys.type("trip")
    keys.press("Shift+Tab")
    keys.type("or")
    done(page)
    # 20 throws total 15 or more, and there are 4 lower triples: 1 in 9, paid as 1 in 5.
    expect(page.locator("#make-odds")).to_contain_text("house edge of 44.44%")
    expect(page.locator("#make-odds")).to_contain_text("only once that is saved")

    page.click("#to-balance")
    page.fill('[name="balance.edge"]', "11%")
    expect(page.locator("#offers")).to_contain_text("from 44.44% to 11.11%")
    settled(page)
    page.click("#take-best")
    expect(page.locator("#compared")).to_contain_text("falls by 33.33 percentage points")
    assert not (bench.folder / "dragon-s-b-eye.toml").exists()
    page.click("#save")
    expect(page.locator("#said")).to_contain_text("Saved")
    assert (bench.folder / "dragon-s-b-eye.toml").read_text() == (
        'name = "Dragon\'s <b>Eye"\nroll = "3d6"\n\n[bets]\n'
        'eye = [{ when = "total >= 15 or alike >= 3", pays = "7 to 1" }]\n'
    )
    page.click("#to-card")
    expect(page.locator("#card")).to_contain_text("Dragon's <b>Eye")
    expect(page.locator("#card")).to_contain_text("7 to 1")


def test_the_form_and_the_text_are_one_file_whose_comments_survive(file, page):
    expect(page.locator(".typed:visible")).to_have_value("highest - lowest == 0")
    page.fill(PAYS, "15 to 1")
    page.click("#show-text")
    expect(page.locator("#text")).to_be_visible()
    expect(page.locator("#text")).to_have_value(GAME.replace("10 to", "15 to"))
    page.fill("#text", GAME.replace("10 to", "9 to"))
    page.click("#show-form")
    expect(page.locator(PAYS)).to_have_value("9 to 1")
    page.click('[id="form.bets.0.lines.0.remove"]')
    done(page)
    assert focused(page) == "form.bets.0.lines.add"
    page.click("#put-back")
    page.keyboard.press("Control+s")
    done(page)
    assert file.read_text() == GAME.replace("10 to", "9 to")
    expect(page.locator("#make-odds")).to_contain_text("house edge of 2.78%")
    expect(page.locator("#make-odds")).not_to_contain_text("unsaved")


def test_a_mistake_is_shown_at_its_line_in_both_views(file, page):
    page.fill(PAYS, "10")
    expect(page.locator(".line.mistaken .cause")).to_contain_text("whether the stake is included")
    assert focused(page) == "form.bets.0.lines.0.pays"
    expect(page.locator("#make-odds table")).to_have_count(0)
    page.click("#show-text")
    page.fill("#text", broken := GAME.replace('"2d6"', '"2d6'))
    expect(page.locator(".lines .mistaken")).to_have_text('roll = "2d6  # Two dice.')
    page.get_by_role("button", name="Line 3").click()
    assert page.evaluate("document.activeElement.selectionStart") == GAME.index("roll")
    page.click("#show-form")
    expect(page.locator("#no-form")).to_contain_text("until its mistake is mended")
    page.click("#to-text")
    expect(page.locator("#text")).to_have_value(broken)


def test_a_change_that_cannot_be_kept_shows_no_odds(file, page):
    page.click('[id="form.bets.add"]')
    done(page)
    page.fill('[id="form.bets.1.name"]', "double")
    expect(page.locator("#refusal")).to_contain_text("Two bets are called 'double'")
    expect(page.locator("#make-odds")).to_contain_text("once your last change can be kept")
    page.keyboard.type("s")
    expect(page.locator("#make-odds")).to_contain_text("doubles")
    expect(page.locator("#refusal")).to_be_hidden()


def test_a_draft_survives_a_reload_at_once_until_it_is_discarded(file, page):
    page.fill(PAYS, "12 to 1")
    page.reload()
    expect(page.locator(PAYS)).to_have_value("12 to 1")
    page.click("#discard")
    page.click("#discard-draft")
    expect(page.locator(PAYS)).to_have_value("10 to 1")
    assert (focused(page), file.read_text()) == ("save", GAME)


def test_leaving_asks_nothing_while_the_last_change_is_on_its_way(file, page):
    page.route("**/do/edit-draft", lambda route: None)
    with page.expect_request("**/do/edit-draft"):
        page.fill(PAYS, "12 to 1")
    may_leave = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert page.evaluate(may_leave)
    page.fill(PAYS, "13 to 1")
    assert not page.evaluate(may_leave)


def test_a_change_made_elsewhere_is_followed_and_never_overwritten(bench, file, page):
    file.unlink()
    expect(page.locator("#heading")).to_contain_text("The file is gone")
    page.click("#save")
    done(page)
    assert file.read_text() == GAME
    file.write_text(GAME.replace("10 to", "11 to"))
    expect(page.locator(PAYS)).to_have_value("11 to 1")
    page.fill(PAYS, "12 to 1")
    done(page)
    file.write_text(theirs := GAME.replace("10 to", "13 to"))
    expect(page.locator("#outdated")).to_be_visible()
    page.click("#save")
    expect(page.locator("#refusal")).to_contain_text("changed elsewhere")
    page.click("#save-as")
    page.keyboard.type("../ours\n")
    expect(page.locator("#naming .problem")).to_contain_text("outside the workbench's folder")
    page.fill("#new-name", "ours")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("file=ours.toml"))
    assert file.read_text() == theirs
    assert (bench.folder / "ours.toml").read_text() == GAME.replace("10 to", "12 to")


def test_a_tab_that_was_cut_off_loses_neither_its_work_nor_anothers(file, page):
    page.route("**/do/*", lambda route: route.abort())
    page.fill(PAYS, "12 to 1")
    expect(page.locator("#refusal")).to_contain_text("has stopped")
    expect(page.locator("#heading")).to_contain_text("only on this page")
    other = page.context.new_page()
    other.goto(page.url)
    other.fill(PAYS, "13 to 1")
    done(other)
    page.unroute("**/do/*")
    expect(page.locator("h1")).to_have_text(f"{file.stem}-2.toml")
    for tab, pays in ((page, "12 to 1"), (other, "13 to 1")):
        tab.reload()
        expect(tab.locator(PAYS)).to_have_value(pays)


def test_a_copy_that_the_form_cannot_show_opens_as_text(page):
    page.goto("/make?like=craps")
    page.click("#start")
    expect(page.locator("#text")).to_have_value(re.compile(r"\[stages\."))
    expect(page.locator("#make-odds")).to_contain_text("1.41")
    page.click("#show-form")
    expect(page.locator("#no-form")).to_contain_text("this has more than one throw")


def test_a_users_words_stay_words_and_fit_a_phone(file, page):
    markup = "</textarea><img src=x>'"
    text = GAME.replace("double =", f'"{markup}" =').replace("Doubles", markup)
    file.write_text(text.replace("roll =", f'about = "{markup}"\nroll ='))
    page.set_viewport_size(PHONE)
    for screen in ("make?file", "balance?game"):
        page.goto(f"/{screen}={file.name}")
        settled(page)
        expect(page.locator(".answers")).to_contain_text(markup)
        assert page.locator("img[src=x]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator(".offered button").first.bounding_box()["x"] < PHONE["width"] - 50
