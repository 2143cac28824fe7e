"""The report in a real browser, opened from the disk."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

import oddslab
from oddslab.base.quotes import MONEY_LINE, TO_ONE
from oddslab.catalog import find_game
from oddslab.commands.report.card import card_page
from oddslab.commands.rules.pay_rows import pays
from oddslab.model.bets import PayLine
from oddslab.model.setup import set_up
from tests.commands.report.conftest import PHONE


def offer(page, name):
    return page.locator(".offer").filter(has=page.get_by_role("heading", name=name))


def pdf_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_every_page_fits_a_phone_and_has_no_broken_link_or_image(site, page):
    pages = sorted(site.rglob("*.html"))
    assert len(pages) == 12
    for path in pages:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        assert page.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)"), path
        for address in set(page.evaluate("[...document.links].map(link => link.href)")):
            parts = urlsplit(address)
            target = Path(url2pathname(parts.path))
            assert parts.scheme == "file" and target.is_file(), address
            if parts.fragment:
                assert f'id="{parts.fragment}"' in target.read_text(encoding="utf-8"), address


def test_the_edge_follows_the_payout(site, page):
    page.goto((site / "games/under-over/index.html").as_uri())
    seven = offer(page, "seven")
    for typed, edge, meaning in [
        ("5 to 1", "0.00%", "The game is fair"),
        ("5 for 1", "16.67%", "The house keeps 1 gp in 6"),
        ("9:2", "8.33%", "The house keeps 1 gp in 12"),
        ("+600", "-16.67%", "The players gain 1 gp in 6"),
        ("-200", "75.00%", "The house keeps 75 gp in 100"),
        ("4.75", "4.17%", "The house keeps 1 gp in 24"),
        ("3 to 0", "?", "Mend the payout"),
        ("", "?", "Mend the payout"),
    ]:
        seven.locator("input").fill(typed)
        expect(seven.locator("output")).to_have_text(edge)
        expect(seven.locator(".meaning")).to_contain_text(meaning)
    expect(offer(page, "under").locator("output")).to_have_text("16.67%")
    page.get_by_role("button", name="Reset").click()
    expect(seven.locator("output")).to_have_text("16.67%")
    expect(seven.locator("input")).to_have_value("4 to 1")


def test_the_editor_agrees_with_the_solver(site, page):
    page.goto((site / "games/anchors-three/index.html").as_uri())
    for field, typed in zip(page.locator("input").all(), ("1", "5/2", "10 to 1"), strict=True):
        field.fill(typed)
    solved = oddslab.run("anchors-three", double=2.5, triple=10, method="exact").to_frame()
    expect(page.locator("output")).to_have_text(f"{solved.exact[0]:.2%}")


def test_without_a_solver_the_edge_keeps_its_margin(tmp_path, page):
    unsolved = replace(find_game("under-over"), solve_bets=None)
    oddslab.report(unsolved, out=tmp_path, rounds=4000)
    page.goto((tmp_path / "games/under-over/index.html").as_uri())
    offer(page, "seven").locator("input").fill("5 to 1")
    row = oddslab.run(unsolved, seven=5, rounds=4000, seed=1).to_frame().iloc[1]
    shown = f"{row.estimate:.2%} ± {1.96 * row.se:.2%}"
    expect(offer(page, "seven").locator("output")).to_have_text(shown)


def test_the_card_has_the_changed_payouts_and_prints_on_one_page(site, page):
    page.goto((site / "games/under-over/index.html").as_uri())
    offer(page, "seven").locator("input").fill("4.5")
    page.get_by_role("link", name="Table card").click()
    expect(page.locator("td.figure")).to_have_text(["1 to 1", "9 to 2", "1 to 1"])
    expect(page.locator(".card")).to_contain_text("three squares")
    assert [pdf_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]
    page.get_by_role("link", name="Change the payouts").click()
    expect(offer(page, "seven").locator("output")).to_have_text("8.33%")


def test_the_editor_says_how_it_read_a_payout_and_the_card_prints_it_so(site, page):
    page.goto((site / "games/under-over/index.html").as_uri())
    seven, link = offer(page, "seven"), page.get_by_role("link", name="Print the card")
    cards = {}
    for typed, printed, reading in [
        ("-4", "loses 4 × the stake", "a stake of 1 loses 4. A money line has three digits"),
        ("1,250", "1,250 to 1", "a stake of 1 wins 1,250. For a decimal, write 1.250."),
        ("200", "200 to 1", "a stake of 1 wins 200. For a money line, write +200."),
        ("-345", "-345", "a stake of 345 wins 100."),
        ("0.333", "333 to 1,000", "a stake of 1,000 wins 333."),
        ("5 FOR 1", "5 for 1", "a stake of 1 wins 4."),
        ("6-4", "6 to 4", "a stake of 2 wins 3."),
        ("1 for 3", "loses 2/3 of the stake", "a stake of 3 loses 2."),
        ("push", "stake back", "nothing is won or lost."),
    ]:
        seven.locator("input").fill(typed)
        expect(seven.locator(".reading")).to_contain_text(f"Read as “{printed}”: {reading}")
        cards[link.evaluate("link => link.href")] = printed
    for address, printed in cards.items():
        page.goto(address)
        expect(page.locator("td.figure").nth(1)).to_have_text(printed)
        assert page.get_by_text("a plus is what").is_visible() == (printed == "-345")


def test_the_editor_reads_every_payout_as_the_report_writes_it(site, page):
    page.goto((site / "games/under-over/index.html").as_uri())
    texts = "0 -1 -2 -1/2 -1/3 -3/2 -7/3 -0.123 3/2 20/69 1/1009 4.12345 1000000000000 2000/1003"
    for profit in map(Fraction, texts.split()):
        for quote in (TO_ONE, MONEY_LINE):
            written = pays(PayLine("", profit, (), quote=quote))
            assert page.evaluate("text => readPayout(text).profit", written) == float(profit)


@pytest.mark.parametrize("typed", ["4 too 1", "1,25", "+50", "", "<b>4</b>"])
def test_a_mistyped_payout_never_prints_as_the_books(site, page, typed):
    page.goto((site / "games/under-over/index.html").as_uri())
    offer(page, "seven").locator("input").fill(typed)
    expect(offer(page, "seven").locator(".reading")).to_contain_text("Not understood")
    page.get_by_role("link", name="Print the card").click()
    page.emulate_media(media="print")
    expect(page.locator("td.figure")).to_have_text(["1 to 1", f"“{typed}”?", "1 to 1"])
    expect(page.get_by_text("Do not use this card yet")).to_be_visible()
    assert pdf_pages(page, "Letter") == 1


def test_changes_last_through_reload_and_back(site, page):
    page.goto((site / "games/under-over/index.html").as_uri())
    field = offer(page, "seven").locator("input")
    page.locator(".contents").get_by_role("link", name="Payouts").click()
    field.fill("9 to 2")
    page.go_back()
    expect(page).to_have_url(re.compile(r"9\+to\+2$"))
    page.reload()
    expect(field).to_have_value("9 to 2")
    for link in ("Table card", "oddslab"):
        page.get_by_role("link", name=link).first.click()
        expect(field).to_have_count(0)
        page.go_back()
        expect(field).to_have_value("9 to 2")
        expect(offer(page, "seven").locator("output")).to_have_text("8.33%")
    page.get_by_role("button", name="Reset").click()
    expect(page).to_have_url(re.compile(r"index\.html$"))
    page.reload()
    expect(field).to_have_value("4 to 1")


def test_changes_never_reach_another_pay_table(site, page, tmp_path):
    def make(**settings):
        oddslab.report("cho-han", out=tmp_path, rounds=400, **settings)

    make()
    page.goto((tmp_path / "games/cho-han/index.html").as_uri())
    page.locator("input").first.fill("1 to 2")
    changed = page.evaluate("location.href")
    page.goto((site / "games/under-over/index.html").as_uri())
    expect(page.locator("input").first).to_have_value("1 to 1")
    make(commission=0.05)
    for address in (changed, changed.replace("index.html", "card.html")):
        page.goto(address)
        expect(page.get_by_text("typed for another report")).to_be_visible()
    expect(page.locator("td.figure")).to_have_text(["19 to 20", "19 to 20"])


def test_after_a_change_the_other_figures_are_marked_as_the_books(site, page):
    page.goto((site / "games/under-over/index.html").as_uri())
    marks = [".findings > .book", "#odds > .book", "#evening > .book", ".book + .table"]
    expect(page.locator(".book:visible")).to_have_count(0)
    offer(page, "seven").locator("input").fill("5")
    page.emulate_media(media="print")
    for mark in marks:
        expect(page.locator(mark)).to_be_visible()
    expect(page.locator(".book + .table th").first).to_have_text("d100")
    offer(page, "seven").locator("input").fill("4 to 1")
    expect(page.locator(".book:visible")).to_have_count(0)


def test_boxing_has_seven_prices_and_says_which_are_suggested(page, tmp_path):
    oddslab.report("boxing", out=tmp_path, rounds=400, over_line=-700)
    page.goto((tmp_path / "games/boxing/index.html").as_uri())
    expect(page.locator(".offer")).to_have_count(7)
    expect(page.locator(".suggested:visible")).to_have_count(4)
    line = offer(page, "knockout").locator("input").input_value()
    edges = oddslab.run("boxing", knockout_line=line, method="exact").to_frame()
    edge = edges.query("metric == 'house_edge' and subject == 'knockout'").exact.item()
    expect(offer(page, "knockout").locator("output")).to_have_text(f"{edge:.2%}")
    offer(page, "draw").locator("input").fill("+5000")
    expect(page.locator(".suggested:visible")).to_have_count(3)
    page.get_by_role("link", name="Print the card").click()
    expect(page.locator("caption:has(.suggested)")).to_have_text(
        [f"{bet} (suggested line)" for bet in ("knockout", "decision", "under")]
    )
    expect(page.locator("td.figure").nth(4)).to_have_text("+5000")
    assert [pdf_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_each_sheet_of_a_card_prints_on_one_page(page):
    for name in ("three-man", "liar", "mariner", "craps", "cee-lo", "dice-blackjack"):
        page.set_content(card_page(set_up(find_game(name))))
        assert pdf_pages(page, "Letter") == page.locator(".sheet").count(), name


def test_a_card_keeps_a_losing_line_that_comes_before_a_winning_one(site, page):
    page.goto((site / "games/odd-1-50-co/card.html").as_uri())
    expect(page.locator("td.figure")).to_have_text(["loses", "3 to 2"])
    expect(page.locator("h1")).to_contain_text("<script>alert(1)</script>")
