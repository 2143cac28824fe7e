"""The report in a real browser, opened from the disk."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import expect

import oddslab
from oddslab.catalog import find_game
from tests.commands.report.conftest import PHONE


def offer(page, name):
    return page.locator(".offer").filter(has=page.get_by_role("heading", name=name))


def pdf_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_every_page_fits_a_phone_and_has_no_broken_link_or_image(site, page):
    pages = sorted(site.rglob("*.html"))
    assert len(pages) == 10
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
        ("3 to 0", "?", "Write the payout as"),
        ("", "?", "Write the payout as"),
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


def test_a_card_keeps_a_losing_line_that_comes_before_a_winning_one(site, page):
    page.goto((site / "games/odd-1-50-co/card.html").as_uri())
    expect(page.locator("td.figure")).to_have_text(["loses", "3 to 2"])
    expect(page.locator("h1")).to_contain_text("<script>alert(1)</script>")
